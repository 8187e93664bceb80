"""Tests that a language's modules are imported only for a repository that has that language."""

import subprocess
import sys

SCRIPT = """
import sys
from tests.resolve.marked import Solved
Solved({"a.py": "def f(): f()"})
print(*sys.modules)
Solved({"a.go": "package a"})
print(*sys.modules)
"""


def test_a_language_and_the_binder_are_loaded_at_first_use(pytestconfig):
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=pytestconfig.rootpath, text=True, timeout=60)
    for_python, for_go = (set(line.split()) for line in output.splitlines())
    on_demand = {
        "coresample.resolve.declarations.lookup",
        "coresample.extract.languages.scoped.reader",
        "coresample.extract.languages.go.layout",
    }
    assert on_demand <= for_go - for_python
    assert {name for name in for_go if name.startswith("coresample.") and name.endswith(".dialect")} == {
        "coresample.extract.languages.scoped.dialect",
        "coresample.extract.languages.go.dialect",
    }
