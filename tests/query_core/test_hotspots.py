import pytest

from tests.query_core.helpers import by_node, failed, node_ids, pick

FACTORS = ("churn", "complexity", "recency", "score")


def test_a_files_score_is_churn_by_complexity_by_recency_rounded_half_up(hot):
    answer = hot("hotspots.list")
    assert [(row["node"]["id"], *pick(row, *FACTORS)) for row in answer["rows"]] == [
        ("src/hot.py", 100, 35, 1, 3500),
        ("src/tie.py", 40, 5, 1, 200),
        ("tests/test_hot.py", 50, 4, 1, 200),
        ("src/young.py", 5, 1, 0.5, 3),
        ("src/born.py", 4, 1, 0, 0),
    ]
    assert answer["total"] == 5
    assert {key for row in answer["rows"] for key in row} == {"node", *FACTORS}


def test_a_longer_window_takes_in_older_changes(hot):
    assert by_node(hot("hotspots.list", window="lifetime")["rows"], "score")["src/cold.py"] == 82 * 40
    assert by_node(hot("hotspots.list", window="200d")["rows"], "score")["src/cold.py"] == 82 * 40 * 0.5


@pytest.mark.parametrize(
    ("args", "names", "total"),
    [
        ({"cutoff": 200}, "hot tie test_hot", 3),
        ({"cutoff": 200.5}, "hot", 1),
        ({"cutoff": 200, "offset": 1, "limit": 1}, "tie", 3),
        ({"limit": 0}, "", 5),
        ({"exclude_roles": ["test"]}, "hot tie young born", 4),
        ({"scope": "tests/"}, "test_hot", 1),
        ({"scope": "src/tie.py"}, "tie", 1),
    ],
)
def test_cutoff_roles_and_scope_apply_before_paging(hot, args, names, total):
    answer = hot("hotspots.list", **args)
    assert ([row["node"]["name"] for row in answer["rows"]], answer["total"]) == (
        [f"{name}.py" for name in names.split()],
        total,
    )


def test_an_unknown_scope_is_not_found(hot):
    assert failed(hot, "hotspots.list", scope="src") == (66, "not_found")


def test_blast_radius_is_uses_by_complexity_by_the_files_churn(hot):
    rows = hot("hotspots.list", grain="symbol")["rows"]
    assert [(row["node"]["id"], *pick(row, "utilization", *FACTORS)) for row in rows] == [
        ("src/hot.py#hot", 2, 100, 35, 1, 7000),
        ("src/hot.py#Bare", 1, 100, 35, 1, 3500),  # a class takes its file's complexity
        ("src/hot.py#mild", 3, 100, 2, 1, 600),
    ]


def test_without_git_there_are_no_hotspots_and_a_warning_says_why(shop_without_git):
    assert node_ids(shop_without_git("hotspots.list")["rows"]) == []
    assert "history" in shop_without_git.warnings[0]
