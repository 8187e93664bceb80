"""The `docs.*` commands on a handbook that is small enough to work out by hand.

README → a → b → c → d, b → a, README → b, x ⇄ y, x → a; `old`, `new` and `undated` have no edge.
"""

import networkx
import pytest
from networkx.algorithms.link_analysis.pagerank_alg import _pagerank_python

from tests.helpers.repository import Repository, day

FIRST = {
    "README.md": "# Handbook\n[A](a.md) [A again](a.md) [B](b.md) [self](README.md)\n\n[code](app.py#L1)\n",
    "a.md": "---\ntitle: Alpha\ntype: guide\ntags: [ops]\nrelevance: high\nsummary: First.\n---\n# No\n[[b]]\n",
    "b.md": "# Beta\n[[a]] [[c]]\n\n[gone](gone.md) [[Nowhere]]\n[gone](gone.md) [code](app.py)\n",
    "c.md": "---\nstatus: draft\nupdated: 2019-06-01\ntags: ops, dev\n---\n[[d]] [heading](#nope)\n",
    "d.md": "---\nstatus: Archived\ntype: guide\n---\n`[in code](nope.md)` <https://example.test/gone>\n",
    "x.md": "[[y]] [[a]]\n",
    "y.md": "[[x]]\n",
    "old_1.md": "---\nupdated: 2018-01-01\n---\n",
    "app.py": "x = 1\n",
}
EDGES = ["README a", "README b", "a b", "b a", "b c", "c d", "x a", "x y", "y x"]
NAMES = ["README", "a", "b", "c", "d", "new%1", "old_1", "undated", "x", "y"]
NOW = "2020-07-19T12:00:00Z"  # Day 200.
CALLS = {
    "docs.meta": {},
    "docs.clusters": {},
    "docs.neighborhood": {"center": "a.md"},
    "docs.discovery": {},
    "docs.maintenance": {},
    "docs.walk": {"path": "a.md"},
    "docs.references": {"path": "a.md"},
    "docs.vocabulary": {"limit": 1},
    "docs.list": {},
    "docs.find": {},
}
PATHS = {"docs.neighborhood": "center", "docs.discovery": "root", "docs.walk": "path", "docs.references": "path"}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("handbook") / "repo")
    repo.commit(files=FIRST, date=day(0))
    repo.commit(files={"x.md": "[[y]] [[a]].\n"}, date=day(19))
    repo.commit(files={"y.md": "[[x]].\n"}, date=day(20))
    repo.commit(files={"new%1.md": "New.\n"}, date=day(200))
    repo.write({"undated.md": "Not committed.\n"})
    return repo.export(as_of=NOW)


def names(rows):
    return [row["path"].removesuffix(".md") for row in rows]


def edges(subgraph):
    named = dict(zip((node["id"] for node in subgraph["nodes"]), names(subgraph["nodes"]), strict=True))
    return sorted(f"{named[edge['source']]} {named[edge['target']]}" for edge in subgraph["edges"])


def walked(result):
    return sorted(f"{edge['source']} {edge['target']}".replace(".md", "") for edge in result["edges"])


@pytest.mark.parametrize("command", CALLS)
def test_every_command_takes_a_snapshot_and_names_it(ask, command):
    result = ask(command, snapshot="head", **CALLS[command])
    assert (result["snapshotId"], result["schemaVersion"], result["indexedAt"]) == (1, 1, NOW)
    assert ask.failure(command, snapshot=7, **CALLS[command])["reason"] == "not_found"


def test_meta_counts_one_edge_for_each_pair_and_none_to_itself_or_to_code(ask):
    meta = ask("docs.meta")
    assert (meta["available"], meta["stale"], meta["computedAt"]) == (True, False, NOW)
    assert (meta["nodeCount"], meta["edgeCount"]) == (10, 9)
    assert meta["defaultRoot"] == {"path": "README.md", "virtual": False}
    assert not {"reason", "layoutSkipped"} & meta.keys()
    assert [(row["community"], row["size"]) for row in meta["communities"]] == [(0, 3), (1, 2), (2, 2)]
    assert (meta["communities"][0]["label"], meta["communities"][0]["topTerms"]) == (
        "Beta",
        ["alpha", "beta", "handbook", "ops"],
    )


def test_clusters_come_by_pagerank_and_then_by_id(ask):
    graph = networkx.DiGraph(edge.split() for edge in EDGES)
    graph.add_nodes_from(NAMES)
    ranks = _pagerank_python(graph, tol=1e-12, max_iter=1000)
    result = ask("docs.clusters", include_isolates=True)
    assert names(result["nodes"]) == sorted(NAMES, key=lambda name: -round(ranks[name], 9))
    assert [node["pagerank"] for node in result["nodes"]] == pytest.approx(sorted(ranks.values())[::-1], abs=1e-5)
    assert (edges(result), result["truncated"]) == (EDGES, False)
    assert len({(node["x"], node["y"]) for node in result["nodes"]}) == 10


