"""Runs the real command into a full disk, Ctrl-C, a killed parser process and a crashing grammar."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

import coresample
from tests.helpers.cli import COMMAND
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository

FILE, SITE = "report.html", "site"
TIMEOUT_SECONDS = 60
# Each function has two lines, and two more for each branch.
EARLIER_LINES, LATER_LINES = 4, 8


@pytest.fixture(scope="module")
def earlier_state(tmp_path_factory):
    """Build a repository that has a new commit since its store, its report and its site were written."""
    folder = tmp_path_factory.mktemp("earlier_state")
    repo = Repository(folder / "repo")
    repo.commit(files={"a.py": function("f", 1), ".gitattributes": "vendor/** linguist-vendored\n"})
    for output in (FILE, SITE):
        coresample.export(repo.path, folder / "out" / output)
    repo.commit(files={"a.py": function("f", 3), "b.py": function("fragile", 2), "c.py": function("g", 2)})
    return folder


class Scenario:
    def __init__(self, earlier_state, folder):
        self.folder = shutil.copytree(earlier_state, folder)
        self.repo, self.out, self.temporary = folder / "repo", folder / "out", folder / "temporary"
        self.earlier = self.outputs()
        self.temporary.mkdir()
        (folder / "faults").mkdir()
        shutil.copy(Path(__file__).with_name("faults.py"), folder / "faults/sitecustomize.py")

    def outputs(self):
        return {file: file.read_bytes() for file in self.out.rglob("*") if file.is_file()}

    @contextmanager
    def exporting(self, output, fault):
        """Yield an export's process, then assert that it ends and leaves no process or temporary file behind."""
        folders = {"PYTHONPATH": "faults", "TMPDIR": "temporary", "STALLED": "stalled"}
        environment = (
            os.environ | {name: str(self.folder / folder) for name, folder in folders.items()} | {"FAULT": fault}
        )
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [COMMAND, "export", self.repo, "-o", self.out / output]
        with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as run:
            try:
                yield run
                self.stdout, self.stderr = run.communicate(timeout=TIMEOUT_SECONDS)
                self.status = run.returncode
                wait_until(lambda: not self._processes())
            finally:
                for process in self._processes():
                    process.kill()
        assert "Traceback" not in self.stderr, self.stderr
        assert [*self.temporary.iterdir(), *self.folder.rglob("*.tmp")] == []

    def export(self, output, fault):
        with self.exporting(output, fault):
            pass

    def stalled_process(self):
        wait_until((self.folder / "stalled").is_symlink)
        return int((self.folder / "stalled").readlink().name)

    def stored_lines(self):
        """Check the store's integrity with SQLite, and return the line count that it holds for a.py."""
        for file in (self.repo / ".git/coresample").glob("*.sqlite"):
            with closing(sqlite3.connect(file)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return Answers(self.repo).value("a.py", "loc")

    def next_export(self):
        return coresample.export(self.repo, self.folder / "next.coresample").read_bytes()

    def _processes(self):
        """Return the processes that the export started, including orphans."""
        marked = psutil.process_iter(["environ"])
        return [each for each in marked if (each.info["environ"] or {}).get("TMPDIR") == str(self.temporary)]


def wait_until(holds):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def scenario(earlier_state, tmp_path):
    return Scenario(earlier_state, tmp_path / "today")


@pytest.fixture(scope="module")
def undisturbed(earlier_state, tmp_path_factory):
    """Return the dataset that an export writes when nothing goes wrong."""
    return Scenario(earlier_state, tmp_path_factory.mktemp("good") / "scenario").next_export()


@pytest.mark.parametrize(
    ("output", "room", "named", "stored_lines"),
    [
        (FILE, 10_000, "`--store DIR` chooses another folder", EARLIER_LINES),
        (FILE, 200_000, "report.html cannot be written", LATER_LINES),
        (SITE, 200_000, "site cannot be written", LATER_LINES),
    ],
)
def test_a_full_disk(scenario, undisturbed, output, room, named, stored_lines):
    scenario.export(output, f"room for {room} bytes in a file")

    assert scenario.status == 74
    assert scenario.stderr.splitlines()[-1].startswith("error: ") and named in scenario.stderr
    assert scenario.outputs() == scenario.earlier
    assert scenario.stored_lines() == stored_lines
    assert scenario.next_export() == undisturbed


@pytest.mark.parametrize(
    ("output", "moment", "send", "stored_lines"),
    [
        (FILE, "while loading", os.killpg, EARLIER_LINES),
        (FILE, "in the grammar", os.killpg, EARLIER_LINES),
        # A terminal signals the whole process group, but a supervisor may signal only the main process.
        (SITE, "in the grammar", os.kill, EARLIER_LINES),
        (SITE, "before the page is in place", os.killpg, LATER_LINES),
    ],
)
def test_ctrl_c(scenario, undisturbed, output, moment, send, stored_lines):
    with scenario.exporting(output, f"stall {moment}") as run:
        scenario.stalled_process()
        send(run.pid, signal.SIGINT)

    assert scenario.status == 130
    assert scenario.stderr.endswith("Interrupted.\n") and "error" not in scenario.stderr
    assert scenario.outputs() == scenario.earlier
    assert scenario.stored_lines() == stored_lines
    assert scenario.next_export() == undisturbed


@pytest.mark.parametrize("moment", ["as a worker starts", "in the grammar"])
def test_a_killed_worker_costs_only_time(scenario, undisturbed, moment):
    with scenario.exporting("data.coresample", f"stall {moment}"):
        os.kill(scenario.stalled_process(), signal.SIGKILL)

    assert scenario.status == 0
    assert (scenario.out / "data.coresample").read_bytes() == undisturbed
    assert scenario.stored_lines() == LATER_LINES


def test_a_worker_that_is_killed_at_its_only_file_tries_it_again(scenario):
    scenario.next_export()
    (scenario.repo / "d.py").write_text(function("fragile", 1))

    with scenario.exporting("data.coresample", "stall in the grammar"):
        os.kill(scenario.stalled_process(), signal.SIGKILL)

    assert Answers(scenario.out / "data.coresample").value("d.py#fragile", "symbol_cognitive") == 1


def test_a_crashing_grammar_costs_one_file_which_is_named(scenario, undisturbed):
    scenario.export(SITE, "crash in the grammar")

    assert scenario.status == 0
    assert [line for line in scenario.stdout.splitlines() if "parser failed" in line and line.endswith(" b.py")]
    report = Answers(scenario.out / SITE)
    assert report.completeness()["skippedFiles"] == [{"id": "b.py", "code": "parser_failed"}]
    assert report.value("", "function_count") == 2
    assert scenario.stored_lines() == LATER_LINES
    assert scenario.next_export() == undisturbed, "The failure is not cached."
