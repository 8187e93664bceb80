"""A full disk, Ctrl-C, a killed worker and a crashing grammar, each met by the real command."""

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
from tests.support.cli import COMMAND
from tests.support.code import function
from tests.support.repository import Answers, Repository

FILE, SITE = "report.html", "site"
PATIENCE = 60
# Each function has two lines, and two more for each branch.
EARLIER_LINES, LATER_LINES = 4, 8


@pytest.fixture(scope="module")
def yesterday(tmp_path_factory):
    """A repository that has moved on since its store, its report and its site were written."""
    folder = tmp_path_factory.mktemp("yesterday")
    repo = Repository(folder / "repo")
    repo.commit(files={"a.py": function("f", 1), ".gitattributes": "vendor/** linguist-vendored\n"})
    for output in (FILE, SITE):
        coresample.export(repo.path, folder / "out" / output)
    repo.commit(files={"a.py": function("f", 3), "b.py": function("fragile", 2), "c.py": function("g", 2)})
    return folder


class Day:
    def __init__(self, yesterday, folder):
        self.folder = shutil.copytree(yesterday, folder)
        self.repo, self.out, self.temporary = folder / "repo", folder / "out", folder / "temporary"
        self.earlier = self.outputs()
        self.temporary.mkdir()
        (folder / "faults").mkdir()
        shutil.copy(Path(__file__).with_name("faults.py"), folder / "faults/sitecustomize.py")

    def outputs(self):
        return {file: file.read_bytes() for file in self.out.rglob("*") if file.is_file()}

    @contextmanager
    def exporting(self, output, fault):
        """Gives the process. Afterwards it has ended, and left neither a process nor a temporary file."""
        places = {"PYTHONPATH": "faults", "TMPDIR": "temporary", "STALLED": "stalled"}
        environment = os.environ | {name: str(self.folder / place) for name, place in places.items()} | {"FAULT": fault}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [COMMAND, "export", self.repo, "-o", self.out / output]
        with subprocess.Popen(command, env=environment, start_new_session=True, preexec_fn=heed_ctrl_c, **pipes) as run:
            try:
                yield run
                self.said, self.complaints = run.communicate(timeout=PATIENCE)
                self.status = run.returncode
                wait_until(lambda: not self._processes())
            finally:
                for process in self._processes():
                    process.kill()
        assert "Traceback" not in self.complaints, self.complaints
        assert [*self.temporary.iterdir(), *self.folder.rglob("*.tmp")] == []

    def export(self, output, fault):
        with self.exporting(output, fault):
            pass

    def stalled_process(self):
        wait_until((self.folder / "stalled").is_symlink)
        return int((self.folder / "stalled").readlink().name)

    def stored_lines(self):
        """Of a.py, once SQLite has found the store's files sound."""
        for file in (self.repo / ".git/coresample").glob("*.sqlite"):
            with closing(sqlite3.connect(file)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return Answers(self.repo).value("a.py", "loc")

    def next_export(self):
        return coresample.export(self.repo, self.folder / "next.coresample").read_bytes()

    def _processes(self):
        """Those that the export started, even if they have lost their parent."""
        marked = psutil.process_iter(["environ"])
        return [each for each in marked if (each.info["environ"] or {}).get("TMPDIR") == str(self.temporary)]


def heed_ctrl_c():
    """A shell starts a job in the background with it ignored, and the job's children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def day(yesterday, tmp_path):
    return Day(yesterday, tmp_path / "today")


@pytest.fixture(scope="module")
def undisturbed(yesterday, tmp_path_factory):
    """The dataset that a good day gives."""
    return Day(yesterday, tmp_path_factory.mktemp("good") / "day").next_export()


@pytest.mark.parametrize(
    ("output", "room", "named", "stored_lines"),
    [
        (FILE, 10_000, "`--store DIR` chooses another place", EARLIER_LINES),
        (FILE, 200_000, "report.html cannot be written", LATER_LINES),
        (SITE, 200_000, "site cannot be written", LATER_LINES),
    ],
)
def test_a_full_disk(day, undisturbed, output, room, named, stored_lines):
    day.export(output, f"room for {room} bytes in a file")

    assert day.status == 74
    assert day.complaints.splitlines()[-1].startswith("error: ") and named in day.complaints
    assert day.outputs() == day.earlier
    assert day.stored_lines() == stored_lines
    assert day.next_export() == undisturbed


@pytest.mark.parametrize(
    ("output", "moment", "send", "stored_lines"),
    [
        (FILE, "while loading", os.killpg, EARLIER_LINES),
        (FILE, "in the grammar", os.killpg, EARLIER_LINES),
        # A terminal tells all the processes. A supervisor may tell the first alone.
        (SITE, "in the grammar", os.kill, EARLIER_LINES),
        (SITE, "before the page is in place", os.killpg, LATER_LINES),
    ],
)
def test_ctrl_c(day, undisturbed, output, moment, send, stored_lines):
    with day.exporting(output, f"stall {moment}") as run:
        day.stalled_process()
        send(run.pid, signal.SIGINT)

    assert day.status == 130
    assert day.complaints.endswith("Interrupted.\n") and "error" not in day.complaints
    assert day.outputs() == day.earlier
    assert day.stored_lines() == stored_lines
    assert day.next_export() == undisturbed


@pytest.mark.parametrize("moment", ["as a worker starts", "in the grammar"])
def test_a_killed_worker_costs_only_time(day, undisturbed, moment):
    with day.exporting("data.coresample", f"stall {moment}"):
        os.kill(day.stalled_process(), signal.SIGKILL)

    assert day.status == 0
    assert (day.out / "data.coresample").read_bytes() == undisturbed
    assert day.stored_lines() == LATER_LINES


def test_a_worker_that_is_killed_at_its_only_file_tries_it_again(day):
    day.next_export()
    (day.repo / "d.py").write_text(function("fragile", 1))

    with day.exporting("data.coresample", "stall in the grammar"):
        os.kill(day.stalled_process(), signal.SIGKILL)

    assert Answers(day.out / "data.coresample").value("d.py#fragile", "symbol_cognitive") == 1


def test_a_crashing_grammar_costs_one_file_which_is_named(day, undisturbed):
    day.export(SITE, "crash in the grammar")

    assert day.status == 0
    assert [line for line in day.said.splitlines() if "parser failed" in line and line.endswith(" b.py")]
    report = Answers(day.out / SITE)
    assert report.completeness()["skippedFiles"] == [{"id": "b.py", "code": "parser_failed"}]
    assert report.value("", "function_count") == 2
    assert day.stored_lines() == LATER_LINES
    assert day.next_export() == undisturbed, "The failure is not cached."
