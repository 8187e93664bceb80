"""A repository pays for the languages that it has."""

import subprocess
import sys

SCRIPT = """
import sys
from tests.calls.marked import Solved
Solved({"a.py": "def f(): f()"})
print(*sys.modules)
Solved({"a.go": "package a"})
print(*sys.modules)
"""


def test_a_language_and_the_binder_are_loaded_at_first_use(pytestconfig):
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=pytestconfig.rootpath, text=True, timeout=60)
    for_python, for_go = (set(line.split()) for line in output.splitlines())
    on_demand = {"exporter.binding.lookup", "exporter.languages.scoped.reader", "exporter.languages.go.layout"}
    assert on_demand <= for_go - for_python
    assert {name for name in for_go if name.startswith("exporter.") and name.endswith((".dialect", ".repairs"))} == {
        "exporter.languages.scoped.dialect",
        "exporter.languages.go.dialect",
    }
