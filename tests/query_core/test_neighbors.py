import pytest

from tests.query_core.helpers import failed, node_ids, pick


def edges(rows):
    return [(row["node"]["id"], *pick(row, "kind", "weight")) for row in rows]


def test_a_file_has_its_imports_by_weight_then_id(shop):
    answer = shop("node.neighbors", id="app/cart.py")
    assert edges(answer["inbound"]) == [("tests/test_cart.py", "imports", 2), ("app/pay.py", "imports", 1)]
    assert edges(answer["outbound"]) == [("app/util/money.py", "imports", 3), ("python:os", "imports", 1)]
    assert answer["total"] == {"inbound": 2, "outbound": 2}
    assert pick(answer["outbound"][0], "specifier", "values") == ("app.util.money", {"loc": 12, "utilization": 4})
    assert answer["outbound"][1]["values"] == {"loc": None, "utilization": 1}


def test_an_unused_import_weighs_one_and_equal_weights_sort_by_id(shop):
    assert edges(shop("node.neighbors", id="app/pay.py")["outbound"]) == [
        ("app/cart.py", "imports", 1),
        ("app/util/money.py", "imports", 1),
        ("pypi:requests", "imports", 1),
    ]


def test_a_symbol_has_its_references(shop):
    assert edges(shop("node.neighbors", id="app/util/money.py#add")["inbound"]) == [
        ("app/cart.py", "references", 2),
        ("app/pay.py", "references", 1),
    ]


def test_a_files_references_come_only_when_asked_for(shop):
    assert edges(shop("node.neighbors", id="app/cart.py", edge_kinds=["references"])["outbound"]) == [
        ("app/util/money.py#add", "references", 2),
        ("app/util/money.py#scale", "references", 1),
    ]


def test_an_external_has_its_importers_with_the_metrics_asked_for(shop):
    (row,) = shop("node.neighbors", id="pypi:requests", metrics=["fan_out"])["inbound"]
    assert (row["node"]["id"], row["values"]) == ("app/pay.py", {"fan_out": 3})


@pytest.mark.parametrize(
    ("direction", "asked", "other"), [("in", "inbound", "outbound"), ("out", "outbound", "inbound")]
)
def test_a_side_not_asked_for_is_empty_with_total_zero(shop, direction, asked, other):
    answer = shop("node.neighbors", id="app/cart.py", direction=direction)
    assert (len(answer[asked]), answer[other], answer["total"]) == (2, [], {asked: 2, other: 0})


def test_each_side_is_paged_on_its_own(shop):
    answer = shop("node.neighbors", id="app/cart.py", offset=1, limit=1)
    assert (node_ids(answer["inbound"]), node_ids(answer["outbound"])) == (["app/pay.py"], ["python:os"])
    assert answer["total"] == {"inbound": 2, "outbound": 2}


@pytest.mark.parametrize(("node", "code"), [("", 65), ("app/", 65), ("app/none.py", 66), ("pypi:none", 66)])
def test_a_folder_is_invalid_and_an_unknown_id_not_found(shop, node, code):
    assert failed(shop, "node.neighbors", id=node)[0] == code
