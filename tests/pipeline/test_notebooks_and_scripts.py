"""Notebooks and `#!` scripts from the repository to the export, with figures worked by hand."""

import json
from random import Random

import pytest

from tests.helpers.notebooks import line_of, notebook
from tests.helpers.repository import Repository
from tests.helpers.unpacking import everything_in, found

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
KEY_LINE = "MIIEowIBAAKCAQEAq7BFUpkGp3LXmKmHnJx9cVtRw2ZsYd4TgUe8NoPaWb5iDf6E"
KEY = f'key = """-----BEGIN RSA PRIVATE KEY-----\n{KEY_LINE}\n-----END RSA PRIVATE KEY-----"""'
SETUP = f"from helpers import load\ntoken = '{TOKEN}'"
FIT = "def fit(rows):\n    for row in rows:\n        if row:\n            load(row)\n    return 1"
EDITED = FIT.replace("return 1", "return 2")
MOVED = "def clean(rows):\n    kept = [row for row in rows if row]\n    kept.sort(key=len)\n    return kept[:10]\n"
TOOL = "#!/usr/bin/env python3\nfrom helpers import load\ndef main(a):\n    if a:\n        load(1)\nmain(1)\n"
HEAD = notebook("md:Fits it", SETUP, "fit([])", EDITED, output="OutputThree\n" * 9, run=3)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("notebooks") / "repo")
    files = {"helpers.py": "def load(row): pass\n", "bin/tool": TOOL, "bin/deploy": "#!/bin/sh\nls\n"}
    files |= {"fit.ipynb": notebook("md:Fit", SETUP, FIT, output="OutputOne"), "run.ipynb": notebook(FIT)}
    files |= {
        "old.ipynb": notebook(MOVED),
        "merged.ipynb": notebook("x = 1"),
        "gone.ipynb": notebook("y", output="OutputGone"),
    }
    repo.commit(files=files)
    rerun = {"fit.ipynb": notebook("md:Fit", SETUP, FIT, output="OutputTwo\n" * 3, run=2)}
    base = repo.commit("Fix it", files=rerun | {"old.ipynb": notebook(MOVED.replace("10", "20"))})
    files = {
        "fit.ipynb": HEAD,
        "run.ipynb": notebook(FIT, output="OutputRun", run=2, layout="minified"),
        "gone.ipynb": None,
        "fit.ipynb.bak": notebook("fit([])", output="OutputBackup"),
        "fit.ipynb.orig~": notebook("fit([1])", output="OutputOrig"),
    }
    files |= {
        "big.ipynb": notebook(FIT, output="OutputBig" + "x" * 5_100_000),
        "r.ipynb": notebook("f(1)", output="OutputR", language="R"),
    }
    files |= {
        "merged.ipynb": notebook("x = 1", output="OutputMerged")[:-9],
        "keys.ipynb": notebook(KEY, f"md:{KEY}", layout="strings"),
    }
    files |= {
        "old.ipynb": notebook("see above!"),
        "cleaning.py": MOVED.replace("10", "20"),
        "bin/tool": TOOL.replace("load(1)", "load(2)"),
    }
    repo.commit(files=files)
    return repo.export(base=base, source="full")


def test_no_output_and_no_credential_is_exported(answers):
    outputs = [
        f"Output{name}" for name in ("One", "Two", "Three", "Gone", "Run", "Big", "R", "Merged", "Backup", "Orig")
    ]
    assert found([*outputs, "Kernel 3", TOKEN, KEY_LINE, "fit([])"], everything_in(answers.path)) == {"fit([])"}


def test_source_is_the_cells_at_the_lines_of_the_file(answers):
    source = answers("source.get", id="fit.ipynb")
    lines = source["windows"][0]["text"].split("\n")
    assert (source["language"], source["lineCount"]) == ("python", HEAD.count("\n"))
    assert lines[line_of(HEAD, "def fit") - 2 :][:6] == ["# %% [python]", *EDITED.split("\n")]
    assert lines[line_of(HEAD, "Fits it") - 1] == "# Fits it"


def test_only_code_cells_count_in_size_and_history(answers):
    assert [answers.value("fit.ipynb", name) for name in ("loc", "churn_lifetime")] == [8, 7 + 3]
    assert [answers("history.list", id=name)["total"] for name in ("fit.ipynb", "run.ipynb")] == [2, 1]
    assert answers.value("big.ipynb", "loc") == 5


