"""`coresample snapshot`, and what the store keeps."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from query_core.dataset.record import SnapshotRecord
from tests.helpers.cli import run
from tests.helpers.code import function
from tests.helpers.repository import Answers


@pytest.fixture
def project(repo):
    repo.commit(files={"a.py": function("f", 3)})
    repo.commit(files={"a.py": function("f", 30)})
    return repo


def snapshot(repo, *arguments, status=0):
    done = run("snapshot", *arguments, cwd=repo.path)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def stored(repo):
    return {row["id"]: row["refs"] for row in Answers(repo.path)("snapshot.list")["snapshots"]}


def test_a_pinned_snapshot_is_a_baseline_and_is_not_stored_twice(project):
    assert "as @v1" in snapshot(project, "save", "--rev", "HEAD~1", "--ref", "v1")
    exported = project.export(base="@v1")
    assert [row["status"] for row in exported.findings(baseline="base")] == ["new"]
    assert stored(project) == {1: ["base", "v1"], 2: ["head"]}
    assert project.export(rev="@v1").value("a.py", "cognitive_max") == 3


def test_uncommitted_work_can_be_saved_and_compared_with(project):
    project.write({"a.py": function("f", 40)})
    snapshot(project, "save", "--ref", "before")
    project.write({"a.py": function("f", 35)})
    assert project.export(base="@before").metric("a.py", "cognitive_max", baseline="base")["delta"] == -5


def test_list_and_show(project):
    assert "no snapshots" in snapshot(project, "list")
    assert not (project.path / ".git" / "coresample").exists()
    snapshot(project, "save", "--ref", "v2")
    commit, digest = (
        project.git("rev-parse", "HEAD"),
        json.loads(snapshot(project, "list", "--json"))["data"]["snapshots"][0]["digest"],
    )
    assert snapshot(project, "list").splitlines()[1].split() == ["1", "@v2", commit[:10], "2020-01-02", digest[:12]]
    for name in ("1", "v2", "@v2", digest[:8]):
        assert commit in snapshot(project, "show", name)
    assert "no snapshot 'v3'" in snapshot(project, "show", "v3", status=66)


def test_exports_prune_their_own_and_never_what_was_saved_or_pinned(project):
    snapshot(project, "save")
    for number in range(8):
        project.write({"b.py": f"B = {number}\n"})
        project.export()
        if number == 0:
            snapshot(project, "ref", "kept", "head")
    assert sorted(stored(project)) == [1, 2, 5, 6, 7, 8, 9]
    assert "Removed 4 snapshots" in snapshot(project, "prune")
    assert stored(project) == {1: [], 2: ["kept"], 9: ["head"]}
    assert "pinned as 'kept'" in snapshot(project, "prune", "1", "2", status=65)
    snapshot(project, "ref", "kept", "--delete")
    snapshot(project, "prune", "1", "2", "--cache")
    assert Answers(project.path).value("b.py", "loc") == 1
    with closing(sqlite3.connect(project.path / ".git/coresample/store.sqlite")) as store:
        [(record,)] = store.execute("SELECT record FROM snapshots")
        needed = set(msgspec.msgpack.decode(record, type=SnapshotRecord).sections.values())
        assert {name for (name,) in store.execute("SELECT hash FROM sections")} == needed


@pytest.mark.parametrize("name", ["head", "12", "two words", ""])
def test_a_name_that_would_be_taken_for_something_else_is_refused_before_any_work(project, name):
    snapshot(project, "save", "--ref", name, status=65)
    assert not (project.path / ".git" / "coresample").exists()


@pytest.mark.parametrize("arguments", [("ref", "v1", "1"), ("prune",), ("show",)])
def test_nothing_is_created_where_nothing_is_indexed(project, arguments):
    assert "Nothing is indexed" in snapshot(project, *arguments, status=66)
    assert not (project.path / ".git" / "coresample").exists()


def test_an_earlier_snapshot_parses_and_ships_only_what_differs(repo, tmp_path):
    repo.commit(files={f"m{n}.py": "".join(function(f"f{n}_{k}", k % 5) for k in range(40)) for n in range(100)})
    repo.commit(files={"m7.py": function("other", 2)})
    alone, both = tmp_path / "alone.coresample", tmp_path / "both.coresample"
    run("export", repo.path, "-o", alone, "--source", "none")
    done = run("export", repo.path, "-o", both, "--source", "none", "--base", "HEAD~1")
    assert [line.rpartition(" ")[2] for line in done.stderr.splitlines() if line.startswith("Analysing")] == ["(1)"]
    assert both.stat().st_size < 1.5 * alone.stat().st_size
