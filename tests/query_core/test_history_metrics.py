"""Tests windows, churn, recency and authorship. The last commit is on day 200."""

import pytest

from tests.helpers.code import lines
from tests.helpers.repository import ANN, BOB, CYD, day, export_of
from tests.query_core.helpers import failed, repository


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    repo = repository(tmp_path_factory)
    for number, author, files in [
        (0, ANN, {"src/old.py": lines(40), "src/quiet.py": lines(7), "even.py": lines(1)}),
        (150, BOB, {"src/old.py": lines(50)}),
        (180, ANN, {"src/old.py": lines(46), "even.py": lines(4)}),
        (185.5, BOB, {"src/old.py": lines(49), "src/young.py": lines(15), "even.py": lines(6)}),
        (195, CYD, {"src/old.py": lines(52), "src/young.py": lines(16), "even.py": lines(7)}),
        (200, ANN, {"tests/test_new.py": lines(100)}),
    ]:
        repo.commit("Change", files, author=author, date=day(number))
    return repo


@pytest.fixture(scope="module")
def answers(history):
    return history.export()


def figures(answers, node, window):
    names = ["churn_{}", "churn_{}_commits", "churn_{}_authors", "bus_factor_{}", "top_author_share_{}"]
    return tuple(answers.value(node, name.format(window)) for name in names)


@pytest.mark.parametrize(
    ("node", "window", "expected"),
    [
        ("src/old.py", "lifetime", (60, 5, 3, 1, 0.733)),  # Ann 44, Bob 13, Cyd 3
        ("src/old.py", "90d", (20, 4, 3, 1, 0.65)),  # Ann 4, Bob 13, Cyd 3
        ("src/old.py", "30d", (10, 3, 3, 2, 0.4)),  # Ann 4, Bob 3, Cyd 3
        ("src/old.py", "7d", (3, 1, 1, 1, 1)),
        ("even.py", "30d", (6, 3, 3, 1, 0.5)),  # exactly half is enough
        ("src/young.py", "30d", (16, 2, 2, 1, 0.938)),  # 0.9375
        ("src/quiet.py", "30d", (0, 0, 0, None, None)),
    ],
)
def test_a_window_ends_at_the_commit_and_may_have_any_length(answers, node, window, expected):
    assert figures(answers, node, window) == expected


def test_a_folder_counts_each_commit_and_author_once(answers):
    assert figures(answers, "src/", "30d") == (26, 3, 3, 1, 0.692)  # Ann 4, Bob 18, Cyd 4


def test_an_excluded_role_leaves_a_folders_commits_and_authors(answers):
    metrics = ["churn_30d_commits", "top_author_share_30d"]
    rows = [answers("hierarchy.get", metrics=metrics, exclude_roles=roles)["nodes"][0] for roles in ([], ["test"])]
    assert [list(row["values"].values()) for row in rows] == [[4, 0.811], [3, 0.625]]  # 107 / 132, and 20 / 32


@pytest.mark.parametrize(
    ("file", "window", "recency"),
    [
        ("src/young.py", "30d", 0.483),
        ("src/young.py", "232d", 0.063),  # 14.5 / 232 = 0.0625
        ("src/young.py", "lifetime", 1),
        ("src/old.py", "30d", 1),
        ("src/old.py", "365d", 0.548),
        ("tests/test_new.py", "30d", 0),
        ("src/quiet.py", "30d", None),
    ],
)
def test_recency_is_the_age_as_a_share_of_the_window_for_files_that_churned(answers, file, window, recency):
    assert answers.value(file, f"recency_{window}") == recency


def test_age_rounds_half_up_and_a_folder_takes_the_oldest(answers):
    assert [answers.value(node, "file_age_days") for node in ("src/young.py", "src/")] == [15, 200]


@pytest.mark.parametrize("window", ["0d", "030d", "30", "d", "-1d", "1.5d", "30D", "30d\n", "all", "", 30])
def test_a_malformed_window_is_invalid(answers, window):
    assert failed(answers, "hotspots.list", window=window) == (65, "invalid_input")


def test_a_window_longer_than_a_complete_history_gets_all_of_it_without_a_warning(answers):
    assert answers.value("src/old.py", "churn_99999d") == 60
    assert answers.warnings == []


def test_a_window_past_the_history_that_was_read_gets_what_there_is_and_a_warning(history, tmp_path):
    shallow = history.clone(tmp_path / "shallow", "--depth", "4").export()
    assert (shallow.value("src/old.py", "churn_16d"), shallow.warnings) == (6, [])
    assert shallow.value("src/old.py", "churn_90d") == 6
    assert day(180)[:10] in shallow.warnings[0]
    assert shallow.value("src/old.py", "recency_90d") == 1  # its age is unknown
    for command, args in [
        ("hierarchy.get", {"metrics": ["churn_90d"]}),
        ("hotspots.list", {"window": "90d"}),
        ("overview.get", {"window": "lifetime"}),
        ("node.get", {"id": "even.py", "metrics": ["loc"], "lenses": ["coupling"], "window": "90d"}),
    ]:
        shallow(command, **args)
        assert day(180)[:10] in shallow.warnings[0]


def test_a_working_tree_ends_its_windows_at_head_and_an_untracked_file_has_no_history(history, tmp_path):
    clone = history.clone(tmp_path / "clone")
    clone.write({"untracked.py": lines(3)})
    dirty = export_of(clone.path)
    assert dirty.value("src/old.py", "churn_30d") == 10
    assert dirty.metric("untracked.py", "bus_factor_30d")["missing"] == "no-history"
    assert dirty.metric("src/quiet.py", "bus_factor_30d")["missing"] == "not-measured"


def test_without_git_there_are_no_history_metrics(shop_without_git):
    for name in ("churn_30d", "churn_7d_commits", "file_age_days", "bus_factor_lifetime"):
        assert shop_without_git.metric("app/pay.py", name)["missing"] == "not-in-snapshot"
