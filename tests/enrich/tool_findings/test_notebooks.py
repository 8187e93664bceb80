"""A finding in a notebook is on the line of the file that holds the flagged code."""

import json
import re
import subprocess
import sys

import pytest

from coresample.enrich.tool_findings.model import Location
from coresample.enrich.tool_findings.notebooks import Notebook
from tests.enrich.tool_findings.shapes import export, imported, written
from tests.enrich.tool_findings.test_logs import recorded


def cell(source, kind="code"):
    run = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **run}


def notebook(cells):
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}, indent=1)


# The recorded logs of ty and nbQA are about these cells.
CELLS = [
    cell(["# Title\n", "text"], "markdown"),
    cell(["x = 1\n", "print(a1)\n"]),
    cell([]),
    cell(["%%bash\n", "ls\n", "pwd"]),
    cell(["%%time\n", "print(a2)"]),
    cell(["raw"], "raw"),
    cell("y = 2\nprint(a3)"),
    cell(["%matplotlib inline\n", "\n", "print(a4)"]),
    cell(["pip install x"]),
    cell(["%%html\n", "<b>"]),
    cell(["print(a5)"]),
]


def ruff(repo, output_format):
    command = ["-m", "ruff", "check", "--isolated", "--no-cache", "--exit-zero", "--select=F821"]
    command.append(f"--output-format={output_format}")
    return subprocess.run([sys.executable, *command], cwd=repo.path, capture_output=True, check=True).stdout.decode()


def test_each_tools_way_of_counting_leads_to_the_code(repo):
    text = notebook(CELLS)
    repo.commit(files={"nb.ipynb": text})
    logs = {name: ruff(repo, name) for name in ("sarif", "concise", "full")}
    logs |= {"ty": recorded("nb-ty"), "flake8": recorded("nb-flake8")}
    rows = imported(repo.export(imports=[f"{name}={written(repo, log)}" for name, log in logs.items()]))
    assert len(rows) == 5 * len(logs)
    for row in rows:
        name = re.search(r"a\d", row["message"])[0]
        assert f"print({name})" in text.split("\n")[row["range"]["startLine"] - 1], row


def test_a_new_error_is_new_and_the_old_one_above_it_is_not(repo):
    repo.commit(files={"nb.ipynb": notebook([cell(["x = 1"]), cell(["print(old)"])])})
    repo.write({"nb.ipynb": notebook([cell(["x = 1"]), cell(["print(old)\n", "print(fresh)"])])})
    rows = imported(export(repo, ruff(repo, "sarif"), base="HEAD"), baseline="base")
    assert {row["message"]: row["status"] for row in rows} == {
        "Undefined name `old`": "carryover",
        "Undefined name `fresh`": "new",
    }


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [{"cell_type": "code", "source": 3}]}', notebook([cell([])])])
@pytest.mark.parametrize(("counted_in", "number"), [("joined_cells", 0), ("cell", 1), ("cell", 0), ("code_cell", 9)])
def test_a_place_that_the_notebook_lacks_is_on_the_whole_file(text, counted_in, number):
    assert Notebook(text).in_file(Location("nb.ipynb", 2, 2, "", counted_in, number)) == Location("nb.ipynb")
