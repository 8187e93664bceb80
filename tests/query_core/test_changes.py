import pytest

from tests.query_core.helpers import entries, failed, ids, node_ids, pick, with_older_baseline


@pytest.fixture(scope="module")
def answer(changed):
    return changed("changes.get", baseline="base", cutoff=30)


def moves(rows):
    return [(row["node"]["name"], *pick(row, "before", "after", "delta")) for row in rows]


def test_a_baseline_is_required(changed):
    assert failed(changed, "changes.get") == failed(changed, "changes.get", baseline=None) == (65, "invalid_input")


def test_a_file_crosses_the_cutoff_from_below_it_to_at_least_it(changed, answer):
    assert moves(answer["files"]["crossedCutoff"]) == [("broken.py", 0, 60, 60), ("fixed.py", 0, 30, 30)]
    for cutoff, crossed in [(60, ["src/broken.py"]), (61, ["src/worse.py"]), (3000, [])]:
        assert node_ids(changed("changes.get", baseline="base", cutoff=cutoff)["files"]["crossedCutoff"]) == crossed


def test_a_regression_is_a_rising_file_with_an_open_finding(answer):
    assert moves(answer["regressions"]) == [
        ("worse.py", 60, 144, 84),
        ("broken.py", 0, 60, 60),
        ("better.py", 0, 28, 28),
        ("slightly.py", 0, 14, 14),
    ]
    assert answer["regressions"][0]["findings"] == ["knotty|src/worse.py#f"]


def test_added_files_are_listed_by_score_without_generated_ones(answer):
    assert [(row["node"]["id"], row["score"]) for row in answer["files"]["added"]] == [
        ("src/added.py", 44),
        ("notes.txt", 0),
    ]


def test_findings_are_bucketed_by_status_with_the_largest_move_first(answer):
    findings = answer["findings"]
    assert ids(findings["new"]) == ["knotty|src/added.py#fresh", "knotty|src/broken.py#f"]
    assert ids(findings["resolved"]) == ["knotty|src/gone.py#gone", "knotty|src/fixed.py#f"]
    assert [
        (row["finding"]["node"]["path"], row["before"], row["delta"])
        for row in findings["worsened"] + findings["improved"]
    ] == [("src/worse.py", 6, 3), ("src/slightly.py", 6, 1), ("src/better.py", 9, -2)]
    assert "status" not in dict(entries(findings))


def test_only_pairs_that_were_not_coupled_before_are_added(answer):
    (pair,) = answer["coupling"]["added"]
    assert (pair["a"]["id"], pair["b"]["id"], pair["count"]) == ("src/broken.py", "src/calm.py", 2)
    assert answer["coupling"]["measured"] is True


COUNTS = {
    "crossedCutoff": 2,
    "newFiles": 2,
    "newFindings": 2,
    "worsened": 2,
    "improved": 1,
    "resolved": 2,
    "newCoupling": 1,
    "regressions": 4,
}


def lists(answer):
    files = pick(answer["files"], "crossedCutoff", "added")
    findings = pick(answer["findings"], "new", "worsened", "improved", "resolved")
    return [*files, *findings, answer["coupling"]["added"], answer["regressions"]]


@pytest.mark.parametrize("limit", [0, 1])
def test_the_limit_cuts_each_list_and_no_count(changed, answer, limit):
    cut = changed("changes.get", baseline="base", cutoff=30, limit=limit)
    assert lists(cut) == [rows[:limit] for rows in lists(answer)]
    assert {name: cut["counts"][name] for name in COUNTS} == COUNTS


def test_snapshots_that_are_not_comparable_show_no_change(changed):
    apart = with_older_baseline(changed)("changes.get", baseline="base", cutoff=30)
    assert lists(apart) == [[]] * 8
    assert set(apart["counts"].values()) == {0}
