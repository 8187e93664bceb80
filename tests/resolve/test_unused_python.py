"""Unused Python code, in small projects whose rows were worked out by hand. A name with `dead` in it is unused."""

import pytest

from coresample.extract.languages.python import PYTHON
from coresample.resolve.unused.python.manifests import read_manifest
from tests.helpers.repository import Repository

_TOOL = {
    "pyproject.toml": """[build-system]
requires = ["hatchling"]
[project]
name = "tool"
dependencies = [
  "PyYAML>=6",
  "beautifulsoup4",
  "humanize",
  "psycopg2-binary",
  "tabulate",
  "aiohttp",
]
[project.optional-dependencies]
extra = ["emoji"]
[project.scripts]
tool = "tool.cli:start_tool"
""",
    "Makefile": "table:\n\ttabulate data.csv\n\tpython -m tool.nightly\n",
    "tool/__init__.py": "",
    "tool/cli.py": """import importlib
import yaml
from sentry_sdk.integrations.aiohttp import AioHttpIntegration
from tool import registry, shapes
from tool.text import dead_helper, shout as loud
from tool.stars import *

DEAD_LIMIT = 3
HANDLE = registry.open_handle()

def start_tool(name):
    '''Unlike dead_function, this runs.'''
    importlib.import_module(f"tool.backends.{name}")
    shapes.Walker().walk(name), shapes.Shell().ask(name), shapes.Parser(), shapes.Store().save_all()
    return loud(yaml), starred()  # dead_function()

def dead_function():
    return dead_helper(dead_function, DEAD_LIMIT)

@registry.register
def registered(): ...
""",
    "tool/text.py": "def shout(x): ...\ndef dead_helper(*x): ...\ndef only_tested(): ...\n",
    "tool/stars.py": "def starred(): ...\ndef dead_star(): ...\n",
    "tool/registry.py": """def register(f): ...
def open_handle(): ...
class Plugin:
    def __init_subclass__(cls): ...
class Csv(Plugin): ...
class DeadError(ValueError): ...
""",
    "tool/shapes.py": """from html.parser import HTMLParser

class Walker:
    def walk(self, kind):
        return getattr(self, f"enter_{kind}")()
    def enter_leaf(self): ...
    @staticmethod
    def dead_method(): ...

class Shell:
    def ask(self, command):
        action = getattr(self, command)
        return action()
    def reboot(self): ...

class Tags:
    def unknown_decl(self, data): ...

class Parser(Tags, HTMLParser):
    def handle_data(self, data): ...

class Store:
    def save_all(self): ...
    def flush(self): ...
    def __len__(self): ...

class DeadStore:
    def save_all(self): ...
""",
    "tool/backends/__init__.py": "",
    "tool/backends/disk.py": "def connect_disk(): ...\n",
    "tool/remote.py": """class Remote:
    def prepare(self): ...
    def ping(self): ...
if __name__ == "__main__":
    remote = Remote()
    remote.prepare()
    server.register_instance(remote)
""",
    "tool/nightly.py": "def nightly(): ...\n",
    "tool/dead_module.py": "import humanize\nfrom tool import dead_too\ndef f(): dead_too.g()\n",
    "tool/dead_too.py": "def g(): ...\n",
    "tool/broken.py": "def broken(:\n",
    "tests/test_text.py": "from tool.text import only_tested\ndef test_it(): only_tested()\n",
}
_SITE = {
    "manage.py": "import os, django\nif __name__ == '__main__':\n    os.environ['SETTINGS'] = 'web.settings'\n",
    "requirements.txt": "\ufeffDjango==5.0\r\ndjango-cors-headers\r\ngunicorn\r\nPillow\r\nstripe==9 # payments\r\n",
    "web/__init__.py": "",
    "web/settings.py": """INSTALLED_APPS = ["corsheaders", "shop"]
MIDDLEWARE = ["shop.middleware.Timing"]
ROOT_URLCONF = "web.routes"
ADAPTER = f"{INSTALLED_APPS[1]}.adapters.Accounts"
""",
    "shop/adapters.py": "class Accounts: ...\n",
    "web/routes.py": "from shop import views\nurlpatterns = [views.index, views.Orders.as_view()]\n",
    "shop/__init__.py": "",
    "shop/middleware.py": "class Timing:\n    def any_hook(self): ...\nclass DeadTiming: ...\n",
    "shop/views.py": """from django import forms
from rest_framework import serializers, views

class Address(forms.Form):
    def clean_city(self): ...
class DeadForm(forms.Form): ...
class Line(serializers.Serializer):
    gross = serializers.ReadOnlyField()
    def get_total(self, order): ...
class Orders(views.APIView):
    serializer_class = Line
    def post(self): ...
def index(request): return Address()
def dead_view(request): ...
""",
    "shop/models.py": """from django.db import models

class Order(models.Model):
    def clean_fields(self): ...
    def label(self): ...
    def in_mail(self): ...
    @property
    def gross(self): ...
    def dead_total(self): ...
""",
    "shop/templates/order.html": "{{ order.label }}",
    "shop/templates/mail.txt": "{{ order.in_mail }}",
    "shop/templatetags/money.py": "def cents(x): ...\nregister.filter(cents)\n",
    "shop/management/commands/sweep.py": "class Command:\n    def handle(self): ...\n",
    "shop/migrations/0001_initial.py": "class Migration: ...\n",
}
_PACKAGE = {
    "src/kit/__init__.py": "",
    "src/kit/cli.py": "def main(): ...\n",
    "src/kit/extra.py": "def offered(): ...\n",
    "src/kit/__main__.py": "from kit.cli import main\nmain()\ndef _dead(): ...\n",
}
_BUILT = '[build-system]\n[project]\nname = "kit"\n'
_WITH_COMMAND = _BUILT + 'scripts = {kit = "kit.cli:main"}\n'