def test_functions_have_their_own_history(answers):
    rows = answers("hotspots.list", grain="function", window="lifetime", limit=50)["rows"]
    churn = {row["node"]["id"]: row["churn"] for row in rows}
    expected = {"fit.ipynb#fit": 5 + 2, "run.ipynb#fit": 5, "bin/tool#main": 3 + 2, "cleaning.py#clean": 4 + 2}
    assert {name: churn.get(name) for name in expected} == expected


def test_the_diff_compares_cells_at_the_lines_of_the_file(answers):
    diff = answers("diff.get", id="fit.ipynb", baseline="base")
    lines = HEAD.split("\n")
    added = [
        (number, line[1:])
        for hunk in diff["hunks"]
        for number, line in enumerate((each for each in hunk["lines"] if each[0] != "-"), hunk["newStart"])
        if line[0] == "+"
    ]
    assert [text for _, text in added] == ["# Fits it", "# %% [python]", "fit([])", "    return 2"]
    assert all(
        text.removeprefix("# ").replace("%% [python]", '"source"') in lines[number - 1] for number, text in added
    )
    assert (diff["added"], diff["deleted"]) == (4, 2)
    assert answers("diff.get", id="merged.ipynb", baseline="base")["missing"] == "damaged-notebook"


def test_running_a_notebook_changes_no_line_and_no_function(answers):
    diff = answers("diff.get", id="run.ipynb", baseline="base")
    assert (diff["hunks"], diff["added"], diff["deleted"]) == ([], 0, 0)
    changed = answers("snapshot.diff", baseline="base")["entities"]["changed"]
    assert {row["node"]["id"] for row in changed} == {"fit.ipynb#fit", "bin/tool#main"}


def test_notebooks_and_scripts_are_callers(answers):
    rows = answers("calls.callers", id="helpers.py#load")["rows"]
    assert {"fit.ipynb#fit", "bin/tool#main"} <= {row["node"]["id"] for row in rows}
    assert [answers.files()[name]["role"] for name in ("bin/tool", "fit.ipynb")] == ["entry", "script"]


def test_what_was_not_read_is_named(answers):
    skipped = {row["id"]: row["code"] for row in answers.completeness()["skippedFiles"]}
    assert skipped == {"merged.ipynb": "syntax_error", "r.ipynb": "unread_notebook", "old.ipynb": "skipped_cell"}


def test_the_hunks_of_random_edits_hold_the_lines_that_they_name(repo):
    chance = Random(1)

    def cell():
        return "\n".join(["a", *chance.choices(["b", "", "c", "d"], k=chance.randrange(5)), chance.choice("xy")])

    before = [[cell() for _ in range(chance.randrange(5))] for _ in range(40)]
    after = [
        [new for old in cells for new in chance.choice([[old], [old], [], [cell()], [old, cell()]])] for cells in before
    ]
    texts = [[notebook(*cells, output="o\n" * chance.randrange(4)) for cells in side] for side in (before, after)]
    for side in texts:
        repo.commit(files={f"{number}.ipynb": text for number, text in enumerate(side)})
    answers = repo.export(base="HEAD~")
    for number, (old, new) in enumerate(zip(*texts, strict=True)):
        hunks = answers("diff.get", id=f"{number}.ipynb", baseline="base")["hunks"]
        unchanged = []
        for text, start, sign, other in ((old, "oldStart", "-", "+"), (new, "newStart", "+", "-")):
            lines = {at: code for at, line in enumerate(text.split("\n"), 1) if (code := cell_line(line)) is not None}
            for hunk in hunks:
                for at, line in enumerate((each for each in hunk["lines"] if each[0] != other), hunk[start]):
                    assert line[1:] == (lines.pop(at) if line[0] == sign else lines[at])
            unchanged.append(list(lines.values()))
        assert unchanged[0] == unchanged[1]


def cell_line(line):
    """Return what a line of an indented notebook shows. A cell's source is the only list of strings at its depth."""
    if line.startswith('    "') and ":" not in line:
        return json.loads(line.rstrip(",")).rstrip("\n")
    return "# %% [python]" if '"source"' in line else None
