"""Tests that the tests in an answer are those that a runner can run, and that no chain leads through another test."""

import pytest

from tests.query_core.helpers import node_ids, repository

FILES = {
    "shop/__init__.py": "",
    "shop/prices.py": """
def net(): ...
def tax(): ...
def rate(): ...
def apply(hook): hook()
def prompt():
    def ask(): ...
    ask()
def again():
    def step(): ...
    again()
""",
    "shop/tests.py": """
from django.test import TestCase
from shop.prices import net, rate

class PriceTests(TestCase):
    def setUp(self): rate()
    def test_net(self): net()

class Others(TestCase):
    def test_nothing(self): ...
""",
    "template/tests.py": "from shop.prices import rate\n\ndef test_odd(value): rate()\n",
    "tests/test_hooks.py": """
import pytest
from shop.prices import apply, net, tax

CASES = [pytest.param(lambda: tax())]

def unused_helper(): net()

def test_own():
    def hook(): net()
    apply(hook)

def test_other():
    apply(print)
""",
    "web/retry.ts": "export function delay() {}\nexport function reset() {}\nexport function send(hook) { hook(); }\n",
    "web/retry.test.ts": """
import { delay, reset, send } from "./retry";
test("own", () => { const hook = () => delay(); send(hook); });
test("other", () => { send(() => {}); });
bench("speed", () => { delay(); });
describe("group", () => {
  beforeEach(() => { reset(); });
  it.each([1])("inside", () => {});
});
""",
    "go.mod": "module example.com/sum\n",
    "sum.go": "package sum\n\nfunc Add() {}\n",
    "sum_test.go": "package sum\n\nfunc TestAdd() { Add() }\nfunc BenchmarkAdd() { Add() }\nfunc Testify() { Add() }\n",
    "src/lib.rs": """
pub fn add() {}
#[cfg(test)]
mod tests {
    use super::add;
    #[test]
    fn adds() { add() }
    #[bench]
    fn speed() { add() }
    #[cfg(test)]
    fn test_helper() { add() }
}
""",
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return repository(tmp_path_factory, FILES).export()


@pytest.mark.parametrize(
    ("node", "tests"),
    [
        ("shop/prices.py#net", ["shop/tests.py#PriceTests.test_net", "tests/test_hooks.py#test_own"]),
        ("shop/prices.py#rate", ["shop/tests.py#PriceTests.test_net"]),
        ("shop/prices.py#tax", ["tests/test_hooks.py"]),
        ("web/retry.ts#delay", ['web/retry.test.ts#test("own")']),
        ("web/retry.ts#reset", ['web/retry.test.ts#describe("group")']),
        ("sum.go#Add", ["sum_test.go#TestAdd"]),
        ("src/lib.rs#add", ["src/lib.rs#tests.adds"]),
    ],
)
def test_the_tests_that_reach_a_function(ask, node, tests):
    assert sorted(node_ids(ask("impact.get", id=node)["tests"])) == tests


def test_a_tests_callback_still_has_its_own_callers(ask):
    assert node_ids(ask("calls.callers", id="tests/test_hooks.py#test_own.hook")["rows"]) == ["shop/prices.py#apply"]


def test_calling_an_inner_helper_is_not_recursion(ask):
    assert ask("impact.get", id="shop/prices.py#prompt")["callers"] == []
    assert node_ids(ask("impact.get", id="shop/prices.py#again")["callers"]) == ["shop/prices.py#again"]


def test_a_new_or_edited_callback_sends_nobody_to_the_other_tests(repo):
    tests = FILES["web/retry.test.ts"]
    repo.commit(files={path: FILES[path] for path in ("web/retry.ts", "web/retry.test.ts")})
    added = 'test("new", () => { const hook = () => 1; send(hook); });\n'
    repo.commit(files={"web/retry.test.ts": tests.replace("=> delay(); send", "=> 2; send") + added})
    revalidate = repo.export(base="HEAD~1")("snapshot.diff", baseline="base")["revalidate"]
    assert (revalidate["callers"], revalidate["tests"]) == ([], [])
