import pytest

from tests.helpers.code import function
from tests.query_core.helpers import at_most, failed, forbid, ids, judged, node_ids, pick, repository, span

ODD = "50%/a#b|c.py"
ODD_ID = "50%25/a%23b%7Cc.py"


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    files = {
        ODD: function("f", 1),
        "twice.py": function("f", 1) + function("f", 2),
        "private.js": "import 'node:fs'\nimport 'lodash/fp'\nclass A { #hide(x) { return x ? 1 : 2 } }\n",
        "Z.py": "import os.path\nimport urllib3.util\n",
        "é.py": "",
    }
    repo = repository(tmp_path_factory, files)
    repo.export()
    return judged(repo, at_most("symbol_cognitive", 0), forbid("Z.py", "python:", "f"))


@pytest.mark.parametrize(
    "expected",
    [
        ("", "repo", ".", ""),
        ("app/util/", "directory", "util", "app/util"),
        ("app/cart.py", "file", "cart.py", "app/cart.py"),
        ("app/cart.py#Cart.total", "symbol", "Cart.total", "app/cart.py"),
    ],
)
def test_each_kind_has_its_id_name_and_path(shop, expected):
    assert pick(shop("node.get", id=expected[0])["node"], "id", "kind", "name", "path") == expected


def test_only_a_symbol_has_a_span_and_it_is_inclusive_from_line_one(shop):
    assert shop("node.get", id="app/util/money.py#add")["node"]["span"] == span(1, 4)
    assert "span" not in shop("node.get", id="app/util/money.py")["node"]


def test_an_external_is_its_registry_and_top_level_name(odd):
    rows = [row for file in ("Z.py", "private.js") for row in odd("node.neighbors", id=file)["outbound"]]
    assert sorted(node_ids(rows)) == ["node:fs", "npm:lodash", "pypi:urllib3", "python:os"]
    assert all(pick(row["node"], "kind", "path") == ("external", row["node"]["id"]) for row in rows)


def test_reserved_characters_are_encoded_in_the_id_and_not_in_the_path(odd):
    assert pick(odd("node.get", id=ODD_ID)["node"], "name", "path") == ("a#b|c.py", ODD)
    assert odd("node.get", id=f"{ODD_ID}#f")["node"]["path"] == ODD
    assert odd("node.get", id="50%25/")["node"]["path"] == "50%"
    assert failed(odd, "node.get", id=ODD) == (66, "not_found")


@pytest.mark.parametrize("written", [ODD, ODD_ID, "a#b|c.py"])
def test_an_odd_path_resolves_as_written_and_as_encoded(odd, written):
    assert node_ids(odd("node.resolve", path=written)["candidates"]) == [ODD_ID]


def test_a_symbols_id_splits_at_the_first_hash(odd):
    assert pick(odd("node.get", id="private.js#A.#hide")["node"], "name", "path") == ("A.#hide", "private.js")
    assert ids(odd.findings(scope="private.js#A")) == ["r|private.js#A.#hide"]


def test_a_second_declaration_of_a_name_is_numbered(odd):
    assert [odd.value(f"twice.py#{name}", "symbol_cognitive") for name in ("f", "f~2")] == [1, 2]


def test_a_findings_id_is_its_rule_node_and_destination(odd):
    assert ids(odd.findings(scope="50%25/")) == [f"r|{ODD_ID}#f"]
    assert ids(odd.findings(rule=["f"])) == ["f|Z.py|python:os"]


def test_strings_sort_by_character_code(odd):
    assert ids(odd("hierarchy.get", depth=1)["nodes"])[2:] == ["Z.py", "private.js", "twice.py", "é.py"]