def test_clusters_leave_out_isolates_and_narrow_to_a_community(ask):
    assert sorted(names(ask("docs.clusters")["nodes"])) == ["README", "a", "b", "c", "d", "x", "y"]
    assert edges(ask("docs.clusters", community=0)) == ["README a", "README b", "a b", "b a"]
    assert ask("docs.clusters", community=9)["nodes"] == []


def test_a_title_comes_from_front_matter_or_a_heading_or_the_name(ask):
    nodes = {node["path"]: node for node in ask("docs.clusters")["nodes"]}
    fields = ("title", "type", "inDegree", "outDegree", "distance")
    assert [[nodes[path].get(field) for field in fields] for path in ("a.md", "b.md", "x.md")] == [
        ["Alpha", "guide", 3, 1, 1],
        ["Beta", "note", 2, 2, 1],
        ["x", "note", 1, 2, None],
    ]


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({}, "c b d"),
        ({"depth": 0}, "c b d"),
        ({"depth": -5}, "c b d"),
        ({"direction": "out"}, "c d"),
        ({"direction": "in"}, "c b"),
        ({"depth": 2}, "c b d README a"),
        ({"depth": 3}, "c b d README a x"),
        ({"depth": 99}, "c b d README a x"),
    ],
)
def test_a_neighbourhood_is_breadth_first(ask, args, expected):
    assert names(ask("docs.neighborhood", center="./c.md", **args)["nodes"]) == expected.split()


@pytest.mark.parametrize(
    ("args", "expected", "reachable"),
    [
        ({}, "README a b c d", 5),
        ({"direction": "both"}, "README a b c d", 5),
        ({"max_depth": 2}, "README a b c", 5),
        ({"max_depth": 0}, "README a b", 5),
        ({"root": "c.md"}, "c d", 2),
        ({"root": "c.md", "direction": "both", "max_depth": 1}, "c b d", 7),
    ],
)
def test_discovery_counts_the_whole_graph_whatever_its_depth(ask, args, expected, reachable):
    result = ask("docs.discovery", **args)
    assert names(result["nodes"]) == expected.split()
    assert (result["reachableCount"], result["unreachableCount"]) == (reachable, 10 - reachable)


def test_maintenance_orders_each_list(ask):
    result = ask("docs.maintenance")
    assert names(result["orphans"]) == ["new%1", "old_1", "undated"]
    assert names(result["unreachable"]) == ["x", "y", "new%1", "old_1", "undated"]
    assert [(row["sourcePath"], row["target"], row["line"]) for row in result["brokenLinks"]] == [
        ("b.md", "gone.md", 4),
        ("b.md", "Nowhere", 4),
        ("b.md", "gone.md", 5),
        ("c.md", "#nope", 6),
    ]
    assert [row["updated"] for row in result["stale"][:3]] == [
        "2018-01-01T00:00:00Z",
        "2019-06-01T00:00:00Z",
        "2020-01-01T12:00:00Z",
    ]


@pytest.mark.parametrize(
    ("args", "days", "expected"),
    [
        ({}, 180, "old_1 c README a b d x"),  # `x` is 181 days old, and `y` 180.
        ({"stale_days": 365}, 365, "old_1 c"),
        ({"stale_days": -1}, 1, "old_1 c README a b d x y"),
        ({"now": "2019-01-01T00:00:00Z"}, 180, "old_1"),
        ({"now": "2028-01-01T00:00:00Z", "stale_days": 99_999}, 3650, "old_1"),
        ({"now": "2999-01-01T00:00:00Z"}, 180, "old_1 c README a b d x y new%1"),
    ],
)
def test_staleness_goes_by_front_matter_or_else_by_git(ask, args, days, expected):
    result = ask("docs.maintenance", **args)
    assert (result["staleDays"], names(result["stale"])) == (days, expected.split())


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({}, ["README a", "a b", "b a", "x a"]),
        ({"depth": 0, "direction": "outgoing"}, ["a b"]),
        ({"direction": "incoming"}, ["README a", "b a", "x a"]),
        ({"depth": 2, "direction": "incoming"}, ["README a", "README b", "a b", "b a", "x a", "y x"]),
        ({"depth": 4, "direction": "outgoing"}, ["a b", "b Nowhere", "b a", "b c", "b gone", "c d"]),
    ],
)
def test_a_walk_gives_each_link_and_document_once(ask, args, expected):
    result = ask("docs.walk", path="a.md", **args)
    assert walked(result) == expected
    assert sorted(names(result["nodes"])) == sorted(set(" ".join(expected).split()) - {"gone", "Nowhere"})


