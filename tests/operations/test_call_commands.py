"""The commands on symbols and calls."""

import pytest

from tests.helpers.repository import Repository
from tests.operations.shop import SHOP, STRANGER, ids

TAX, TOTAL, CHECKOUT = "shop/tax.py#tax", "shop/cart.py#Cart.total", "shop/cart.py#checkout"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("shop") / "repo")
    repo.commit(files=SHOP)
    return repo.export()


def test_callers_by_depth_with_their_lines(shop):
    answer = shop("calls.callers", id=TAX)
    assert [(row["node"]["id"], row["depth"], row["line"], row["via"]) for row in answer["rows"]] == [
        (TOTAL, 1, 12, "import")
    ]
    assert (answer["unplaced"], answer["complete"], answer["cuts"]) == (0, True, [])
    deep = shop("calls.callers", id=TAX, depth=8)["rows"]
    assert [(row["node"]["name"], row["depth"]) for row in deep] == [
        ("Cart.total", 1), ("Cart.dump", 2), ("checkout", 2), ("main", 3), ("pay", 3), ("test_pay", 4), ("run.py", 4),
    ]  # fmt: skip
    assert deep[3]["chain"] == ["run.py#main", CHECKOUT, TOTAL, TAX]


def test_callees_and_the_constructor_of_a_class(shop):
    assert ids(shop("calls.callees", id=CHECKOUT, depth=2)["rows"]) == ["shop/cart.py#Cart.__init__", TOTAL, TAX]
    assert ids(shop("calls.callees", id="run.py")["rows"]) == ["run.py#main"]
    assert ids(shop("calls.callers", id="shop/cart.py#Cart")["rows"]) == [CHECKOUT]


def test_recursion_ends(repo):
    repo.commit(files={"a.py": "def ping():\n    pong()\n\ndef pong():\n    ping()\n"})
    answers = repo.export()
    for command in ("calls.callers", "calls.callees"):
        rows = answers(command, id="a.py#ping", depth=8)["rows"]
        assert [(row["node"]["name"], row["depth"]) for row in rows] == [("pong", 1), ("ping", 2)]


def test_a_call_that_only_has_the_name_is_listed_apart_and_makes_the_answer_incomplete(repo):
    repo.commit(files=SHOP | STRANGER)
    answers = repo.export()
    answer = answers("calls.callers", id=TAX)
    assert (ids(answer["rows"]), answer["unplaced"], answer["complete"]) == ([TOTAL], 1, False)
    assert [(call["node"]["name"], call["line"], call["state"]) for call in answer["unplacedCalls"]] == [
        ("hook", 2, "undetermined")
    ]
    assert answers("calls.callers", id=CHECKOUT)["complete"]
    own = answers("calls.callees", id="shop/plugin.py#hook")
    assert (own["rows"], own["unplaced"], own["complete"]) == ([], 1, False)


def test_a_cut_or_a_file_that_did_not_parse_makes_an_answer_incomplete(shop, repo):
    answer = shop("calls.callers", id=TAX, depth=8, max_items=2)
    assert (answer["cuts"], answer["complete"]) == ([{"field": "rows", "kept": 2, "total": 7}], False)
    assert "max_bytes" in shop.failure("calls.callers", id=TAX, max_bytes=20)["error"]
    repo.commit(files=SHOP | {"broken.py": "def (:\n"})
    answers = repo.export()
    assert not answers("calls.callers", id=TAX)["complete"]
    assert [answers("file.outline", path=path)["complete"] for path in ("broken.py", "run.py")] == [False, True]


def test_what_was_not_parsed_is_refused_and_not_answered_with_nothing(shop):
    assert shop.failure("calls.callers", id="notes.txt")["reason"] == "not_computed"
    assert shop.failure("file.outline", path="notes.txt")["reason"] == "not_computed"
    assert shop.failure("file.outline", path="nowhere.py")["code"] == 66
    assert shop.failure("entity.get", id="shop/")["code"] == 65
    assert shop.failure("impact.get", id=TAX, path="run.py")["code"] == 65


def test_an_entity(shop):
    entity = shop("entity.get", id=TOTAL)
    assert (entity["node"]["signature"], entity["node"]["symbolKind"]) == ("def total(self) -> int", "method")
    assert entity["metrics"] == {
        "symbol_cyclomatic": 1,
        "symbol_cognitive": 0,
        "symbol_own_cognitive": 0,
        "symbol_parameters": 0,
        "symbol_largest_condition": 0,
        "symbol_max_nesting": 0,
        "symbol_loc": 3,
    }
    assert (ids(entity["callers"]), ids(entity["callees"])) == (["shop/cart.py#Cart.dump", CHECKOUT], [TAX])
    assert [call["name"] for call in entity["outsideCalls"]] == ["sum"]
    assert len(shop("entity.get", id="shop/cart.py#Cart")["members"]) == 3
    assert [user["id"] for user in shop("entity.get", id="shop/tax.py#RATE")["users"]] == [TAX]


