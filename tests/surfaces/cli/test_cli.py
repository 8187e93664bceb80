"""The command line, run as a user runs it."""

import json

import pytest

from tests.helpers.cli import invoke, run
from tests.helpers.code import function
from tests.helpers.repository import Repository, day


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("project") / "repo")
    imports = "import os\nimport b\nfrom .missing.deep import x\n"
    repo.commit(
        files={"a.py": imports + function("f", 26), "b.py": "def broken(:\n", "\x1b[31mred.py": function("g", 11)}
    )
    repo.commit(files={"a.py": imports + function("f", 27), "\x1b[31mred.py": function("g", 12)}, date=day(40))
    return repo


def test_export_writes_a_report_in_the_current_folder_and_sums_it_up(project):
    done = run("export", cwd=project.path)
    assert done.returncode == 0
    assert (project.path / "coresample.html").read_bytes().startswith(b"<!doctype html>")
    assert done.stdout.startswith("Wrote coresample.html (")
    for expected in (
        "Complexity 27 in 56 lines. Reworked in 1 commit in the last year.",
        "1 error",
        "we could not parse",
        "b.py",
        "resolved: 66.6%",
    ):
        assert expected in done.stdout
    assert "\\x1b[31mred.py" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


def test_a_shallow_clone_is_named_in_the_summary(project, tmp_path):
    clone = project.clone(tmp_path / "shallow", "--depth=1")
    assert "fetch-depth: 0" in invoke("export", clone.path, "-o", tmp_path / "out.coresample").stdout


def test_query_answers_from_a_report_a_dataset_a_repository_and_a_store(project, tmp_path):
    report, dataset, store = tmp_path / "r.html", tmp_path / "d.coresample", tmp_path / "store"
    invoke("export", project.path, "-o", report)
    invoke("export", project.path, "-o", dataset, "--store", store)
    for origin in (report, dataset, project.path, store):
        done = invoke("query", "node.get", '{"id": "a.py#f", "metrics": ["symbol_cognitive"]}', "--from", origin)
        assert (done.returncode, json.loads(done.stdout)["data"]["metrics"][0]["value"]) == (0, 27)
    piped = invoke("query", "source.get", "-", "--from", store, stdin='\ufeff{"id": "b.py"}\r\n')
    assert json.loads(piped.stdout)["data"]["windows"][0]["text"] == "def broken(:"


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (["no.such", "{"], 64, "unknown_command"),
        (["node.get", "{"], 65, "invalid_input"),
        (["node.get", "[]"], 65, "invalid_input"),
        (["overview.get"], 66, "missing_index"),
        (["overview.get", "--from", "absent.html"], 66, "missing_index"),
    ],
)
def test_query_prints_the_failure_and_exits_with_its_code(repo, arguments, code, reason):
    done = invoke("query", *arguments, cwd=repo.path)
    assert (done.returncode, json.loads(done.stdout)["reason"]) == (code, reason)
    assert not (repo.path / ".git" / "coresample").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["absent"], 66, "no folder absent"),
        (["a.py"], 66, "not a folder"),
        (["--rev", "absent"], 66, "no commit 'absent'"),
        (["--rev=--output=x"], 66, "no commit"),
        (["-o", "a.coresample", "--no-engine"], 65, "cannot be a .coresample dataset"),
        (["-o", "a.py/report.html"], 74, "cannot be written"),
        (["--history", "ages"], 65, "--history"),
        (["--as-of", "1/2/2024"], 65, "more than one date"),
        (["--rules", "absent.json"], 66, "no rules file"),
        (["--store", "a.py"], 74, "store's folder"),
    ],
)
def test_a_mistake_gets_one_sentence(project, arguments, code, cause):
    done = invoke("export", *arguments, cwd=project.path)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("words", "code", "reason"),
    [
        ("diff --base absent", 69, "not_served"),
        ("verify absent.html", 66, "missing_index"),
        ("snapshot show --from absent.html", 66, "missing_index"),
        ("hotspots --store a.py", 74, "unavailable_index"),
    ],
)
def test_with_json_any_failure_is_an_envelope(project, words, code, reason):
    done = invoke(*words.split(), "--json", cwd=project.path)
    assert (done.returncode, json.loads(done.stdout)["reason"]) == (code, reason)


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--help", {"msgspec", "rich", "pydantic", "coresample.pipeline.run", "query_core.engine"}),
        (
            "query snapshot.list",
            {"rich", "pydantic", "coresample.pipeline.run", "coresample.surfaces.cli.commands.export"},
        ),
    ],
)
def test_a_command_loads_only_what_it_needs(tmp_path, words, unwanted):
    lines = run(*words.split(), cwd=tmp_path, PYTHONVERBOSE="1").stderr.splitlines()
    loaded = {line.split("'")[1] for line in lines if line.startswith("import '")}
    assert "click" in loaded and loaded & unwanted == set()


def test_a_misspelt_command_gets_a_suggestion():
    done = invoke("hotsopts")
    assert (done.returncode, "Did you mean 'hotspots'?" in done.stderr) == (2, True)


def test_without_git_the_message_says_so(project):
    done = run("export", project.path, PATH="")
    assert (done.returncode, "needs the git program" in done.stderr) == (69, True)


def test_open_hands_the_report_to_the_browser(project, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o700)
    run("export", project.path, "-o", tmp_path / "a b.html", "--no-engine", "--open", BROWSER=str(browser))
    assert (tmp_path / "opened").read_text().strip() == (tmp_path / "a b.html").as_uri()
