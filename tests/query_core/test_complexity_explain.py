"""Tests `complexity.explain` against costs that were worked out by hand and written beside each line."""

import gzip
import re

import pytest

from tests.query_core.helpers import Dataset, at_most, failed, pick, repository, rules_file, span

FILES = {
    "a.py": """\
def f(items, flag):
    for item in items:  # loop 1
        if (  # if 2
            item
            and flag  # boolean 1
        ):
            pass
        elif flag:  # else-if 1
            value = (
                1
                if item  # conditional 3
                else 2
            )
        else:  # else 1
            def inner():
                if flag:
                    return 1
    try:
        return [item for item in items]  # comprehension 1
    except OSError:  # catch 1
        pass
""",
    "a.ts": """\
function f(items: number[]) {
  items.forEach((item) => {
    switch (item) { // switch 2
      case 1:
        return item > 0
          ? 1 // conditional 3
          : 2;
    }
  });
}
""",
    "a.go": "package a\nfunc f() {\n  for { // loop 1\n    if a { // if 2\n    } else { // else 1\n    }\n  }\n}\n",
    "a.rs": "fn f() {\n  loop { // loop 1\n    match a { // switch 2\n      _ => {}\n    }\n  }\n}\n",
    "a.c": "void f() {\n  while (a) // loop 1\n    if (b // if 2\n      || c) g(); // boolean 1\n}\n",
    "a.cpp": "void f() {\n  try { }\n  catch (...) { // catch 1\n    if (a) g(); // if 2\n  }\n}\n",
    "a.kt": "fun f() {\n  for (a in b) { // loop 1\n    if (a) g() // if 2\n  }\n}\n",
    "a.swift": "func f() {\n  for a in b { // loop 1\n    guard a else { return } // if 2\n  }\n}\n",
    "a.php": "<?php\nfunction f() {\n  if ($a) { // if 1\n  } elseif ($b) { // else-if 1\n  }\n}\n",
    "a.rb": "def f\n  while a # loop 1\n    g(\n      1\n    ) if b # if 2\n  end\nend\n",
    "a.adb": "procedure f is\nbegin\n  loop -- loop 1\n    if A then -- if 2\n null;\n end if;\n end loop;\nend f;\n",
    "A.java": "class A {\n  @Override\n  void f() {\n    if (a) { // if 1\n      do { } while (b); // loop 2\n}}}\n",
    "A.cs": "class A {\n  void f() {\n    foreach (var a in b) // loop 1\n      if (a) G(); // if 2\n  }\n}\n",
}
LONG = (
    "def f(a):\n    if a: pass\n" + "    a += 1\n" * 100 + "    for b in a:\n        if b: pass\n" + "    a += 1\n" * 40
)
ACCESSORS = "class A {\n  get x() { if (a) {} }\n  set x(a) {\n    for (;;) if (a) {}\n  }\n}\n"


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return repository(tmp_path_factory, FILES | {"long.py": LONG, "accessors.js": ACCESSORS})


@pytest.fixture(scope="module")
def answers(repo):
    return repo.export(source="none")


def written_costs(path):
    notes = (re.search(r"(?:#|//|--) ([a-z-]+) (\d)$", line) for line in FILES[path].splitlines())
    return [
        {"line": number, "cost": int(note[2]), "construct": note[1]} for number, note in enumerate(notes, 1) if note
    ]


@pytest.mark.parametrize("path", FILES)
def test_the_lines_add_up_to_own_complexity_even_without_source(answers, path):
    function = f"{path}#A.f" if path.startswith("A") else f"{path}#f"
    explained, expected = answers("complexity.explain", id=function), written_costs(path)
    assert explained["lines"] == expected
    total = sum(entry["cost"] for entry in expected)
    assert (explained["complexity"], answers.value(function, "symbol_own_cognitive")) == (total, total)


def test_an_inner_function_is_named_and_explained_by_itself(answers):
    inner = answers("complexity.explain", id="a.py#f")["innerFunctions"]
    assert [(row["node"]["id"], row["complexity"]) for row in inner] == [("a.py#f.inner", 1)]
    assert answers("complexity.explain", id="a.py#f.inner")["lines"] == [{"line": 16, "cost": 1, "construct": "if"}]


def test_of_a_getter_and_its_setter_the_harder_is_explained(answers):
    explained = answers("complexity.explain", id="accessors.js#A.x")
    assert [pick(entry, "line", "cost") for entry in explained["lines"]] == [(4, 1), (4, 2)]
    assert answers.value("accessors.js#A.x", "symbol_own_cognitive") == 3


def test_the_costliest_block_is_thirty_lines_or_all_of_a_short_function(answers):
    assert answers("complexity.explain", id="long.py#f")["costliestBlock"] == span(103, 132)
    assert answers("complexity.explain", id="a.py#f")["costliestBlock"] == span(1, 21)


@pytest.mark.parametrize("node", ["", "a.py", "A.java#A"])
def test_only_a_function_can_be_explained(answers, node):
    assert failed(answers, "complexity.explain", id=node)[1] == "invalid_input"


def test_source_gives_the_costs_of_every_function_in_it_when_asked(answers):
    expected = sorted([*written_costs("a.py"), {"line": 16, "cost": 1, "construct": "if"}], key=lambda row: row["line"])
    assert answers("source.get", id="a.py", include_costs=True)["lineCosts"] == expected
    assert "lineCosts" not in answers("source.get", id="a.py")


def test_the_costs_carry_no_text_of_the_source(answers):
    unpacked = b"".join(map(gzip.decompress, Dataset(answers).chunks.values()))
    assert b"else-if" in unpacked
    assert not any(word in unpacked for word in (b"OSError", b"elif", b"guard a"))


def test_a_default_export_carries_the_costliest_block_of_a_finding(repo):
    exported = repo.export(rules=rules_file(repo, at_most("symbol_own_cognitive", 3)))
    excerpt = exported("finding.get", id="r|long.py#f", context_lines=0)["excerpt"]
    assert (excerpt["startLine"], excerpt["text"].splitlines()[0]) == (103, "    for b in a:")
    assert [pick(entry, "line", "cost") for entry in excerpt["lineCosts"]] == [(103, 1), (104, 2)]
