"""`-v` gives the stages' timings, and `CORESAMPLE_DEBUG=1` gives the traceback of a bug that was caught."""

import re

import pytest

from query_core.commands import snapshot_list
from tests.helpers.cli import invoke, run
from tests.helpers.code import function

BUG = """
from coresample.extract.languages.language import Language

def broken_extractor(language, text, generated):
    raise ZeroDivisionError("the planted bug")

Language.extract = broken_extractor
"""


@pytest.mark.parametrize("arguments", [["-v", "snapshot", "save"], ["snapshot", "save", "--verbose"]], ids=" ".join)
def test_verbose_output_times_each_stage(repo, arguments):
    repo.commit(files={"a.py": function("f", 2)})
    stages = re.findall(r"(?m)^ +\d+\.\d\d s  (.+)$", invoke(*arguments, cwd=repo.path).stderr)
    assert {"Listing files", "Adding history (head)", "Waiting for calls"} < set(stages)
    assert stages.count("In all") == 1 and stages[-1] == "In all"
    assert "In all" not in invoke("snapshot", "save", cwd=repo.path).stderr


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_bug_in_an_extractor_shows_its_traceback_when_debugging(repo, tmp_path, debug):
    repo.commit(files={"a.py": function("f", 2)})
    (tmp_path / "sitecustomize.py").write_text(BUG)
    done = run(
        "export", "-o", tmp_path / "a.coresample", cwd=repo.path, PYTHONPATH=str(tmp_path), CORESAMPLE_DEBUG=debug
    )
    assert "on which the parser failed" in done.stdout
    assert all((part in done.stderr) == bool(debug) for part in ("Analysing 'a.py' failed", "in broken_extractor"))


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_bug_in_a_command_shows_its_traceback_when_debugging(repo, monkeypatch, caplog, debug):
    def broken_command(context, args):
        raise ZeroDivisionError("the planted bug")

    answers = repo.export()
    monkeypatch.setenv("CORESAMPLE_DEBUG", debug)
    monkeypatch.setattr(snapshot_list, "snapshot_list", snapshot_list.snapshot_list._replace(run=broken_command))
    assert "planted" not in answers.failure("snapshot.list")["error"]
    assert ("in broken_command" in caplog.text) == bool(debug)
