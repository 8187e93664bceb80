"""Tests that an answer is complete only if no way that we do not follow leads to the code, and says which does."""

from pathlib import Path

import pytest

from tests.helpers.repository import Answers
from tests.query_core.helpers import node_ids, repository

FILES = {
    "app.py": """
import functools
import json
from jinja2 import BaseLoader
from registry import register

def plain(): ...
def user(): plain()

@functools.cache
def cached(): ...

@register
def registered(): ...

def key(): ...
def order(rows): return sorted(rows, key=key)

def at_import(): ...
at_import()

def in_template(): ...
def in_settings(): ...
HOOKS = ["app.in_settings"]

def pick(flag):
    if flag:
        def view(): ...
    else:
        def view(): ...
    return view

class Loader(BaseLoader):
    def get_source(self): self._fast()
    def _fast(self): ...

class Printer:
    def visit(self, node): getattr(self, f"visit_{node}")()
    def visit_name(self): ...
    def flush_all(self): ...
    def __eq__(self, other): self.flush_all()
    @property
    def width(self): ...

class Sink:
    def drain(self): ...

def dump():
    sink = Sink()
    sink.drain()
    json.dump(0, Sink())

class Job:
    def resume(self): ...

def resume_all(job):
    Job().resume()
    return job.resume

def handle(loader: BaseLoader): loader.get_source()
""",
    "page.html": "<p>plain {{ helpers.in_template() }}</p>\n",
    "tests/test_app.py": "from app import user\n\ndef test_user(): user()\n",
    "web/main.ts": """
import { Component } from "framework";
function plain() {}
function later() {}
function start() { plain(); setTimeout(later); }
const table = { row() {} };
class View extends Component { paint() {} }
class Shop { @Get() list() {} get size() { return 1; } }
class Machine { step(name) { this[name](); this.idle(); } idle() {} }
""",
    "go.mod": "module example.com/web\n",
    "engine.go": """package web

type Engine struct{}

func (e *Engine) ServeHTTP() { next() }
func (e *Engine) Run()       {}
func next()                  {}
""",
    "engine_test.go": """package web

import (
	"net/http"
	"testing"
)

func perform(h http.Handler) { h.ServeHTTP() }
func TestServe(t *testing.T) { perform(&Engine{}) }
func TestOther(t *testing.T) { t.Run() }
""",
    "Tasks.java": """
class Tasks implements Runnable {
    public void run() {}
    @Scheduled void nightly() {}
    void start(Runnable task) { task.run(); }
}
class Plain { @Deprecated void old() {} void use() { old(); } }
""",
    "plugins/conftest.py": "import pytest\n\n@pytest.fixture\ndef db(): ...\n",
    "plugins/test_any.py": "def test_any(request, name): request.getfixturevalue(name)\n",
    "job.rb": "def work\nend\n",
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return repository(tmp_path_factory, FILES).export()


def codes(answer):
    return {spot["code"] for spot in answer["blindSpots"]}


@pytest.mark.parametrize(
    "node",
    [
        "app.py#plain",
        "app.py#cached",
        "app.py#Loader._fast",
        "web/main.ts#plain",
        "engine.go#next",
        "Tasks.java#Plain.old",
    ],
)
def test_the_callers_of_a_function_that_is_only_called_are_complete(ask, node):
    answer = ask("calls.callers", id=node)
    assert (answer["blindSpots"], answer["complete"]) == ([], True)


@pytest.mark.parametrize(
    ("node", "code", "at"),
    [
        ("app.py#registered", "decorator", None),
        ("app.py#key", "passed_as_value", "app.py#order"),
        ("app.py#pick.view", "passed_as_value", "app.py"),
        ("app.py#Sink.drain", "passed_as_value", "app.py#dump"),
        ("app.py#in_template", "unparsed_file", "page.html"),
        ("app.py#in_settings", "computed_name", "app.py"),
        ("app.py#Printer.visit_name", "computed_name", "app.py#Printer.visit"),
        ("app.py#Printer.__eq__", "special_method", None),
        ("app.py#Printer.width", "property", None),
        ("app.py#Loader.get_source", "outside_interface", "app.py#Loader"),
        ("app.py#Job.resume", "unknown_target", "app.py#resume_all"),
        ("web/main.ts#later", "passed_as_value", "web/main.ts#start"),
        ("web/main.ts#table.row", "passed_as_value", None),
        ("web/main.ts#View.paint", "outside_interface", "web/main.ts#View"),
        ("web/main.ts#Shop.list", "decorator", None),
        ("web/main.ts#Shop.size", "property", None),
        ("web/main.ts#Machine.idle", "computed_name", "web/main.ts#Machine.step"),
        ("engine.go#Engine.ServeHTTP", "outside_interface", None),
        ("Tasks.java#Tasks.run", "outside_interface", "Tasks.java#Tasks"),
        ("Tasks.java#Tasks.nightly", "decorator", None),
        ("plugins/conftest.py#db", "fixture", "plugins/test_any.py#test_any"),
        ("job.rb#work", "computed_name", None),
    ],
)
def test_each_way_that_we_do_not_follow_is_named_with_its_place(ask, node, code, at):
    for command in ("calls.callers", "entity.get", "impact.get"):
        answer = ask(command, id=node)
        spots = {spot["code"]: spot["at"] and spot["at"]["id"] for spot in answer["blindSpots"]}
        assert not answer["complete"] and spots.get(code, "absent") == at, (command, answer["blindSpots"])


def test_a_way_into_a_caller_makes_the_tests_incomplete(ask):
    impact = ask("impact.get", id="app.py#Loader._fast")
    assert "Loader has an outside base class or interface, which may call Loader.get_source." in [
        spot["message"] for spot in impact["blindSpots"]
    ]
    assert codes(ask("impact.get", id="app.py#at_import")) == {"import_time"}
    assert codes(ask("impact.get", id="app.py#Printer.flush_all")) == {"special_method"}
    whole = ask("impact.get", id="app.py#plain")
    assert (node_ids(whole["tests"]), whole["complete"]) == (["tests/test_app.py#test_user"], True)


def test_a_call_on_an_outside_interface_may_call_our_implementations(ask):
    [test] = ask("impact.get", id="engine.go#next")["tests"]
    assert (test["node"]["name"], test["certain"]) == ("TestServe", False)
    assert ask("impact.get", id="engine.go#Engine.Run")["tests"] == []
    for method, caller in (("Tasks.java#Tasks.run", "Tasks.start"), ("app.py#Loader.get_source", "handle")):
        [row] = ask("calls.callers", id=method)["rows"]
        assert (row["node"]["name"], row["via"], row["certain"], len(row["lines"])) == (caller, "interface", False, 1)


def test_a_change_is_complete_only_if_its_tests_are_all_found(repo):
    chain = "def a(): ...\ndef b(): a()\ndef c(): b()\ndef d(): c()\n"
    test = "from app import d\n\ndef test_d(): d()\n"
    repo.commit(files={"app.py": chain, "tests/test_app.py": test, "rates.csv": "1\n"})
    repo.commit(files={"app.py": chain.replace("...", "return 1")})
    ask = repo.export(base="HEAD~1")
    assert codes(ask("snapshot.diff", baseline="base")["revalidate"]) == {"depth"}
    assert ask("snapshot.diff", baseline="base", depth=4)["revalidate"]["complete"]
    repo.commit(files={"rates.csv": "2\n", "app.py": chain.replace("...", "return 1") + "limit = 2\n"})
    revalidate = repo.export(base="HEAD~1")("snapshot.diff", baseline="base")["revalidate"]
    assert codes(revalidate) == {"unparsed_file", "import_time"}


def test_a_program_is_complete_unless_a_test_may_start_it(repo):
    repo.commit(files={"tool.py": 'def work(): ...\n\nif __name__ == "__main__":\n    work()\n'})
    assert repo.export()("impact.get", id="tool.py#work")["complete"]
    repo.commit(files={"test_tool.py": "import subprocess\n\ndef test_tool(): subprocess.run('tool')\n"})
    assert codes(repo.export()("impact.get", id="tool.py#work")) == {"subprocess"}


def test_a_snapshot_of_the_first_release_is_never_complete():
    old = Answers(Path(__file__).parents[1] / "formats/kept/dataset1-store1/dataset.coresample")
    answer = old("calls.callers", id="shop/pricing.py#quote")
    assert not answer["complete"] and "not_measured" in codes(answer)
