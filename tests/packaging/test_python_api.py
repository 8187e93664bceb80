import re
import subprocess
import sys
from pathlib import Path

import pytest

import coresample
from tests.report.sample import tangled

EXAMPLE = Path(__file__).parents[2] / "examples/hotspots_in_polars.py"


def test_the_polars_example_adds_up_every_page_of_hotspots(repo):
    four_lines = "def f(x):\n    if x:\n        return 1\n    return 2\n"
    repo.commit(files={f"many/file_{n}.py": four_lines for n in range(130)} | {"top.py": tangled("f", 3)})

    printed = subprocess.run([sys.executable, EXAMPLE, repo.export().path], capture_output=True, encoding="utf-8")

    rows = re.findall(r"(many|\.) +\S +(\d+) +\S +(\d+)", printed.stdout)
    assert sorted(rows) == [(".", "1", "9"), ("many", "130", "520")], printed


def test_an_engine_answers_from_a_datasets_bytes(repo, tmp_path):
    repo.commit(files={"a.py": "def f():\n    pass\n"})
    data = coresample.export(repo.path, tmp_path / "a.coresample").read_bytes()

    answer = coresample.Engine(coresample.dataset_source(data)).query("node.resolve", query="f")

    assert answer["data"]["candidates"][0]["node"]["id"] == "a.py#f"
    for damaged in (b"<html>", data[:-9]):
        with pytest.raises(coresample.Error, match="damaged"):
            coresample.dataset_source(damaged)
