"""Calls are solved in another process, and the solution is cached."""

import json
import sqlite3
from contextlib import closing

import pytest

from coresample.resolve.workers.calls_job import CallsJob
from coresample.resolve.workers.pool import ParserPool

JOBS = "def first():\n    pass\n\n\ndef second():\n    pass\n"
MAIN = "import jobs\n\n\ndef main():\n    jobs.first()\n"
PAGE = "import { draw } from '@ui';\n\nexport function page() {\n  draw();\n}\n"
DRAW = "export function draw() {}\n"


def tsconfig(target):
    return json.dumps({"compilerOptions": {"paths": {"@ui": [target]}}})


@pytest.fixture
def solved(repo, monkeypatch):
    """One entry for each time that another process was asked to solve a language."""
    files = {"jobs.py": JOBS, "main.py": MAIN, "page.ts": PAGE, "old.ts": DRAW, "new.ts": DRAW}
    repo.commit(files={**files, "tsconfig.json": tsconfig("./old.ts")})
    asked, analyse = [], ParserPool.analyse

    def noted(pool, jobs, **options):
        asked.extend(job for job in jobs if isinstance(job, CallsJob))
        return analyse(pool, jobs, **options)

    monkeypatch.setattr(ParserPool, "analyse", noted)
    return asked


def calls_in(answers, caller):
    return [(row["line"], row["node"]["id"]) for row in answers("calls.callees", id=caller)["rows"]]


def test_an_edit_that_only_moves_lines_keeps_the_solution(repo, solved, tmp_path):
    assert calls_in(repo.export(), "main.py#main") == [(5, "jobs.py#first")]
    repo.write({"main.py": f'"""Runs the jobs."""\n\n{MAIN}'})
    warm = repo.export()
    assert calls_in(warm, "main.py#main") == [(7, "jobs.py#first")]
    assert len(solved) == 2
    assert repo.export(store=tmp_path / "cold").path.read_bytes() == warm.path.read_bytes()


def test_a_changed_call_or_config_is_solved_again(repo, solved):
    assert calls_in(repo.export(), "page.ts#page") == [(4, "old.ts#draw")]
    repo.write({"tsconfig.json": tsconfig("./new.ts")})
    assert calls_in(repo.export(), "page.ts#page") == [(4, "new.ts#draw")]
    repo.write({"main.py": MAIN.replace("first", "second")})
    assert calls_in(repo.export(), "main.py#main") == [(5, "jobs.py#second")]


def test_an_edit_solves_only_its_own_language_again(repo, solved):
    repo.export()
    solved.clear()
    repo.write({"page.ts": PAGE.replace("draw();", "page();")})
    warm = repo.export()
    assert calls_in(warm, "page.ts#page") == [(4, "page.ts#page")]
    assert calls_in(warm, "main.py#main") == [(5, "jobs.py#first")]
    assert [{path for path, flow in job.files.items() if flow} for job in solved] == [
        {b"page.ts", b"old.ts", b"new.ts"}
    ]


def test_only_the_last_few_solutions_are_kept(repo, solved, tmp_path, monkeypatch):
    monkeypatch.setattr("coresample.store.cache.SPARE_BYTES", 0)
    for number in range(6):
        repo.write({"main.py": MAIN + "    jobs.second()\n" * number})
        repo.export(store=tmp_path / "store")
    with closing(sqlite3.connect(tmp_path / "store/cache.sqlite")) as cache:
        assert cache.execute("SELECT count(*) FROM results WHERE key LIKE 'calls/%'").fetchone() == (6,)
    assert len(solved) == 7


def test_a_config_that_is_saved_during_the_run_leaves_no_stale_solution(repo, solved, monkeypatch):
    listed, analyse = tsconfig("./new.ts"), ParserPool.analyse
    repo.write({"tsconfig.json": listed})

    def after_a_save(pool, jobs, **options):
        repo.write({"tsconfig.json": tsconfig("./old.ts")} if isinstance(jobs[0], CallsJob) else {})
        return analyse(pool, jobs, **options)

    with monkeypatch.context() as patch:
        patch.setattr(ParserPool, "analyse", after_a_save)
        assert calls_in(repo.export(), "page.ts#page") == [(4, "old.ts#draw")]
    repo.write({"tsconfig.json": listed})
    assert calls_in(repo.export(), "page.ts#page") == [(4, "new.ts#draw")]


def test_a_trend_keeps_the_solutions_of_all_its_snapshots(repo, solved):
    for number in range(1, 5):
        repo.commit(files={"main.py": MAIN + "    jobs.second()\n" * number})
    repo.export(trend=4)
    repo.export(trend=4)
    assert len(solved) == 6