def test_a_walk_describes_documents_and_keeps_what_did_not_resolve_as_written(ask):
    result = ask("docs.walk", path="b.md", direction="outgoing")
    assert [edge["target"] for edge in result["edges"] if not edge["resolved"]] == ["gone.md", "Nowhere"]
    fields = ("path", "title", "type", "summary", "updated")
    assert [result["nodes"][1][field] for field in fields] == [
        "a.md",
        "Alpha",
        "guide",
        "First.",
        "2020-01-01T12:00:00Z",
    ]


def test_references_name_the_documents_that_link_to_any_file(ask):
    result = ask("docs.references", path="app.py")
    assert [(row["path"], row["indexedAt"]) for row in result["sources"]] == [("README.md", NOW), ("b.md", NOW)]
    assert not result["truncated"]
    assert ask("docs.references", path="unknown.py")["sources"] == []


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({}, "new%1 y x README a b c old_1 undated"),
        ({"limit": 0}, "new%1"),
        ({"type": "guide"}, "a"),
        ({"tag": "ops"}, "a c"),
        ({"tag": "ops", "status": "active"}, "a"),
        ({"status": "archived"}, "d"),
        ({"relevance": "high"}, "a"),
        ({"tag": "op"}, ""),
    ],
)
def test_the_list_is_newest_first_and_hides_what_is_archived(ask, args, expected):
    assert names(ask("docs.list", **args)["rows"]) == expected.split()


def test_a_listed_row(ask):
    (row,) = ask("docs.list", status="draft")["rows"]
    expected = {"path": "c.md", "title": "c", "type": "note", "relevance": None, "status": "draft"}
    assert row == expected | {"tags": ["ops", "dev"], "updated": "2019-06-01T00:00:00Z"}


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({}, NAMES),
        ({"type": "guide"}, ["a", "d"]),
        ({"type": "guide", "exclude_status": "archived"}, ["a"]),
        ({"exclude_status": "active"}, ["c", "d"]),
        ({"path_suffix": "%1.md"}, ["new%1"]),
        ({"path_suffix": "_1.md"}, ["old_1"]),
        ({"path_suffix": "%"}, []),
    ],
)
def test_find_goes_by_path_and_takes_its_suffix_literally(ask, args, expected):
    assert names(ask("docs.find", **args)["rows"]) == expected


@pytest.mark.parametrize(("command", "argument"), PATHS.items())
def test_a_malformed_path_is_invalid_and_a_missing_document_is_not_found(ask, command, argument):
    for path in (
        "",
        "./",
        "/a.md",
        "C:/a.md",
        "c:a.md",
        "d\\a.md",
        "..",
        "../a.md",
        "d/../a.md",
        "d//a.md",
        "d/",
        "a\n",
        "a\0",
        3,
    ):
        assert ask.failure(command, **{argument: path})["reason"] == "invalid_input", path
    for path in ("nope.md", "app.py", "a..md") if command != "docs.references" else ():
        assert ask.failure(command, **{argument: path})["reason"] == "not_found", path


@pytest.mark.parametrize(
    ("command", "argument", "values"),
    [
        ("docs.clusters", "community", [1.5, "one", True, -1]),
        ("docs.neighborhood", "depth", [1.5, "one", True]),
        ("docs.neighborhood", "direction", ["outgoing", ""]),
        ("docs.discovery", "max_depth", [1.5, "one"]),
        ("docs.discovery", "direction", ["in"]),
        ("docs.maintenance", "stale_days", [1.5, "one"]),
        ("docs.maintenance", "now", ["", "soon", "2020-01-01T00:00:00", 5]),
        ("docs.walk", "depth", [1.5, "one"]),
        ("docs.walk", "direction", ["out"]),
        ("docs.vocabulary", "limit", [0, -1, 1.5, None]),
        ("docs.list", "limit", [1.5, "one"]),
        *(("docs.list", name, [""]) for name in ("type", "tag", "status", "relevance")),
        *(("docs.find", name, [""]) for name in ("type", "exclude_status", "path_suffix")),
    ],
)
def test_a_bad_argument_is_named(ask, command, argument, values):
    for value in values:
        failure = ask.failure(command, **CALLS[command] | {argument: value})
        assert failure["reason"] == "invalid_input" and argument in failure["error"], value


@pytest.mark.parametrize("command", [command for command, args in CALLS.items() if args])
def test_a_required_argument_has_no_default(ask, command):
    assert ask.failure(command)["reason"] == "invalid_input"
