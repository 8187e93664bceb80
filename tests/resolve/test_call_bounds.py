"""Tests value flow on deep, cyclic, broken and very large code, and that the order of its input does not matter."""

import ast
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from coresample.resolve.value_flow.fixpoint import MAX_VALUES
from tests.helpers.checkout import CHECKOUT, PACKAGE
from tests.resolve.marked import Solved, check_calls

DEPTH = 2000


def overrides(count):
    subclasses = "".join(f"class Sub{number}(Base):\n def step(self): pass\n" for number in range(count))
    return f"class Base:\n def run(self): self.step()\n{subclasses}"


def test_a_site_with_too_many_targets_is_undetermined_and_counted():
    within, beyond = (
        Solved({"a.py": overrides(MAX_VALUES)}),
        Solved({"a.py": overrides(MAX_VALUES + 1), "b.py": "f()"}),
    )
    assert (within.graph.calls.target_counts, within.graph.bounded_files) == ([MAX_VALUES], 0)
    assert (beyond.sites()[0][3], beyond.graph.bounded_files) == ("step: undetermined", 1)


def test_an_export_counts_the_sites_and_notes_a_bound(repo):
    repo.commit(
        files={"a.py": overrides(MAX_VALUES + 1), "b.py": "from a import Base, gone\nBase()\nBase()\ngone()\nprint()"}
    )
    completeness = repo.export().completeness()
    assert completeness["calls"] == {"in_tree": 2, "outside": 1, "unresolved": 1, "undetermined": 1}
    assert completeness["source"]["state"] == "complete"
    assert [(note["code"], note["count"]) for note in completeness["source"]["notes"]] == [("call_bound", 1)]


@pytest.mark.parametrize(
    ("path", "source", "sites"),
    [
        ("a.py", "f(" * DEPTH + ")" * DEPTH, DEPTH),
        ("a.py", "x = " + "[" * DEPTH + "f()" + "]" * DEPTH, 1),
        ("a.py", "x" + ".f()" * DEPTH, DEPTH),
        ("a.py", "x = " + "f() + " * DEPTH + "1", DEPTH),
        ("a.py", "x = " + "lambda: " * 500 + "f()", 1),
        ("a.py", "if f(): pass\n" + "elif f(): pass\n" * DEPTH, DEPTH + 1),
        ("a.py", "(" * DEPTH + "x" + ",)" * DEPTH + " = f()", 1),
        ("a.py", "x: " + "list[" * DEPTH + "]" * DEPTH + " = f()", 1),
        ("a.js", "f(" * DEPTH + ")" * DEPTH, DEPTH),
        ("a.js", "if (f()) {}" + " else if (f()) {}" * DEPTH, DEPTH + 1),
        ("a.js", "{" * DEPTH + "f()" + "}" * DEPTH, 1),
        ("a.js", "let " + "[" * DEPTH + "x" + "]" * DEPTH + " = f()", 1),
        ("a.ts", "let x: " + "A<" * 500 + "B" + ">" * 500 + " = f()", 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_deep_code_keeps_its_call_sites(path, source, sites):
    assert len(Solved({path: source}).sites()) == sites


def test_long_chains_are_followed_to_their_end():
    aliases = "".join(f"def f{number + 1}(g): f{number}(g)\n" for number in range(DEPTH))
    source = f"def end(): pass\ndef f0(g): g()  # => g: flow end\n{aliases}f{DEPTH}(end)"
    assert check_calls({"a.py": source}).graph.bounded_files == 0


def test_a_line_of_ancestors_is_cut_at_its_bound():
    heirs = "".join(f"class C{number + 1}(C{number}): pass\n" for number in range(DEPTH))
    source = f"class C0:\n def f(): pass\n{heirs}C50.f()  # => f: receiver C0.f\nC{DEPTH}.f()  # => f: undetermined"
    assert check_calls({"a.py": source}).graph.bounded_files == 1


def test_cycles_terminate():
    check_calls(
        {
            "a.py": "from b import f, B\nclass A(B): pass\nf()  # => f: undetermined\nA.g()  # => g: undetermined",
            "b.py": "from a import f, A\nclass B(A): pass",
            "c.js": 'module.exports = [require("./c")][0];\nrequire("./c")(); // => require: outside; : undetermined',
            "d.ts": "type A = B; type B = A;\nfunction f(a: A) { a.g(); } // => g: undetermined",
        }
    )


def test_every_call_that_ast_finds_is_a_site():
    for file in sorted((PACKAGE / "extract/languages").rglob("*.py")):
        text = file.read_text(encoding="utf-8")
        callees = [node.func for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
        named = {(callee.end_lineno, getattr(callee, "attr", getattr(callee, "id", ""))) for callee in callees}
        assert named <= {(line, verdict.partition(":")[0]) for _, line, _, verdict in Solved({"a.py": text}).sites()}


@pytest.mark.parametrize(("path", "sample"), [("a.py", "python"), ("a.js", "javascript"), ("a.tsx", "typescript")])
def test_broken_code_raises_nothing(path, sample):
    tree = ast.parse(Path(__file__).with_name(f"test_{sample}_calls.py").read_text())
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and "\n " in str(node.value)]
    chance = random.Random(1)
    for text in texts * 20:
        for _ in range(4):
            start = chance.randrange(len(text))
            text = text[:start] + chance.choice(["", *"()[]{}.,:=@*'"]) + text[start + chance.randrange(6) :]
        solved = Solved({path: text})
        assert len(solved.sites()) == sum(solved.graph.counts.values())


def test_neither_the_hash_seed_nor_the_order_of_the_files_changes_anything():
    script = """if True:
        import pathlib, random, sys
        from tests.resolve.marked import Solved
        languages = pathlib.Path("exporter/coresample/extract/languages")
        files = sorted([*languages.rglob("*.py"), *pathlib.Path("web/src").rglob("*.ts")])
        random.Random(sys.argv[1]).shuffle(files)
        graph = Solved({file.as_posix(): file.read_text(encoding="utf-8") for file in files}).graph
        print(graph.counts["in_tree"] > 500, graph.calls, graph.uses)
    """
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script, seed], cwd=CHECKOUT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert [output[:4] for output in outputs] == [b"True"]