def _answers(path, files):
    repository = Repository(path / "repo")
    repository.commit(files=files)
    return repository.export()


def _names(answer):
    return {row["node"]["path"] if row["kind"] == "file" else row["name"] for row in answer["rows"]}


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    return _answers(tmp_path_factory.mktemp("tool"), _TOOL)


def test_a_command_line_tool_is_an_application(tool):
    assert _names(tool("unused.list", limit=100)) == {
        *("tool/dead_module.py", "tool/dead_too.py", "dead_function", "dead_helper", "DEAD_LIMIT", "dead_star"),
        *("DeadError", "DeadStore", "Walker.dead_method", "beautifulsoup4", "humanize"),
    }


def test_a_row_names_its_unused_user_and_takes_its_decorators_along(tool):
    rows = {row["name"]: row for row in tool("unused.list", limit=100)["rows"]}
    assert rows["dead_helper"]["usedBy"]["id"] == "tool/cli.py#dead_function"
    assert rows["Walker.dead_method"]["span"] == {"startLine": 7, "endLine": 8}
    assert rows["beautifulsoup4"]["span"]["startLine"] == 7


def test_what_only_tests_use_is_a_list_of_its_own(tool):
    assert _names(tool("unused.list", only_tests=True)) == {"only_tested"}


def test_a_file_with_a_syntax_error_is_not_judged(tool):
    assert [gap["example"]["path"] for gap in tool("unused.list")["notJudged"]] == ["tool/broken.py"]


def test_djangos_conventions_keep_code_alive(tmp_path):
    listed = _names(_answers(tmp_path, _SITE)("unused.list"))
    assert listed == {"DeadTiming", "DeadForm", "dead_view", "Order.dead_total", "stripe"}


@pytest.mark.parametrize(
    ("files", "is_library"),
    [
        ({"pyproject.toml": _BUILT}, True),
        ({"pyproject.toml": _WITH_COMMAND}, False),
        ({"pyproject.toml": _WITH_COMMAND, "src/kit/py.typed": ""}, True),
        ({"pyproject.toml": _WITH_COMMAND, "README.md": "```\nimport kit\n```\n"}, True),
        ({"pyproject.toml": "[project\n"}, True),
    ],
)
def test_a_librarys_public_names_are_alive(tmp_path, files, is_library):
    listed = _names(_answers(tmp_path, _PACKAGE | files)("unused.list"))
    assert listed == ({"_dead"} if is_library else {"_dead", "src/kit/extra.py"})


def test_code_without_an_entry_point_is_not_judged(repo):
    repo.commit(files={"kit/__init__.py": "", "kit/parts.py": "def offered(): ...\n"})
    answer = repo.export()("unused.list")
    assert (answer["measured"], answer["rows"]) == (False, [])
    assert "entry_points" in answer["notJudged"][0]["reason"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("setup.py", "setup(install_requires=[\n 'a[x]>=1',  # 'c'\n \"b\"])", ["a", "b"]),
        ("setup.cfg", "[options]\r\ninstall_requires =\r\n  a>=1\r\n  b\r\n", ["a", "b"]),
        ("Pipfile", '[packages]\na = "*"\n[dev-packages]\nb = "*"\n', ["a"]),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "3"\na = "1"\nb = {optional = true}\n', ["a"]),
        ("pyproject.toml", "project = 3\n", []),
        ("requirements.txt", "-r base.txt\n# b\na==1 ; os_name == 'nt'\ngit+https://example.test/c\n", ["a"]),
        ("requirements.txt", "a==1\n    # via b\n", []),
        ("requirements-dev.txt", "a\n", []),
    ],
)
def test_manifests_give_the_products_own_requirements(path, text, expected):
    assert read_manifest(path, text).requirements == expected


def test_a_quote_in_a_comment_and_a_hash_in_a_string_hide_no_name():
    text = "def f():\n    # it's\n    a('#', b.\n      c, f'{d.e}', '''\n#g''')\n"
    part = PYTHON.extract(text).name_uses.parts[1]
    assert {"a", "b"} <= set(part.names.split())
    assert {"c", "d", "e", "g"} <= set(part.members.split())
    assert "it" not in f"{part.names} {part.members}".split()
