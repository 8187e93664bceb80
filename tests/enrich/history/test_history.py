"""Change rows, against cases worked by hand and against git's own log."""

from collections import Counter

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import BOB, CYD, day


def figures(answers, node_id, window="lifetime"):
    """Lines changed, commits, authors."""
    return tuple(answers.value(node_id, f"churn_{window}{suffix}") for suffix in ("", "_commits", "_authors"))


def test_churn_agrees_with_numstat(repo):
    for step in range(6):
        repo.commit(files={f"m{n}.py": lines(3 + step * n, f"v{step % (n + 1)}") for n in range(step % 3, 4)})
    expected = Counter()
    for row in filter(None, repo.git("log", "--numstat", "--format=").split("\n")):
        added, deleted, path = row.split("\t")
        expected[path] += int(added) + int(deleted)
    rows = repo.export().files(metrics=["churn_lifetime"])
    assert {path: row["values"]["churn_lifetime"] for path, row in rows.items()} == expected


@pytest.mark.parametrize(("old", "new"), [("a.py", "b.py"), ("lib/a.py", "src/lib/a.py")])
def test_history_follows_a_move_and_a_new_file_at_the_old_path_starts_fresh(repo, old, new):
    for count in (10, 11, 13):
        repo.commit(files={old: lines(count)})
    repo.move(old, new)
    repo.commit(author=BOB)
    repo.commit(files={old: lines(2, "other")}, author=CYD, date=day(10))
    answers = repo.export()
    assert figures(answers, new) == (13, 4, 2)
    assert figures(answers, old) == (2, 1, 1)
    assert (answers.value(new, "file_age_days"), answers.value(old, "file_age_days")) == (10, 0)


def test_an_edit_on_a_branch_belongs_to_the_file_that_main_moved_meanwhile(repo):
    repo.commit(files={"a.py": lines(20)})
    repo.git("branch", "side")
    repo.move("a.py", "b.py")
    repo.commit()
    repo.commit(files={"a.py": lines(2, "other")})
    repo.git("checkout", "--quiet", "side")
    repo.commit(files={"a.py": lines(23)}, author=BOB)
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-commit", "--strategy=ours", "side")
    repo.commit("Merge", files={"b.py": lines(23)})
    answers = repo.export()
    assert figures(answers, "b.py") == (23, 3, 2)
    assert figures(answers, "a.py") == (2, 1, 1)


def test_a_file_that_two_branches_added_has_the_history_of_both(repo):
    repo.commit(files={"base.py": "x = 1\n"})
    repo.git("branch", "side")
    repo.commit("On main", files={"a.py": lines(4)})
    repo.git("checkout", "--quiet", "side")
    repo.commit("Picked", files={"a.py": lines(4)}, author=BOB)
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--quiet", "side", "-m", "Merge")
    repo.commit(files={"a.py": lines(5)})
    assert figures(repo.export(), "a.py") == (9, 3, 2)


def test_a_file_that_was_deleted_and_added_again_starts_fresh(repo):
    repo.commit(files={"a.py": lines(9)})
    repo.commit(files={"a.py": None})
    repo.commit(files={"a.py": lines(2)})
    assert figures(repo.export(), "a.py") == (2, 1, 1)


def test_a_move_that_is_not_committed_keeps_its_history(repo):
    repo.commit(files={"a.py": lines(10), "gone.py": lines(5, "gone")})
    repo.write({"a.py": None, "pkg/b.py": lines(11), "gone.py": None, "new.py": lines(5, "new")})
    answers = repo.export()
    assert figures(answers, "pkg/b.py") == (10, 1, 1)
    assert figures(answers, "new.py") == (0, 0, None)


def test_a_merge_counts_nothing_twice_and_a_file_that_only_it_added_has_no_history(repo):
    repo.commit(files={"a.py": lines(3)})
    repo.git("checkout", "--quiet", "-b", "side")
    repo.commit(files={"a.py": lines(5)}, author=BOB)
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--no-commit", "side")
    repo.commit("Merge", files={"merged.py": lines(2, "merged")}, author=CYD)
    answers = repo.export()
    assert figures(answers, "a.py") == (5, 2, 2)
    authors = answers.metric("merged.py", "churn_lifetime_authors")
    assert (authors["value"], authors["missing"]) == (None, "no-history")


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_mailmap_joins_addresses_even_when_the_commits_are_cached(repo, saved):
    repo.commit(files={"a.py": lines(1)})
    repo.commit(files={"a.py": lines(2)}, author="Annie <annie@work.test>")
    repo.commit(files={"a.py": lines(3)}, author="Ann <ANN@example.test>")
    repo.commit(files={"a.py": lines(4)}, author=BOB)
    assert repo.export().value("a.py", "churn_30d_authors") == 3
    repo.commit(files={".mailmap": saved("Ann <ann@example.test> <annie@work.test>\n")})
    assert repo.export().value("a.py", "churn_30d_authors") == 2