def test_an_outline_has_no_bodies(shop):
    outline = shop("file.outline", path="./shop/cart.py")
    assert [(row["name"], row["parentId"].partition("#")[2]) for row in outline["symbols"]] == [
        ("Cart", ""), ("Cart.__init__", "Cart"), ("Cart.total", "Cart"), ("Cart.dump", "Cart"), ("checkout", ""),
    ]  # fmt: skip
    assert "self.prices" not in str(outline)


def test_the_impact_of_a_line(shop):
    impact = shop("impact.get", path="shop/tax.py", line=6)
    assert impact == shop("impact.get", id=TAX)
    assert ids(impact["callers"]) == [TOTAL, "shop/cart.py#Cart.dump", CHECKOUT]
    assert [(row["node"]["id"], row["line"]) for row in impact["importers"]] == [
        ("shop/cart.py", 3), ("run.py", 2), ("tests/test_cart.py", 1),
    ]  # fmt: skip
    assert [(row["node"]["id"], row["entry"]) for row in impact["entries"]] == [("run.py", "script")]
    assert [row["chain"] for row in impact["tests"]] == [
        ["tests/test_cart.py#test_pay", "tests/test_cart.py#pay", CHECKOUT, TOTAL, TAX]
    ]
    assert impact["complete"]


def test_the_impact_of_a_constant_a_class_and_a_file(shop):
    rate = shop("impact.get", id="shop/tax.py#RATE")
    assert [(row["node"]["id"], row["via"]) for row in rate["callers"]] == [(TAX, "reference"), (TOTAL, "import")]
    assert ids(shop("impact.get", id="shop/cart.py#Cart", depth=1)["callers"]) == [CHECKOUT]
    whole = shop("impact.get", path="shop/cart.py", depth=1)
    assert ids(whole["callers"]) == ["run.py#main", "tests/test_cart.py#pay"]
    assert (ids(whole["callees"]), ids(whole["dependencies"])) == ([TAX], ["shop/tax.py", "python:json"])


def test_what_nothing_reaches(shop):
    answer = shop("reach.list")
    assert (ids(answer["rows"]), answer["complete"]) == (["shop/tax.py#_unused", "shop/tax.py#_only_by_unused"], True)
    assert shop("reach.list", scope="shop/cart.py")["rows"] == []


def test_callbacks_and_special_methods_are_reached_and_an_unplaced_name_casts_doubt(repo):
    code = """\
class _Key:
    def __lt__(self, other): return True
    def _maybe(self): pass
def _rank(x): return _Key()
def run(xs, unknown):
    unknown._maybe()
    return sorted(xs, key=_rank)
"""
    repo.commit(
        files={"a.py": code, "b.js": "function dead() {}\nsetTimeout(() => live());\nfunction live() {}\nexport {};\n"}
    )
    answer = repo.export()("reach.list")
    assert [(row["node"]["id"], row["unplaced"]) for row in answer["rows"]] == [
        ("a.py#_Key._maybe", 1),
        ("b.js#dead", 0),
    ]
    assert not answer["complete"]


def test_a_summary(shop):
    summary = shop("summary.get", max_items=2)
    assert [(row["name"], row["files"], row["symbols"], row["calls"]) for row in summary["languages"]] == [
        ("python", 5, 12, 13)
    ]
    assert [(row["node"]["id"], row["callers"]) for row in summary["mostCalled"]] == [(TOTAL, 2), (CHECKOUT, 2)]
    assert summary["completeness"]["calls"] == {"in_tree": 10, "outside": 3, "unresolved": 0, "undetermined": 0}


def test_a_view_holds_the_chosen_families_and_names_the_others(shop):
    view = shop("snapshot.view", fields=["calls", "findings"], scope="run.py")
    assert [
        (call["from"], call["line"], call["state"], call["to"])
        for call in sorted(view["calls"], key=lambda c: (c["line"], c["name"]))
    ] == [
        ("run.py#main", 6, "in_tree", [CHECKOUT]),
        ("run.py#main", 6, "outside", []),
        ("run.py", 9, "in_tree", ["run.py#main"]),
    ]
    assert (view["findings"], view["omitted"]) == ([], ["files", "entities", "imports", "metrics"])
    assert not view.keys() & view["omitted"] and view["completeness"]["source"]["state"] == "complete"
    whole = shop("snapshot.view")
    assert [len(whole[family]) for family in ("files", "entities", "imports", "metrics", "omitted")] == [
        6,
        12,
        4,
        18,
        0,
    ]
