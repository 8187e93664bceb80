import re
import subprocess
import sys

import pytest

import coresample
from tests.helpers.checkout import CHECKOUT
from tests.publish.report.sample import tangled

EXAMPLE = CHECKOUT / "examples/hotspots_in_polars.py"


def test_the_polars_example_adds_up_the_hotspots_of_each_folder(repo):
    four_lines = "def f(x):\n    if x:\n        return 1\n    return 2\n"
    repo.commit(files={f"many/file_{n}.py": four_lines for n in range(130)} | {"top.py": tangled("f", 3)})

    printed = subprocess.run([sys.executable, EXAMPLE, repo.export().path], capture_output=True, encoding="utf-8")

    rows = re.findall(r"(many/|\.) +\S +(\d+) +\S +(\d+)", printed.stdout)
    assert sorted(rows) == [(".", "1", "9"), ("many/", "130", "520")], printed


def test_an_engine_answers_from_a_datasets_bytes(repo, tmp_path):
    repo.commit(files={"a.py": "def f():\n    pass\n"})
    data = coresample.export(repo.path, tmp_path / "a.coresample").read_bytes()

    answer = coresample.Engine(coresample.dataset_source(data)).query("node.resolve", query="f")

    assert answer["data"]["candidates"][0]["node"]["id"] == "a.py#f"
    for damaged in (b"<html>", data[:-9]):
        with pytest.raises(coresample.Error, match="damaged"):
            coresample.dataset_source(damaged)


def test_a_users_own_exporter_module_does_not_break_the_import(repo, tmp_path):
    repo.commit(files={"a.py": "def f():\n    pass\n"})
    (tmp_path / "exporter.py").write_text("OWNER = 'the user'\n")
    program = """
import coresample, exporter
dataset = coresample.export("repo", "a.coresample")
print(exporter.OWNER, coresample.open(dataset).query("node.get", id="a.py#f")["ok"])
"""

    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "the user True\n"
