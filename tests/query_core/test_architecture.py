"""Tests `architecture.get` and `imports.list` on a project whose imports are few enough to count by hand."""

from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from query_core.graph.layers import assign_layers
from tests.helpers.code import lines
from tests.query_core.helpers import failed, judged, node_ids, pick, repository, rule, span

FILES = {
    "README.md": "# Shop\n",
    "web/cart.py": "import logic.price\nimport logic.tax\nimport data.db\n",
    "logic/price.py": "import logic.tax\nimport data.db\n",
    "logic/tax.py": "import data.db\n",
    "data/db.py": "import os\n\nimport logic.tax\n\n\ndef late():\n    import web.cart\n",
    "tool.py": "",
    "tests/test_db.py": "import data.db\n",
}
OWN = {"exclude_roles": ["test"]}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return repository(tmp_path_factory, FILES)


@pytest.fixture(scope="module")
def shop(repo):
    return repo.export()


def links(answer):
    return [pick(link, "from", "to", "imports", "upward", "implied") for link in answer["links"]]


def test_parts_stack_and_the_lighter_way_round_a_loop_points_up(shop):
    answer = shop("architecture.get", **OWN)
    assert [(part["node"]["id"], part["level"]) for part in answer["parts"]] == [
        ("web/", 2),
        ("logic/", 1),
        ("data/", 0),
        ("tool.py", 0),
    ]
    assert links(answer) == [
        ("logic/", "data/", 2, False, False),
        ("web/", "logic/", 2, False, False),
        ("data/", "logic/", 1, True, False),
        ("web/", "data/", 1, False, True),
    ]


def test_cohesion_and_instability_count_imports_that_leave_the_root(shop):
    logic = shop("architecture.get", **OWN)["parts"][1]
    assert pick(logic, "files", "internal", "outgoing", "incoming") == (2, 1, 2, 3)
    assert pick(logic, "cohesion", "instability") == (0.333, 0.4)
    price, tax = shop("architecture.get", root="logic/", **OWN)["parts"]
    assert (pick(price, "cohesion", "instability"), pick(tax, "outgoing", "incoming")) == ((None, 0.667), (1, 3))


def test_deferred_imports_and_tests_count_only_when_asked(shop):
    assert ("data/", "web/", 1, True, False) in links(shop("architecture.get", include_deferred=True, **OWN))
    assert ("tests/", "data/", 1, False, False) in links(shop("architecture.get"))


def test_a_folder_opens_in_place_and_a_limit_keeps_the_most_connected(shop):
    answer = shop("architecture.get", expand=["logic/", "nowhere/"], limit=2, **OWN)
    assert (answer["expanded"], answer["total"]) == (["logic/"], 5)
    assert set(node_ids(answer["parts"])) == {"data/", "logic/tax.py"}
    assert "web/cart.py" in node_ids(shop("architecture.get", expand=["logic/", "web/"], limit=2, **OWN)["parts"])


def test_folders_that_only_wrap_the_code_are_open_at_first(tmp_path_factory):
    files = {f"src/shop/{name}": "" for name in ("a.py", "b.py", "c/x.py", "d/y.py")} | {"setup.py": ""}
    answers = repository(tmp_path_factory, files).export()
    assert answers("architecture.get")["expanded"] == ["src/", "src/shop/"]
    assert node_ids(answers("architecture.get", expand=[])["parts"]) == ["setup.py", "src/"]


def test_a_link_opens_to_its_lines_and_names_the_rule_that_it_breaks(repo, shop):
    answers = judged(repo, rule("layered-deps", "layers", layers=[["data"], ["logic"], ["web"]]))
    broken = [pick(link, "from", "to") for link in answers("architecture.get")["links"] if link["violations"]]
    assert broken == [("data/", "logic/")]
    [row] = answers("imports.list", importer="data/", target="logic/")["rows"]
    assert (row["from"]["id"], row["to"]["id"]) == ("data/db.py", "logic/tax.py")
    assert pick(row, "lines", "rules", "deferred") == ([span(3, 3)], ["layers"], False)
    [late] = shop("imports.list", target="web/cart.py", include_deferred=True)["rows"]
    assert pick(late, "lines", "deferred") == ([span(7, 7)], True)


def test_each_link_counts_the_rows_that_it_opens_to(shop):
    for link in shop("architecture.get", include_deferred=True)["links"]:
        listed = shop("imports.list", importer=link["from"], target=link["to"], include_deferred=True)
        assert listed["total"] == link["imports"]


def test_a_root_must_be_a_folder(shop):
    assert failed(shop, "architecture.get", root="tool.py") == (65, "invalid_input")
    assert failed(shop, "architecture.get", root="nowhere/")[1] == "not_found"


def test_an_export_carries_the_lines_to_cut(tmp_path_factory):
    files = {"a.py": "import b\n", "b.py": lines(4000) + "import a\n", "coresample.toml": ""}
    answers = repository(tmp_path_factory, files).export(source_budget="2kB")
    assert answers("source.get", id="b.py")["windows"][-1]["text"].endswith("import a")
    assert not answers("source.get", id="b.py")["complete"]


def has_loop(edges):
    sorter = TopologicalSorter()
    for source, target in edges:
        sorter.add(source, target)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def test_a_loose_link_gives_way_however_heavy_it_is():
    layers = assign_layers([0, 1], {(0, 1): 1, (1, 0): 9}, loose={(1, 0)})
    assert (layers.levels, layers.upward, layers.mutual) == ({0: 1, 1: 0}, set(), {(1, 0)})


@given(st.dictionaries(st.permutations(range(7)).map(lambda order: tuple(order[:2])), st.integers(1, 9), max_size=25))
def test_upward_links_are_enough_and_each_is_needed(weights):
    levels, upward, implied, _ = assign_layers(list(range(7)), weights)
    down = weights.keys() - upward
    assert all(levels[source] > levels[target] for source, target in down)
    assert all(has_loop(down | {link}) for link in upward)
    assert implied == {(a, b) for a, b in down if has_loop(down - {(a, b)} | {(b, a)})}