@pytest.mark.parametrize("listed", ["# Formatting\n{}\n", "\ufeff{}  # why\r\n"])
def test_ignored_revisions_add_no_churn_but_their_moves_are_followed(repo, listed):
    repo.commit(files={"a.py": lines(20)})
    repo.move("a.py", "b.py")
    formatting = repo.commit(files={"b.py": lines(22)}, author=BOB)
    assert figures(repo.export(), "b.py") == (22, 2, 2)
    repo.commit(files={".git-blame-ignore-revs": listed.format(formatting.upper())})
    answers = repo.export()
    assert figures(answers, "b.py") == (20, 1, 1)
    assert [note["code"] for note in answers.completeness()["history"]["notes"]] == ["ignored_commits"]


def test_bots_count_as_authors_and_own_nothing(repo):
    repo.commit(files={"a.py": lines(2)})
    repo.commit(files={"a.py": lines(50), "b.py": lines(9, "b")}, author="helper[bot] <1+helper[bot]@example.test>")
    answers = repo.export()
    assert figures(answers, "a.py") == (50, 2, 2)
    assert answers.value("a.py", "top_author_share_30d") == 1
    assert answers.value("b.py", "bus_factor_30d") is None


def test_binary_files_and_empty_subjects_count_as_commits_with_no_lines(repo):
    repo.commit("", files={"logo.png": b"\x89PNG\0\n1\n", "data.txt": lines(5)})
    repo.commit("", files={"logo.png": b"\x89PNG\0\n2\n"})
    assert figures(repo.export(), "logo.png") == (0, 2, 1)
    repo.commit(files={".gitattributes": "data.txt binary\n"})
    assert figures(repo.export(), "data.txt") == (0, 1, 1)
    assert figures(repo.export(rev="HEAD~1", store=repo.path.parent / "cold"), "data.txt") == (5, 1, 1)


def test_a_commit_dated_in_the_future_counts_and_gives_no_negative_age(repo):
    repo.commit(files={"a.py": function("f", 1)}, date="2090-01-01T00:00:00Z")
    repo.commit(files={"b.py": lines(1)}, date=day(0))
    repo.commit(files={"b.py": lines(2)}, date=day(4))
    answers = repo.export()
    assert figures(answers, "a.py", "30d") == (4, 1, 1)
    assert answers.value("a.py", "file_age_days") == 4


def test_a_shallow_clone_is_marked_and_deepening_it_gives_the_full_result(repo, tmp_path):
    for count in (10, 12, 15):
        repo.commit(files={"a.py": lines(count)})
    clone = repo.clone(tmp_path / "shallow", "--depth=2")
    answers = clone.export()
    assert figures(answers, "a.py") == (3, 1, 1)
    assert "fetch-depth: 0" in answers.warnings[0]
    assert answers.value("a.py", "file_age_days") is None
    history = answers.completeness()["history"]
    assert (history["state"], history["reasons"][0]["code"]) == ("incomplete", "shallow_history")
    clone.git("fetch", "--quiet", "--unshallow")
    assert clone.export().path.read_bytes() == repo.export().path.read_bytes()


def test_a_clone_of_depth_one_has_no_churn(repo, tmp_path):
    repo.commit(files={"a.py": function("f", 2)})
    repo.commit(files={"a.py": function("f", 3)})
    answers = repo.clone(tmp_path / "shallow", "--depth=1").export()
    assert figures(answers, "a.py") == (0, 0, None)
    assert answers("hotspots.list")["rows"] == []


def test_lines_are_counted_for_a_year_and_a_thousand_commits_unless_all_are_asked_for(repo):
    # One commit a day, each adding one line.
    repo.import_commits({"a.py": lines(number + 1)} for number in range(1100))
    recent = repo.export()
    assert figures(recent, "a.py") == (1000, 1100, 1)
    assert "--history all" in recent.warnings[0]
    assert figures(recent, "a.py", "365d") == (366, 366, 1)
    assert recent.warnings == []
    everything = repo.export(history="all")
    assert figures(everything, "a.py") == (1100, 1100, 1)
    assert everything.warnings == []
    assert figures(repo.export(history="1050d"), "a.py") == (1051, 1100, 1)
    assert repo.export().path.read_bytes() == recent.path.read_bytes()
