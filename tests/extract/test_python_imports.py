import pytest

from tests.extract.inline import check_links, empty, target_of

LIBRARY = {"lib.py": "def f(): pass\nclass Job:\n  def run(self): pass\nLIMIT = 1\nlogger = 2\ndef _hidden(): pass"}


PACKAGE = empty("pkg/__init__.py", "pkg/mod.py", "pkg/sub/__init__.py", "pkg/sub/deep.py")


@pytest.mark.parametrize(
    ("files", "source", "statement", "target"),
    [
        (PACKAGE, "a.py", "import pkg", "pkg/__init__.py"),
        (PACKAGE, "a.py", "import pkg.sub.deep", "pkg/sub/deep.py"),
        (PACKAGE, "a.py", "from pkg import mod", "pkg/mod.py"),
        (PACKAGE, "a.py", "from pkg import anything", "pkg/__init__.py"),
        (PACKAGE, "pkg/sub/a.py", "from . import deep", "pkg/sub/deep.py"),
        (PACKAGE, "pkg/sub/a.py", "from ..mod import x", "pkg/mod.py"),
        (PACKAGE, "pkg/sub/__init__.py", "from . import deep", "pkg/sub/deep.py"),
        (PACKAGE, "pkg/__init__.py", "from pkg import mod", "pkg/mod.py"),
        (PACKAGE, "pkg/__init__.py", "from . import _compiled", None),
        (PACKAGE, "pkg/a.py", "from .missing import x", None),
        (PACKAGE, "pkg/a.py", "from ....mod import x", None),
        (PACKAGE, "pkg/a.py", "import mod", "pypi:mod"),
        ({}, "a.py", "import os.path", "python:os"),
        ({}, "a.py", "from __future__ import annotations", "python:__future__"),
        ({}, "a.py", "import annotationlib", "python:annotationlib"),
        ({}, "a.py", "from urllib3.util import Retry", "pypi:urllib3"),
        (empty("b.pyi", "b.py"), "a.py", "import b", "b.py"),
        (empty("b.pyi"), "a.py", "import b", "b.pyi"),
        (empty("b.py", "b/__init__.py"), "a.py", "import b", "b/__init__.py"),
        # Layouts
        (empty("ns/inner/mod.py"), "ns/a.py", "from ns.inner import mod", "ns/inner/mod.py"),
        (empty("src/pkg/__init__.py"), "tests/a.py", "import pkg", "src/pkg/__init__.py"),
        (empty("src/ns/mod.py"), "tests/a.py", "import ns.mod", "src/ns/mod.py"),
        (empty("libs/one/src/one/mod.py"), "libs/two/src/two/a.py", "import one.mod", "libs/one/src/one/mod.py"),
        (empty("one/pyproject.toml", "one/tool.py"), "two/a.py", "import tool", "one/tool.py"),
        (empty("backend/app/__init__.py"), "tests/a.py", "import app", "backend/app/__init__.py"),
        (empty("x/app/__init__.py", "y/app/__init__.py"), "y/tests/a.py", "import app", "y/app/__init__.py"),
        (empty("tools/shared.py"), "tools/a.py", "import shared", "tools/shared.py"),
        (
            {"pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["code"]', "code/ns/mod.py": ""},
            "tests/a.py",
            "import ns.mod",
            "code/ns/mod.py",
        ),
        # Local files that only share a name with what is imported
        (empty("pkg/util/typing.py"), "pkg/util/a.py", "import typing", "python:typing"),
        (empty("pkg/util/__init__.py", "pkg/util/yaml.py"), "pkg/util/a.py", "import yaml", "pypi:yaml"),
        ({"ns/yaml.py": "", "main.py": "import ns.a"}, "ns/a.py", "import yaml", "pypi:yaml"),
        ({}, "tools/yaml.py", "import yaml", "pypi:yaml"),
        (empty("tests/roots/yaml/__init__.py"), "a.py", "import yaml", "pypi:yaml"),
        (empty("redis/notes.py"), "a.py", "from redis import Redis", "pypi:redis"),
        (empty("queue/__init__.py"), "a.py", "import queue", "queue/__init__.py"),
    ],
)
def test_resolution(files, source, statement, target):
    assert target_of(files, source, statement) == target


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import lib", ["imports lib.py 1"]),
        ("from lib import f", ["imports lib.py 1", "references lib.py#f 1"]),
        ("from lib import logger\nlogger.info(); logger.info()", ["imports lib.py 2"]),
        (
            "import lib as l\nl.f(); l.f(); l.Job.run(); print(l)",
            ["imports lib.py 4", "references lib.py#f 2", "references lib.py#Job 1"],
        ),
        (
            "from lib import f as g, Job\n@g\ndef h(a: Job[int]) -> Job: return f'{g()}'",
            ["imports lib.py 4", "references lib.py#f 2", "references lib.py#Job 2"],
        ),
        (
            "from lib import Job\nmatch a:\n  case Job(): pass\n  case Job.DONE: pass",
            ["imports lib.py 2", "references lib.py#Job 2"],
        ),
        (
            "from lib import *\nf(); f(); print(LIMIT, _hidden)\ndef Job(): pass\nJob()",
            ["imports lib.py 3", "references lib.py#f 2", "references lib.py#LIMIT 1"],
        ),
    ],
)
def test_weights_count_uses(source, expected):
    check_links({**LIBRARY, "a.py": source}, "a.py", *expected)


