"""The cache is bounded, and drops what was used least recently."""

import sqlite3
from contextlib import closing

from coresample.store.cache import SPARE_BYTES, SPARE_RESULTS, Cache

TENTH = bytes(SPARE_BYTES // 10 - 100)


def run(folder, *, reads=(), adds=(), value=TENTH):
    cache = Cache(folder)
    found = cache.get(reads)
    cache.put(dict.fromkeys(adds, value))
    cache.evict()
    return set(found)


def held(folder):
    with closing(sqlite3.connect(folder / "cache.sqlite")) as database:
        return {key for (key,) in database.execute("SELECT key FROM results")}


def keys(*numbers, kind="facts"):
    return {f"{kind}/v/{number}" for number in numbers}


def test_the_least_recently_used_go_first(tmp_path):
    for number in range(11):
        run(tmp_path, adds=keys(number))
    run(tmp_path, reads=keys(0, 2))
    run(tmp_path, adds=keys(11))
    run(tmp_path, adds=keys(12))
    assert held(tmp_path) == keys(0, 2, *range(4, 13))


def test_what_a_run_uses_stays_and_as_much_again(tmp_path):
    first, second, third = (keys(*range(start, start + 30)) for start in (100, 200, 300))
    for branch in (first, second, third):
        run(tmp_path, adds=branch)
    assert held(tmp_path) == second | third


def test_a_few_results_stay_however_large(tmp_path):
    for number in range(7):
        run(tmp_path, adds=keys(number), value=bytes(SPARE_BYTES))
    assert held(tmp_path) == keys(*range(6 - SPARE_RESULTS, 7))


def test_edits_do_not_push_out_another_kind_or_grow_the_file(tmp_path):
    commits, sizes = keys(*range(20), kind="lines"), []
    run(tmp_path, adds=commits)
    for number in range(40):
        run(tmp_path, adds=keys(number))
        sizes.append((tmp_path / "cache.sqlite").stat().st_size)
    assert held(tmp_path) == commits | keys(*range(29, 40))
    assert sizes[-1] < sizes[15] + len(TENTH)


def test_what_an_unfinished_run_added_stays_for_now(tmp_path):
    Cache(tmp_path).put(dict.fromkeys(keys(*range(30)), TENTH))
    run(tmp_path, adds=keys(30))
    assert held(tmp_path) == keys(*range(31))
    run(tmp_path, adds=keys(31))
    assert held(tmp_path) - keys(*range(31)) == keys(31)
    assert len(held(tmp_path)) == 11


def test_a_cache_of_the_first_format_is_replaced(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cache.sqlite")) as database:
        database.executescript("CREATE TABLE results (key TEXT PRIMARY KEY, checksum, value); PRAGMA user_version = 1")
    run(tmp_path, adds=keys(1))
    assert run(tmp_path, reads=keys(1)) == keys(1)


def test_exports_drop_old_edits_and_keep_the_files_that_they_read(repo, tmp_path, monkeypatch):
    monkeypatch.setattr("coresample.store.cache.SPARE_BYTES", 0)
    monkeypatch.setattr("coresample.store.cache.SPARE_RESULTS", 0)
    repo.commit(files={"kept.py": "kept = 1\n", "edited.py": "value = 0\n"})
    for number in range(1, 8):
        repo.write({"edited.py": f"value = {number}\n"})
        repo.export(store=tmp_path / "store")
    facts = {key.rpartition("/")[2] for key in held(tmp_path / "store") if key.startswith("facts/")}
    assert repo.git("rev-parse", "HEAD:kept.py") in facts
    assert len(facts) <= 6
