import pytest

from tests.query_core.helpers import at_most, failed, forbid, ids, judged, node_ids, rule

# These findings are in the default order, each with its value and excess.
ORDER = [
    "tested|app/pay.py",  # error, 0, a minimum missed with 0
    "big|tests/test_cart.py",  # error, 22, 2.2
    "big|app/pay.py",  # error, 20, 2
    "big|app/cart.py",  # error, 14, 1.4
    "also|app/util/money.py#scale",  # error, 3, 1.2
    "big|app/util/money.py",  # error, 12, 1.2
    "ban|app/cart.py|app/util/money.py",  # error
    "ban|app/pay.py|app/util/money.py",  # error
    "knotty|app/pay.py#pay",  # warning, 7, 3.5
    "knotty|app/cart.py#Cart.total",  # warning, 5, 2.5
    "used|python:os",  # warning, 1, a divisor of 0
]


@pytest.fixture(scope="module")
def answers(shop_store):
    return judged(
        shop_store,
        at_most("fan_in", 0, "used", kind="external", exclude=["pypi:"], severity="warning"),
        at_most("symbol_cognitive", 2, "knotty", exclude=["util", "test"], severity="warning"),
        forbid("app/", "money", "ban"),
        at_most("loc", 10, "big"),
        at_most("symbol_cognitive", 2.5, "also", exclude=["cart", "pay"]),
        rule("metric-min", "tested", metric="linked_test_count", min=1, exclude=["util", "test", "README"]),
    )


def indexes(answers, **args):
    return [ORDER.index(finding) for finding in ids(answers.findings(**args))]


def test_the_default_order_is_severity_excess_path_rule_and_id(answers):
    rows = answers.findings()
    assert ids(rows) == ORDER
    assert [row["excess"] for row in rows] == [None, 2.2, 2, 1.4, 1.2, 1.2, None, None, 3.5, 2.5, None]
    assert [index for index, row in enumerate(rows) if "range" in row] == [6, 7]
    assert not any("status" in row for row in rows)


@pytest.mark.parametrize(
    ("sort", "order", "expected"),
    [
        ("severity", "asc", [8, 9, 10, 0, 1, 2, 3, 4, 5, 6, 7]),
        ("excess", "desc", [0, 8, 9, 1, 2, 3, 4, 5, 6, 7, 10]),
        ("excess", "asc", [4, 5, 3, 2, 1, 9, 8, 0, 6, 7, 10]),
        ("value", "desc", [1, 2, 3, 5, 8, 9, 4, 10, 0, 6, 7]),
        ("value", "asc", [0, 10, 4, 9, 8, 5, 3, 2, 1, 6, 7]),
        ("path", "asc", [3, 6, 9, 0, 2, 7, 8, 4, 5, 10, 1]),
        ("path", "desc", [1, 10, 4, 5, 0, 2, 7, 8, 3, 6, 9]),
        ("rule", "asc", [4, 6, 7, 1, 2, 3, 5, 8, 9, 0, 10]),
        ("rule", "desc", [10, 0, 8, 9, 1, 2, 3, 5, 6, 7, 4]),
    ],
)
def test_the_order_flips_only_the_sort_key_and_missing_values_go_last(answers, sort, order, expected):
    assert indexes(answers, sort=sort, order=order) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"rule": ["ban", "used"]}, [6, 7, 10]),
        ({"severity": ["warning"]}, [8, 9, 10]),
        ({"kind": ["symbol"]}, [4, 8, 9]),
        ({"kind": ["symbol", "external"], "severity": ["error"]}, [4]),
        ({"tool": ["check"], "provenance": ["derived"], "rule": []}, list(range(11))),
        ({"tool": ["eslint"]}, []),
        ({"provenance": ["imported"]}, []),
        ({"scope": "app/"}, [0, 2, 3, 4, 5, 6, 7, 8, 9]),
        ({"scope": "app/cart.py"}, [3, 6, 9]),
        ({"scope": "app/cart.py#Cart"}, [9]),
        ({"scope": "app/cart.py#Cart.total"}, [9]),
        ({"scope": "app/cart.py#Cart.total.price"}, []),
    ],
)
def test_values_of_a_filter_are_alternatives_and_filters_and_scope_all_apply(answers, filters, expected):
    assert indexes(answers, **filters) == expected


@pytest.mark.parametrize("scope", ["app", "python:os", "app/cart.py#Car"])
def test_a_scope_outside_the_hierarchy_is_not_found(answers, scope):
    assert failed(answers, "findings.list", scope=scope) == (66, "not_found")


def test_a_scope_does_not_hold_names_that_merely_start_like_it(repo):
    twins = "function run() {}\nfunction running() {}\n"
    repo.commit("Start", {"a/x.js": twins, "a/x.jsx": twins, "ab/x.js": twins})
    repo.export()
    answers = judged(repo, at_most("symbol_loc", 0))
    assert [len(answers.findings(scope=scope)) for scope in ("a/", "a/x.js")] == [4, 2]
    assert node_ids(answers.findings(scope="a/x.js#run")) == ["a/x.js#run"]


def test_facets_count_all_findings_under_sorted_keys_even_with_no_rows(answers):
    answer = answers("findings.list", limit=0, facets=True)
    assert (answer["rows"], answer["total"]) == ([], 11)
    assert {name: list(counts.items()) for name, counts in answer["facets"].items()} == {
        "rule": [("also", 1), ("ban", 2), ("big", 4), ("knotty", 2), ("tested", 1), ("used", 1)],
        "severity": [("error", 8), ("warning", 3)],
        "tool": [("check", 11)],
        "provenance": [("derived", 11)],
        "kind": [("external", 1), ("file", 7), ("symbol", 3)],
        "child": [("app/", 9), ("python:os", 1), ("tests/", 1)],
    }
    assert "facets" not in answers("findings.list")


@pytest.mark.parametrize(
    ("scope", "children"),
    [
        ("app/", {"app/cart.py": 3, "app/pay.py": 4, "app/util/": 2}),
        ("app/cart.py", {"app/cart.py": 2, "app/cart.py#Cart.total": 1}),
        ("app/cart.py#Cart", {"app/cart.py#Cart.total": 1}),
    ],
)
def test_the_child_facet_is_the_next_step_down(answers, scope, children):
    assert answers("findings.list", scope=scope, facets=True)["facets"]["child"] == children


def test_a_page_has_twenty_rows_by_default_and_may_lie_past_the_end(shop_store):
    many = judged(shop_store, *(at_most("loc", 0, name) for name in "abcd"))
    pages = [many("findings.list", offset=offset) for offset in (0, 20, 10**20)]
    assert [(len(page["rows"]), page["total"]) for page in pages] == [(20, 24), (4, 24), (0, 24)]
