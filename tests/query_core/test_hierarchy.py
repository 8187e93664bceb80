import pytest

from tests.helpers.code import function
from tests.query_core.helpers import failed, ids, pick, repository


def test_rows_are_breadth_first_with_folders_before_files(shop):
    answer = shop("hierarchy.get")
    assert [(*pick(row, "id", "parentId", "depth", "childCount"), row["values"]) for row in answer["nodes"]] == [
        ("", None, 0, 3, {"loc": 76}),
        ("app/", "", 1, 3, {"loc": 52}),
        ("tests/", "", 1, 1, {"loc": 22}),
        ("README.md", "", 1, 0, {"loc": 2}),
        ("app/util/", "app/", 2, 2, {"loc": 18}),
        ("app/cart.py", "app/", 2, 1, {"loc": 14}),
        ("app/pay.py", "app/", 2, 1, {"loc": 20}),
        ("tests/test_cart.py", "tests/", 2, 1, {"loc": 22}),
    ]
    assert answer["truncated"] is False
    assert not {"baselineSnapshotId", "comparable"} & set(answer)
    assert not any({"missing", "deltas"} & set(row) for row in answer["nodes"])


def test_the_root_has_depth_zero_and_its_real_parent_and_symbols_follow_their_lines(shop):
    rows = shop("hierarchy.get", root="app/cart.py", depth=8, include_symbols=True)["nodes"]
    assert [pick(row, "name", "parentId", "depth") for row in rows] == [
        ("cart.py", "app/", 0),
        ("Cart", "app/cart.py", 1),
        ("Cart.total", "app/cart.py#Cart", 2),
        ("Cart._clear", "app/cart.py#Cart", 2),
        ("Cart.total.price", "app/cart.py#Cart.total", 3),
    ]


def test_files_show_their_role(shop):
    files = shop.files()
    assert (files["app/pay.py"]["role"], files["tests/test_cart.py"]["role"]) == ("source", "test")


@pytest.mark.parametrize("root", ["app", "nowhere/", "app/cart.py#Nothing", "python:os"])
def test_a_root_outside_the_tree_is_not_found(shop, root):
    assert failed(shop, "hierarchy.get", root=root) == (66, "not_found")


@pytest.mark.parametrize(
    ("node", "metric", "value", "missing"),
    [
        ("app/cart.py", "coverage_pct", None, "not-in-snapshot"),
        ("app/cart.py", "cognitive_max", 5, None),
        ("README.md", "function_count", 0, None),
        ("README.md", "cognitive_max", None, "not-measured"),
        ("app/cart.py#Cart", "symbol_cognitive", None, "not-measured"),
        ("app/cart.py#Cart", "loc", None, "not-applicable"),
        ("app/", "fan_in", None, "no-rollup"),
        ("app/", "utilization", None, "no-rollup"),
        ("app/", "recency_30d", None, "no-rollup"),
        ("app/", "function_count", 7, None),
        ("app/", "cognitive_sum", 5 + 7 + 1 + 3 + 2, None),
        ("app/", "cognitive_max", 7, None),
        ("", "cognitive_max", 9, None),
        ("app/util/", "symbol_loc", 8, None),
        ("app/cart.py", "symbol_cognitive", 5, None),
        ("README.md", "symbol_cognitive", None, "not-measured"),
    ],
)
def test_a_value_is_stored_or_rolled_up_or_missing_for_a_reason(shop, node, metric, value, missing):
    row = shop("hierarchy.get", root=node, metrics=[metric])["nodes"][0]
    assert (row["values"], row.get("missing")) == ({metric: value}, missing and {metric: missing})
    assert (shop.value(node, metric), shop.metric(node, metric).get("missing")) == (value, missing)


def test_excluded_roles_leave_rows_and_rollups_and_an_emptied_folder_vanishes(shop):
    metrics = ["loc", "cognitive_max", "symbol_loc", "churn_30d"]
    rows = shop("hierarchy.get", depth=8, include_symbols=True, metrics=metrics, exclude_roles=["test"])["nodes"]
    assert [node for node in ids(rows) if node.startswith("tests/")] == []
    assert pick(rows[0]["values"], *metrics) == (54, 7, 16, 54 + 4)
    assert rows[0]["childCount"] == 2
    assert failed(shop, "hierarchy.get", root="tests/", exclude_roles=["test"]) == (66, "not_found")


def test_names_that_sort_around_a_slash_stay_out_of_each_others_folders(tmp_path_factory):
    paths = ["a-b/x.py", "a.py", "a/b.py", "a/b/c.py", "a/b0.py", "a0/x.py"]
    answers = repository(tmp_path_factory, {path: "x = 1\n" * 2**n for n, path in enumerate(paths)}).export()
    rows = answers("hierarchy.get", depth=1)["nodes"]
    assert [(row["id"], row["values"]["loc"]) for row in rows] == [
        ("", 63),
        ("a-b/", 1),
        ("a/", 4 + 8 + 16),
        ("a0/", 32),
        ("a.py", 2),
    ]


def test_rows_are_capped_at_five_thousand(tmp_path_factory):
    answers = repository(tmp_path_factory, {"a.py": "".join(function(f"f{n}", 0) for n in range(4999))}).export()
    exactly = answers("hierarchy.get", root="a.py", include_symbols=True)
    one_more = answers("hierarchy.get", include_symbols=True)
    assert (len(exactly["nodes"]), exactly["truncated"]) == (5000, False)
    assert (len(one_more["nodes"]), one_more["truncated"]) == (5000, True)
    assert one_more["nodes"][1]["childCount"] == 4999
