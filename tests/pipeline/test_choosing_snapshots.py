"""`--base` and `--trend`."""

import pytest

import coresample
from tests.helpers.code import function
from tests.helpers.repository import day


def commits(answers):
    return [(row["ref"], row["commit"]) for row in reversed(answers("snapshot.list")["snapshots"])]


def test_the_base_is_the_merge_base_and_nothing_is_checked_out(repo):
    fork = repo.commit(files={"a.py": function("f", 3)})
    repo.commit(files={"only_on_main.py": function("g", 30)})
    repo.git("checkout", "-q", "-b", "topic", fork)
    tip = repo.commit(files={"b.py": function("h", 30)})
    reflog = repo.git("reflog")
    answers = repo.export(base="main")
    assert commits(answers) == [("base", fork), ("head", tip)]
    assert [(row["node"]["id"], row["status"]) for row in answers.findings(baseline="base")] == [("b.py#h", "new")]
    assert (repo.git("reflog"), repo.git("status", "--porcelain")) == (reflog, "")


def test_a_base_that_the_clone_lacks_says_how_to_fetch_it(repo, tmp_path):
    first = repo.commit(files={"a.py": "A = 1\n"})
    repo.commit(files={"a.py": "A = 2\n"})
    shallow = repo.clone(tmp_path / "shallow", "--depth=1")
    for base in (first, "HEAD~1", "origin/release"):
        with pytest.raises(coresample.Error, match=r"git fetch --unshallow.*fetch-depth: 0") as failure:
            shallow.export(base=base)
        assert failure.value.code == 69


def test_a_trend_is_spread_evenly_over_the_last_year(repo):
    made = {number: repo.commit(files={"a.txt": str(number)}, date=day(number)) for number in range(0, 801, 50)}
    # A year before day 800 is day 435, and the steps are 91 days.
    assert commits(repo.export(trend=4)) == [*(("trend", made[n]) for n in (400, 500, 600, 700)), ("head", made[800])]


def test_a_young_repository_gives_the_snapshots_that_it_has(repo):
    made = [repo.commit(files={"a.txt": str(number)}) for number in range(3)]
    assert [commit for _, commit in commits(repo.export(trend=10))] == made
