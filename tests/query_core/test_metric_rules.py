import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import day
from tests.query_core.helpers import at_most, by_node, judged, node_ids, pick, repository, rule


def flagged(repo, *rules):
    return sorted(node_ids(judged(repo, *rules).findings()))


def test_a_maximum_fires_above_it_and_not_at_it(shop_store):
    assert judged(shop_store, at_most("loc", 20)).findings() == [
        {
            "id": "r|tests/test_cart.py",
            "snapshotId": 1,
            "rule": "r",
            "tool": "check",
            "severity": "error",
            "node": {"id": "tests/test_cart.py", "kind": "file", "name": "test_cart.py", "path": "tests/test_cart.py"},
            "metric": "loc",
            "value": 22,
            "threshold": 20,
            "excess": 1.1,
            "message": "loc=22 > 20",
            "provenance": {"kind": "derived", "source": "check/r"},
        }
    ]


def test_a_minimum_fires_below_it_and_its_excess_is_inverted(shop_store):
    rows = judged(shop_store, rule("metric-min", metric="loc", min=12)).findings()
    assert [pick(row, "message", "excess") for row in rows] == [("loc=2 < 12", 6), ("loc=6 < 12", 2)]


def test_a_message_has_up_to_three_decimals(shop_store):
    rows = judged(shop_store, at_most("instability", 0.12345)).findings(scope="app/cart.py")
    assert [row["message"] for row in rows] == ["instability=0.5 > 0.123"]


def test_a_node_without_a_row_counts_as_zero_or_is_skipped_as_its_metric_says(shop_store):
    assert flagged(shop_store, rule("metric-min", metric="function_count", min=1)) == ["README.md"]
    assert flagged(shop_store, rule("metric-min", metric="cognitive_max", min=1)) == []


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ({}, ["app/cart.py", "app/util/money.py", "pypi:requests", "python:os"]),
        ({"kind": "file"}, ["app/cart.py", "app/util/money.py"]),
        ({"kind": "external"}, ["pypi:requests", "python:os"]),
        ({"kind": "symbol"}, ["app/cart.py#Cart", "app/util/money.py#add", "app/util/money.py#scale"]),
    ],
)
def test_without_a_kind_a_rule_sees_every_node_but_symbols(shop_store, kind, expected):
    assert flagged(shop_store, at_most("utilization", 0, **kind)) == expected


def test_a_complexity_rule_fires_on_the_outermost_function_only(shop_store):
    assert flagged(shop_store, at_most("symbol_cognitive", 0, exclude=["pay", "util", "test"])) == [
        "app/cart.py#Cart.total"
    ]


@pytest.mark.parametrize(
    ("filters", "left"),
    [
        ({"exclude": ["cart"]}, "README.md pay.py money.py text.py"),
        ({"exclude": ["Cart", "app/?ay.py"]}, "README.md cart.py pay.py money.py text.py test_cart.py"),
        ({"exclude": ["*.py"]}, "README.md cart.py pay.py money.py text.py test_cart.py"),
        ({"exclude": ["app/*"]}, "README.md money.py text.py test_cart.py"),
        ({"exclude": ["app/**"]}, "README.md test_cart.py"),
        ({"exclude": ["util/*"]}, "README.md cart.py pay.py money.py text.py test_cart.py"),
        ({"exclude": ["**/t*.py", "**/*.md"]}, "cart.py pay.py money.py"),
        ({"excludeRoles": ["source"]}, "test_cart.py"),
        ({"codeOnly": True}, "cart.py pay.py money.py text.py test_cart.py"),
    ],
)
def test_a_pattern_is_a_substring_or_a_glob_on_the_whole_id(shop_store, filters, left):
    assert [path.rpartition("/")[2] for path in flagged(shop_store, at_most("loc", 0, **filters))] == left.split()


def test_a_symbol_takes_its_files_role_and_exclusion(shop_store):
    filtered = at_most("symbol_cognitive", 4, excludeRoles=["test"], exclude=["**/cart.py"])
    assert flagged(shop_store, filtered) == ["app/pay.py#pay"]


def test_a_product_needs_all_its_factors(shop_store):
    rows = judged(shop_store, rule("metric-product-max", metrics=["loc", "cognitive_max"], max=-1)).findings()
    assert sorted(row["value"] for row in rows) == [6 * 2, 12 * 3, 14 * 5, 20 * 7, 22 * 9]
    assert {row["metric"] for row in rows} == {"loc * cognitive_max"}


def test_a_product_is_judged_unrounded_and_free_of_binary_noise(tmp_path_factory):
    repo = repository(tmp_path_factory, {"a.py": function("f", 1) + lines(96)})
    repo.commit("Wait", date=day(7))
    repo.export(base="HEAD")
    hot = {"metrics": ["churn_100d", "cognitive_max", "recency_100d"]}  # 100 × 1 × 0.07
    assert flagged(repo, rule("metric-product-max", max=7, **hot)) == []
    report = judged(repo, rule("metric-product-max", max=6.9, **hot))("finding.get", id="r|a.py", baseline="base")
    assert pick(report["measured"], "value", "baselineValue") == (7, 7)
    young = rule("metric-product-max", metrics=["recency_100d", "recency_100d"], max=0.0048)
    assert by_node(judged(repo, young).findings(), "value") == {"a.py": 0.0049}


@pytest.mark.parametrize(
    ("fields", "thresholds"),
    [
        # The sizes are 2, 6, 12, 14, 20 and 22.
        ({"percentile": 50}, {"app/cart.py": 13, "app/pay.py": 13, "tests/test_cart.py": 13}),
        ({"percentile": 75}, {"app/pay.py": 18.5, "tests/test_cart.py": 18.5}),
        ({"percentile": 80}, {"tests/test_cart.py": 20}),
        ({"percentile": 100}, {}),
        ({"percentile": 50, "floor": 20}, {"tests/test_cart.py": 13}),
        ({"percentile": 50, "minSample": 7}, {}),
        # The uses are 0, 0, 0, 0, 3 and 4.
        ({"percentile": 50, "metric": "utilization"}, {"app/cart.py": 0, "app/util/money.py": 0}),
        ({"percentile": 50, "metric": "utilization", "rankNonZero": True}, {}),
        ({"percentile": 50, "metric": "utilization", "rankNonZero": True, "minSample": 2}, {"app/util/money.py": 3.5}),
    ],
)
def test_an_outlier_is_above_an_interpolated_percentile_of_enough_values(shop_store, fields, thresholds):
    outlier = rule("metric-outlier", **{"metric": "loc", "kind": "file", "minSample": 6} | fields)
    assert by_node(judged(shop_store, outlier).findings(), "threshold") == thresholds


def test_an_outlier_needs_twenty_values_by_default(tmp_path_factory):
    repo = repository(tmp_path_factory, {f"{n}.txt": lines(n) for n in range(1, 20)}, {"20.txt": lines(20)})
    repo.export(base="HEAD~1")
    answers = judged(repo, rule("metric-outlier", metric="loc", kind="file", percentile=95))
    assert answers.findings(snapshot="base") == []
    assert by_node(answers.findings(), "threshold") == {"20.txt": 19.05}
