"""Tests that errors in Python's block structure are found. Python's own parser gives the expected answers."""

import ast

import pytest

from tests.extract.inline import facts_of

SOURCE = '''\
import os


@decorated
@twice(1,
  2)
class Job:
    """A docstring
with a line at the margin."""

    async def run(self, items):
        total = 0; count = 0
  # A comment may have any indentation.
        for item in items:
            if item: continue
            elif item is None:
                total += 1
                count += 1
            else:
                total = total + \\
    2
        else:
            pass
        try:
            async with lock:
                os.sync()
        except OSError:
            raise
        finally:
            count = 0
        match total:
            case 1:
                return 1
            case _:
                while count:
                    count -= 1
        return total


try:
    last = 1
except* ValueError:
    pass
'''
EDITS = {
    "one space less": lambda line: line.removeprefix(" "),
    "one level less": lambda line: line.removeprefix("    "),
    "no indentation": str.lstrip,
    "one space more": lambda line: f" {line}",
    "one level more": lambda line: f"    {line}",
    "a tab": lambda line: f"\t{line.lstrip()}",
    "no colon": lambda line: line.removesuffix(":"),
    "no header": lambda line: "" if line.endswith(":") else line,
}


def python_error_line(source: str) -> int | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error.lineno
    return None


def our_error_line(source: str) -> int | None:
    return facts_of("a.py", source.encode()).syntax_error_line


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_of_any_one_line_is_an_error_exactly_when_python_says_so(edit):
    lines = SOURCE.split("\n")
    sources = ["\n".join([*lines[:row], EDITS[edit](line), *lines[row + 1 :]]) for row, line in enumerate(lines)]
    rejected = [source for source in sources if python_error_line(source)]
    assert rejected
    assert [source for source in sources if our_error_line(source)] == rejected


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (" a = 1\n", 1),
        ("def f():\n    if a:\n        b()\n   c()\n    d()\n", 4),
        ("def f():\n    a()\n     b()\n", 3),
        ("def f():\n\n# note\na()\n", 4),
        ("if a:\n        b()\n\tc()\n", 3),
        ("if a: b()\n    c()\n", 2),
        ("if a:\n    b()\n  else:\n    c()\n", 3),
        ("else:\n    b = 1\n", 1),
        ("try:\n    a()\nb()\n", 3),
        ("if a:\n    b()  # ends with \\\n   c()\n", 3),
    ],
)
def test_the_error_has_the_line_that_python_gives(source, line):
    assert python_error_line(source) == line
    assert facts_of("a.py", source.encode()).syntax_error_lines == [line]


@pytest.mark.parametrize(
    "source",
    [
        "if a:\n\tb()\n\tif c:\n\t\td()\n",
        "if a:\n  b()\nelse:\n        c()\n",
        "\fdef f():\n\f    a()\n    b()\n",
        "if a: \\\nb()\n",
        "a = 1; \\\n    b = 2\n",
        "else_ = 1\ntrying = 2\ntryé = 3\n",
    ],
)
def test_unusual_but_valid_layout_is_no_error(source):
    assert (python_error_line(source), our_error_line(source)) == (None, None)
