import pytest

from tests.query_core.helpers import failed, ids, pick, with_older_baseline

NO_FINDINGS = {"new": 0, "worsened": 0, "improved": 0, "resolved": 0}


@pytest.mark.parametrize(
    ("written", "root", "status", "path"),
    [
        ("./src//worse.py", None, "indexed", "src/worse.py"),
        ("nowhere/../src/./worse.py", None, "indexed", "src/worse.py"),
        ("/home/ann/shop/src/worse.py", "/home/ann/shop", "indexed", "src/worse.py"),
        ("/home/ann/x/../shop/src/worse.py", "/home/ann/shop/", "indexed", "src/worse.py"),
        ("/src/worse.py", "/", "indexed", "src/worse.py"),
        ("src/", None, "not-indexed", "src"),
        ("src/none.py", None, "not-indexed", "src/none.py"),
        ("src/worse.py#f", None, "not-indexed", "src/worse.py#f"),
        ("", None, "not-indexed", ""),
        ("src/../../src/worse.py", None, "outside-repo", None),
        ("/src/worse.py", None, "outside-repo", None),
        ("/home/ann/shop2/src/worse.py", "/home/ann/shop", "outside-repo", None),
        ("/home/ann/shop/../worse.py", "/home/ann/shop", "outside-repo", None),
    ],
)
def test_a_path_is_normalized_as_text_and_is_never_an_error(changed, written, root, status, path):
    (row,) = changed("paths.impact", paths=[written], **({"root": root} if root else {}))["rows"]
    assert (row["input"], row["status"], row.get("path")) == (written, status, path)


def test_each_distinct_path_has_one_row_in_the_order_first_seen(changed):
    rows = changed("paths.impact", paths=["./src/same.py", "a", "src/same.py", "src/calm.py", "./a"])["rows"]
    assert [row["input"] for row in rows] == ["./src/same.py", "a", "src/calm.py"]


@pytest.mark.parametrize("args", [{}, {"paths": "a"}, {"paths": ["a"] * 501}, {"paths": [], "root": "relative"}])
def test_paths_are_a_required_list_of_at_most_five_hundred_and_a_root_is_absolute(changed, args):
    assert failed(changed, "paths.impact", **args) == (65, "invalid_input")


def test_no_paths_give_an_empty_rollup(changed):
    rollup = changed("paths.impact", paths=[])["rollup"]
    assert pick(rollup, "indexed", "score", "openFindings", "maxComplexity", "topRank") == (0, 0, 0, None, None)


def test_a_row_has_the_files_hotspot_and_open_findings_and_the_rollup_totals_them(changed):
    answer = changed("paths.impact", paths=["src/same.py", "src/added.py", "notes.txt", "src", "../x"])
    same, added, notes = answer["rows"][:3]
    assert [pick(row, "complexity", "hotspot") for row in (same, added, notes)] == [
        (7, {"score": 70, "rank": 2}),
        (11, {"score": 44, "rank": 4}),
        (None, {"score": 0, "rank": None}),
    ]
    assert ids(same["findings"]) == ["knotty|src/same.py#f", "ban|src/same.py|python:os"]
    assert "delta" not in same
    assert "status" not in same["findings"][0]
    assert answer["ranked"] == 8
    assert answer["rollup"] == {
        "indexed": 3,
        "notIndexed": 1,
        "outsideRepo": 1,
        "score": 114,
        "maxComplexity": 11,
        "topRank": 2,
        "openFindings": 3,
    }


def test_complexity_needs_no_churn_and_a_score_of_zero_has_no_rank(hot):
    rows = hot("paths.impact", paths=["src/cold.py", "src/born.py"])["rows"]
    assert [(row["complexity"], row["hotspot"]["rank"]) for row in rows] == [(40, None), (1, None)]


@pytest.mark.parametrize(
    ("file", "numbers", "status", "open_statuses"),
    [
        ("worse", (True, 60, 84, 6, 3), "worsened", ["worsened"]),
        ("fixed", (True, 0, 30, 8, -5), "resolved", []),
        ("added", (False, None, None, None, None), "new", ["new"]),
    ],
)
def test_a_delta_holds_differences_and_counts_of_findings(changed, file, numbers, status, open_statuses):
    (row,) = changed("paths.impact", paths=[f"src/{file}.py"], baseline="base")["rows"]
    assert pick(row["delta"], "inBaseline", "scoreBefore", "score", "complexityBefore", "complexity") == numbers
    assert row["delta"]["findings"] == NO_FINDINGS | {status: 1}
    assert [finding["status"] for finding in row["findings"]] == open_statuses


def test_in_the_rollup_a_new_file_counts_from_zero_and_a_deleted_one_adds_its_resolved_findings(changed):
    paths = ["src/worse.py", "src/added.py", "src/gone.py", "src/better.py"]
    assert changed("paths.impact", paths=paths, baseline="base")["rollup"]["delta"] == {
        "score": 84 + 44 + 28,
        "findings": {"new": 1, "worsened": 1, "improved": 1, "resolved": 1},
    }


def test_both_deltas_are_null_when_not_comparable(changed):
    answer = with_older_baseline(changed)("paths.impact", paths=["src/worse.py"], baseline="base")
    assert (answer["rows"][0]["delta"], answer["rollup"]["delta"]) == (None, None)