@pytest.mark.parametrize(
    ("code", "uses"),
    [
        ("a.f; g(f=1); 'f'  # f", 0),
        ("def g(f): return f", 0),
        ("def g(*f): return f", 0),
        ("def g(f: f = f): return f", 2),
        ("def g():\n  a, f = 1, 2\n  return lambda: f", 0),
        ("def g():\n  with a as f: f()", 0),
        ("def g():\n  def f(): pass\n  f()", 0),
        ("[f for f in a]", 0),
        ("def g():\n  a.f = 1\n  return f", 1),
        ("class A:\n  def f(self): return f()", 1),
    ],
)
def test_a_local_name_hides_an_import(code, uses):
    files = {**LIBRARY, "a.py": f"from lib import f\nf()\n{code}"}
    check_links(files, "a.py", f"imports lib.py {1 + uses}", f"references lib.py#f {1 + uses}")


def test_dotted_imports_of_one_package_are_counted_apart():
    source = "import pkg.mod, pkg.sub.deep\npkg.mod.f(); pkg.mod.f(); pkg.sub.deep.g()"
    files = {**PACKAGE, "pkg/mod.py": "def f(): pass", "a.py": source}
    check_links(files, "a.py", "imports pkg/mod.py 2", "imports pkg/sub/deep.py 1", "references pkg/mod.py#f 2")


def test_type_only_and_deferred():
    source = """
        import both
        if typing.TYPE_CHECKING:
            import types_only, both
        else:
            import run_time
        if not TYPE_CHECKING:
            pass
        else:
            import negated
        if TYPE_CHECKING or docs:
            import maybe
        class A:
            import eager
            def f(self):
                import late
                late.x(); late.y()
        late.z()
    """
    check_links(
        {"a.py": source},
        "a.py",
        "imports pypi:both 1",
        "imports pypi:types_only 1 type-only",
        "imports pypi:run_time 1",
        "imports pypi:negated 1 type-only",
        "imports pypi:maybe 1",
        "imports pypi:eager 1",
        "imports pypi:late 2 deferred",
    )


def test_a_reference_follows_re_exports_to_the_declaration():
    files = {
        "pkg/__init__.py": "from .sub import Task as Job, f\nfrom . import tools\nfrom os import sep",
        "pkg/sub/__init__.py": "from .deep import *",
        "pkg/sub/deep.py": "class Task: pass\ndef f(): pass\ndef f(): pass",
        "pkg/tools.py": "def cut(): pass",
        "a.py": "import pkg\nfrom pkg import Job\nJob(); pkg.f(); pkg.tools.cut(); pkg.sep",
    }
    check_links(
        files,
        "a.py",
        "imports pkg/__init__.py 4",
        "references pkg/sub/deep.py#Task 1",
        "references pkg/sub/deep.py#f~2 1",
        "references pkg/tools.py#cut 1",
    )
    passed_on = ["re-exports pkg/sub/__init__.py 2", "re-exports pkg/tools.py 1"]
    check_links(files, "pkg/__init__.py", *passed_on, "imports python:os 1")
    check_links(files, "pkg/sub/__init__.py", "re-exports pkg/sub/deep.py 1")


def test_outside_a_package_file_only_listed_or_repeated_names_are_re_exported():
    files = {**LIBRARY, "a.py": "from lib import f as f, Job, LIMIT\n__all__ = ['Job']"}
    check_links(files, "a.py", "re-exports lib.py 2", "imports lib.py 1", "references lib.py#LIMIT 1")


def test_a_wildcard_takes_only_the_listed_names():
    files = {"lib.py": "__all__ = ['f']\ndef f(): pass\ndef g(): pass", "a.py": "from lib import *\nf(); g()"}
    check_links(files, "a.py", "imports lib.py 1", "references lib.py#f 1")


def test_a_function_that_a_package_imports_hides_the_submodule_of_its_name():
    files = {
        "pkg/__init__.py": "from .solve import solve",
        "pkg/solve.py": "def solve(): pass",
        "a.py": "from pkg import solve",
    }
    check_links(files, "a.py", "imports pkg/__init__.py 1", "references pkg/solve.py#solve 1")
