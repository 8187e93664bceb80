"""The store's typed errors, and what it withstands."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import coresample
from coresample.operations.open_source import SourceAt
from tests.helpers.cli import COMMAND, run
from tests.helpers.code import function
from tests.helpers.repository import Answers


@pytest.fixture
def project(repo):
    repo.commit(files={"a.py": function("f", 3)})
    repo.export()
    repo.store = repo.path / ".git" / "coresample" / "store.sqlite"
    return repo


def sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def failure(repo):
    envelope = Answers(repo.path).failure("hierarchy.get")
    assert str(repo.path) not in envelope["error"] and "SELECT" not in envelope["error"]
    return envelope["code"], envelope["reason"], envelope["retryable"]


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"junk" * 2000),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "a missing table": lambda file: sql(file, "DROP TABLE sections"),
    "a missing section": lambda file: sql(file, "DELETE FROM sections"),
    "a changed section": lambda file: sql(file, "UPDATE sections SET chunk = (SELECT max(chunk) FROM sections)"),
    "a changed record": lambda file: sql(file, "UPDATE snapshots SET record = x'00ff'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_named_and_left_as_it_is(project, damage):
    DAMAGE[damage](project.store)
    before = project.store.read_bytes()
    assert failure(project) == (65, "corrupt_index", False)
    assert project.store.read_bytes() == before


def test_a_store_of_a_later_format_is_neither_read_nor_written(project):
    sql(project.store, "PRAGMA user_version = 99")
    before = project.store.read_bytes()
    assert failure(project) == (65, "incompatible_index", False)
    with pytest.raises(coresample.Error, match="format 99"):
        project.export()
    assert project.store.read_bytes() == before


def test_a_store_that_cannot_be_opened(project):
    project.store.unlink()
    project.store.mkdir()
    assert failure(project) == (74, "unavailable_index", False)


def test_a_locked_store_is_the_one_failure_worth_retrying(project):
    with closing(sqlite3.connect(project.store, isolation_level=None)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert failure(project) == (75, "busy_index", True)
    assert Answers(project.path).value("a.py", "loc") == 8


def test_a_damaged_cache_costs_only_time(project):
    project.store.with_name("cache.sqlite").write_bytes(b"junk" * 2000)
    assert project.export().value("a.py", "loc") == 8


def test_a_reader_is_not_held_up_by_a_writer_and_sees_none_of_its_work(project):
    with closing(sqlite3.connect(project.store, isolation_level=None)) as writer:
        writer.executescript("BEGIN IMMEDIATE; DELETE FROM refs; DELETE FROM snapshots; DELETE FROM sections")
        assert Answers(project.path).value("a.py", "loc") == 8


def test_one_query_sees_one_state_while_its_snapshot_is_replaced_and_pruned(project):
    source = SourceAt(project.path)
    with source.reading() as manifest:
        project.commit(files={"a.py": function("f", 9)})
        project.export()
        assert "Removed 1" in run("snapshot", "prune", cwd=project.path).stdout
        assert all(source.section(held) for held in manifest.snapshots[0].sections.values())
    assert Answers(project.path).value("a.py", "loc") == 20


def test_exports_at_once_into_a_new_store_all_succeed(repo, tmp_path):
    for branches in (1, 2, 3):
        repo.commit(files={"a.py": function("f", branches)})
    commands = [
        [COMMAND, "export", repo.path, "--rev", f"HEAD~{n}", "-o", tmp_path / f"{n}.coresample"] for n in range(3)
    ]
    exports = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for command in commands]
    assert [(export.communicate()[1].count(b"error"), export.returncode) for export in exports] == [(0, 0)] * 3
    store = Answers(repo.path)
    assert sorted(store.value("a.py", "cognitive_max", snapshot=n) for n in (1, 2, 3)) == [1, 2, 3]


# Runs an export, and kills it before the nth statement that writes, or as it puts the output in place.
KILLED_EXPORT = """
import itertools, os, signal, sqlite3, sys, coresample
steps, connect = itertools.count(1), sqlite3.connect
def step(statement):
    if statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT", "os.rename")) and next(steps) == int(sys.argv[3]):
        os.kill(os.getpid(), signal.SIGKILL)
def traced(*arguments, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(step)
    return database
sqlite3.connect = traced
sys.addaudithook(lambda event, _: step(event))
coresample.export(sys.argv[1], sys.argv[2])
print(next(steps) - 1)
"""


def test_an_export_that_is_killed_at_any_point_damages_nothing(project, tmp_path):
    output, folder, before = tmp_path / "out.coresample", project.store.parent, tmp_path / "before"
    earlier = coresample.export(project.path, output).read_bytes()
    shutil.copytree(folder, before)
    project.commit(files={"a.py": function("f", 9)})

    def export_until(step):
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
        output.write_bytes(earlier)
        command = [sys.executable, "-c", KILLED_EXPORT, project.path, output, str(step)]
        return subprocess.run(command, capture_output=True)

    steps = int(export_until(0).stdout)
    whole, seen = output.read_bytes(), set()
    for step in sorted({*range(1, steps, 5), steps - 1, steps}):
        assert export_until(step).returncode == -signal.SIGKILL
        seen.add(Answers(project.path).value("a.py", "loc"))
        assert output.read_bytes() == earlier
        assert coresample.export(project.path, output).read_bytes() == whole
    assert seen == {8, 20}
