"""A commit's history is cached as a whole, and a warm export still gives the bytes of a cold one."""

import pytest

from exporter.history.rows import History
from tests.support.repository import BOB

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
