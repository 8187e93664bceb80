"""Tests that the tests which run a fixture are those for which pytest itself sets it up."""

import re
import subprocess
import sys
from collections import defaultdict

import pytest

from tests.query_core.helpers import node_ids, repository

FILES = {
    "shop.py": "class Cart:\n    def add(self): ...\n\nclass Basket:\n    def add(self): ...\n",
    "shared.py": "import pytest\n\n@pytest.fixture\ndef imported(): ...\n",
    "conftest.py": """
import pytest
from shop import Cart

@pytest.fixture
def cart(): yield Cart()

@pytest.fixture
def client(cart): return cart

@pytest.fixture(name="db")
def make_db(): ...

@pytest.fixture
def marked(): ...

@pytest.fixture
def test_data(): ...
""",
    "tests/test_top.py": """
import pytest
from shared import imported

def test_cart(cart): cart.add()
def test_client(client, db, imported): client.add()
def test_default(db=None): ...
def test_asks(request): request.getfixturevalue("test_data")

@pytest.mark.parametrize("db", [1])
def test_supplied(db): ...

@pytest.mark.usefixtures("marked")
class TestMarked:
    @pytest.fixture
    def db(self, db): ...

    def test_method(self, db): ...
""",
    "tests/inner/conftest.py": """
import pytest
from shop import Basket

@pytest.fixture
def cart(): return Basket()

@pytest.fixture(autouse=True)
def always(): ...
""",
    "tests/inner/test_inner.py": """
import pytest

pytestmark = pytest.mark.usefixtures("marked")

def test_overridden(client): ...
def test_basket(cart): cart.add()
""",
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return repository(tmp_path_factory, FILES)


@pytest.fixture(scope="module")
def ask(repo):
    return repo.export()


def test_each_test_runs_the_fixtures_that_pytest_sets_up(repo, ask, tmp_path):
    (tmp_path / "log_setups.py").write_text(
        "import inspect, os\n"
        "def pytest_fixture_setup(fixturedef, request):\n"
        "    code = inspect.unwrap(fixturedef.func)\n"
        "    path = os.path.relpath(code.__code__.co_filename)\n"
        "    print(f'\\nSETUP {path}#{code.__qualname__} {request.node.nodeid}')\n"
    )
    env = {"PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-qs", "-p", "log_setups", "-p", "no:cacheprovider"]
    log = subprocess.run(command, cwd=repo.path, env=env, capture_output=True, text=True, check=True).stdout
    expected = defaultdict(set)
    for fixture, test in re.findall(r"^SETUP (\w\S+) (\S+)$", log, re.MULTILINE):
        expected[fixture].add(test.replace("::", "#", 1).replace("::", "."))
    assert len(expected) == 9
    assert {fixture: set(node_ids(ask("impact.get", id=fixture)["tests"])) for fixture in expected} == expected


def test_a_parameter_holds_what_its_fixture_gives(ask):
    callers = ask("calls.callers", id="shop.py#Basket.add")
    assert "tests/inner/test_inner.py#test_basket" in node_ids(callers["rows"])
    assert "tests/test_top.py#test_cart" not in node_ids(callers["rows"])
    impact = ask("impact.get", id="shop.py#Cart.add")
    assert node_ids(impact["tests"]) == ["tests/test_top.py#test_cart", "tests/test_top.py#test_client"]
    assert impact["complete"]
