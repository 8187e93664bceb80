import pytest

from tests.helpers.code import lines
from tests.query_core.helpers import failed, ids, pick, repository

STANDING = ("value", "percentile", "siblingMedian", "siblingRank", "siblingCount")


def test_a_symbol_has_its_description_ancestors_and_child_counts(shop):
    answer = shop("node.get", id="app/cart.py#Cart.total")
    assert pick(answer["node"], "language", "role", "exported", "purpose") == (
        "python",
        "source",
        True,
        "Adds the items up.",
    )
    assert "total(self, items)" in answer["node"]["signature"]
    assert ids(answer["ancestors"]) == ["", "app/", "app/cart.py", "app/cart.py#Cart"]
    assert answer["childCounts"] == {"symbol": 1}
    assert "lenses" not in answer
    assert shop("node.get", id="app/cart.py#Cart._clear")["node"]["exported"] is False


def test_the_repository_has_no_ancestors_and_counts_direct_children_only(shop):
    assert pick(shop("node.get", id=""), "ancestors", "childCounts") == ([], {"directory": 2, "file": 1})


@pytest.mark.parametrize("node", ["app", "app/cart.py#", "app/#x", "pypi:requests"])
def test_an_id_outside_the_hierarchy_is_not_found(shop, node):
    assert failed(shop, "node.get", id=node) == (66, "not_found")


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        ("app/cart.py", {"loc": 14, "function_count": 3, "class_count": 1, "max_nesting_depth": 2}),
        # The inner function counts once, in the function around it.
        ("app/cart.py", {"cyclomatic_max": 4, "cyclomatic_sum": 4 + 1, "cognitive_max": 5, "cognitive_sum": 5}),
        ("app/cart.py#Cart.total", {"symbol_cyclomatic": 4, "symbol_cognitive": 5, "symbol_max_nesting": 2}),
        ("app/cart.py#Cart.total", {"symbol_loc": 8}),
        ("app/cart.py#Cart.total.price", {"symbol_cyclomatic": 2, "symbol_cognitive": 1, "symbol_loc": 2}),
    ],
)
def test_size_and_complexity_are_those_counted_from_the_text(shop, node, expected):
    assert {name: shop.value(node, name) for name in expected} == expected


def test_without_a_choice_the_metrics_are_those_of_the_kind_and_below_it(shop):
    def names(node):
        return [row["name"] for row in shop("node.get", id=node)["metrics"]]

    of_symbols = ["symbol_cognitive", "symbol_cyclomatic", "symbol_largest_condition", "symbol_loc"]
    of_symbols += ["symbol_max_nesting", "symbol_own_cognitive", "symbol_parameters", "utilization"]
    assert names("app/pay.py#pay") == of_symbols
    assert names("app/pay.py") == names("app/") == [metric["name"] for metric in shop("api.describe")["metrics"]]


def test_chosen_metrics_keep_their_order_without_repeats_and_may_be_unknown(shop):
    rows = shop("node.get", id="app/pay.py", metrics=["loc", "colour", "loc", "fan_in"])["metrics"]
    assert [pick(row, "name", "unit", "direction", "rollup", "value") for row in rows] == [
        ("loc", "lines", "higher-worse", "sum", 20),
        ("colour", None, "neutral", "none", None),
        ("fan_in", "count", "neutral", "none", 0),
    ]
    assert not any({"baseline", "delta"} & set(row) for row in rows)


@pytest.mark.parametrize(
    ("node", "metric", "expected"),
    [
        ("app/cart.py", "loc", (14, 66.7, 17, 2, 2)),  # 4 of 6 files; beside 20
        ("app/", "loc", (52, 100, 37, 1, 2)),  # beside tests/, and not README.md
        ("app/util/", "loc", (18, 33.3, 18, 1, 1)),  # 1 of 3 folders
        ("", "loc", (76, 100, 76, 1, 1)),
        ("app/cart.py", "cognitive_max", (5, 60, 6, 2, 2)),  # 3 of the 5 files that have it
        ("app/cart.py", "symbol_cognitive", (5, 60, 6, 2, 2)),
        ("app/cart.py#Cart.total", "symbol_cognitive", (5, 75, 2.5, 1, 2)),  # 6 of 8 functions; beside 0
        ("app/cart.py", "linked_test_count", (1, 100, 0.5, 1, 2)),  # the largest is first, though lower is worse
        ("README.md", "cognitive_max", (None, None, None, None, 0)),
    ],
)
def test_a_value_stands_among_its_kind_and_its_siblings(shop, node, metric, expected):
    assert pick(shop.metric(node, metric), *STANDING) == expected


def test_ties_share_a_rank_and_a_percentile_rounds_half_up(tmp_path_factory):
    sizes = [1, *[5] * 12, 7, 7, 9]
    answers = repository(tmp_path_factory, {f"{n}.txt": lines(size) for n, size in enumerate(sizes)}).export()
    assert pick(answers.metric("0.txt", "loc"), *STANDING) == (1, 6.3, 5, 16, 16)  # 6.25
    assert pick(answers.metric("1.txt", "loc"), *STANDING) == (5, 81.3, 5, 4, 16)  # 81.25
    assert [answers.metric(f"{n}.txt", "loc")["siblingRank"] for n in (13, 14, 15)] == [2, 2, 1]
