"""Tests the scores (cyclomatic, cognitive, nesting) against values worked out from docs/languages.md."""

from textwrap import indent

import pytest
from msgspec.structs import astuple

from tests.extract.inline import symbols_of

PYTHON = {
    "return 1": (1, 0, 0),
    "if a: pass\nelif b: pass\nelif c: pass\nelse: pass": (4, 4, 1),
    "if a: pass\nelse:\n  if b: pass": (3, 4, 2),
    "if a: pass\nelif b:\n  if c: pass": (4, 4, 2),
    "for x in a:\n  while b:\n    if c: break\nelse: pass": (4, 7, 3),
    "try:\n  if a: pass\nexcept A:\n  if b: pass\nexcept B: pass\nfinally: pass": (5, 5, 2),
    "with a:\n  if b: pass": (2, 1, 1),
    "match a:\n  case 1: pass\n  case 2 if b: pass\n  case _:\n    if c: pass": (5, 3, 2),
    "return a if b else c if d else e": (3, 2, 0),
    "if a: return b if c else d": (3, 3, 1),
    "return [x for y in a for x in y if x]": (4, 1, 1),
    "return [[x for x in y] for y in a]": (3, 3, 2),
    "return a and b and c": (3, 1, 0),
    "return a and (b and c)": (3, 1, 0),
    "return a or b and c or d": (4, 3, 0),
    "return a and not (b and c)": (3, 2, 0),
    "return a and g(b and c)": (3, 2, 0),
    "return lambda: a if b else c": (2, 2, 0),
    "return 'if a and b'  # or while": (1, 0, 0),
}

JAVASCRIPT = {
    "return 1": (1, 0, 0),
    "if (a) {} else if (b) {} else if (c) {} else {}": (4, 4, 1),
    "if (a) {} else /* why */ if (b) { if (c) {} }": (4, 4, 2),
    "if (a) {} else { if (b) {} }": (3, 4, 2),
    "for (;;) for (x of a) for (y in b) while (c) do {} while (d)": (6, 15, 5),
    "try { if (a) {} } catch { if (b) {} } finally {}": (4, 4, 2),
    "switch (a) { case 1: case 2: break; default: if (b) {} }": (4, 3, 2),
    "return a ? b : c": (2, 1, 0),
    "return a || b && c || d": (4, 3, 0),
    "return a?.b ?? c + d": (1, 0, 0),
    "a.map(x => { if (x) {} })": (2, 2, 1),
}


@pytest.mark.parametrize(("body", "scores"), PYTHON.items())
def test_python(body, scores):
    assert astuple(symbols_of("a.py", f"def f():\n{indent(body, '  ')}\n")["f"].complexity)[:3] == scores


@pytest.mark.parametrize("path", ["a.js", "a.ts", "a.tsx"])
@pytest.mark.parametrize(("body", "scores"), JAVASCRIPT.items())
def test_javascript(path, body, scores):
    assert astuple(symbols_of(path, f"function f() {{ {body} }}")["f"].complexity)[:3] == scores


def test_an_inner_function_counts_in_its_outer_one_and_starts_afresh_for_itself():
    source = """
        def outer():
            if a:
                def inner():
                    for x in b:
                        pass
        if c:
            def after(): pass
    """
    scores = {
        name: (astuple(symbol.complexity)[:3], symbol.inner) for name, symbol in symbols_of("a.py", source).items()
    }
    assert scores == {"outer": ((3, 4, 2), False), "outer.inner": ((2, 1, 1), True), "after": ((1, 0, 0), False)}


def test_accessors_share_the_highest_of_each_score():
    source = "class A { get x() { return a && b && c } set x(v) { if (v) {} else {} } }"
    assert astuple(symbols_of("a.js", source)["A.x"].complexity)[:3] == (3, 2, 1)
