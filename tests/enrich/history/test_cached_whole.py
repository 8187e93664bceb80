"""A commit's history is cached as a whole, and a warm export still gives the bytes of a cold one."""

import pytest

from coresample.enrich.history.rows import History
from coresample.extract.symbol_edits import EditsJob
from coresample.resolve.workers.pool import ParserPool
from tests.helpers.repository import BOB

RUN = "def run(job):\n    if job:\n        start(job)\n        finish(job)\n    return {}\n"


@pytest.fixture
def reads(repo, monkeypatch):
    repo.commit(files={"a.py": RUN.format(1), "b.py": "LIMIT = 1\n"})
    repo.commit(files={"a.py": RUN.format(2)}, author=BOB)
    repo.export()
    seen, read = [], History.read
    monkeypatch.setattr(History, "read", lambda *words, **named: seen.append(words) or read(*words, **named))
    return seen


def test_an_edit_reads_no_history(repo, reads, tmp_path):
    repo.write({"a.py": "def first():\n    pass\n\n\n" + RUN.format(3)})
    warm = repo.export()
    assert not reads
    assert warm.path.read_bytes() == repo.export(store=tmp_path / "cold").path.read_bytes()


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": RUN.format(2).replace("run", "go")},
        {"a.py": None, "c.py": RUN.format(2)},
        {"0.py": "X = 1\n"},
        {".mailmap": "Ann <ann@example.test> <bob@example.test>\n"},
        {".gitattributes": "a.py -diff\n"},
    ],
    ids=["renamed function", "moved file", "new file", "mailmap", "attributes"],
)
def test_what_bears_on_history_is_noticed(repo, reads, tmp_path, files):
    repo.write(files)
    warm = repo.export()
    assert len(reads) == 1
    assert warm.path.read_bytes() == repo.export(store=tmp_path / "cold").path.read_bytes()


def test_grafts_are_ignored(repo, reads, tmp_path):
    repo.write({".git/info/grafts": repo.git("rev-parse", "HEAD") + "\n"})
    assert repo.export().path.read_bytes() == repo.export(store=tmp_path / "cold").path.read_bytes()


def test_a_failure_on_the_file_that_a_function_came_from_is_not_kept(repo, monkeypatch, tmp_path):
    others = "".join(f"OLD_{number} = {number}\n" for number in range(30))
    repo.commit(files={"old.py": others + RUN.format(1)})
    repo.commit(files={"old.py": others + RUN.format(2)})
    repo.commit(files={"old.py": None, "new.py": RUN.format(2)})
    moved, analyse = repo.git("rev-parse", "HEAD~:old.py"), ParserPool.analyse

    def failing(pool, jobs, **options):
        is_of_old = isinstance(jobs[0], EditsJob) and any(moved in diff.blobs for diff in jobs[0].diffs)
        return [b""] if is_of_old else analyse(pool, jobs, **options)

    with monkeypatch.context() as patch:
        patch.setattr(ParserPool, "analyse", failing)
        failed = repo.export().path.read_bytes()
    assert failed != repo.export().path.read_bytes() == repo.export(store=tmp_path / "cold").path.read_bytes()


def test_a_long_trend_keeps_the_history_of_all_its_snapshots(repo, reads):
    for number in range(9):
        repo.commit(files={"a.py": RUN.format(number)})
    repo.export(trend=10)
    repo.export(trend=10)
    assert len(reads) == 1
