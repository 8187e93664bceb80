"""The caps and the far ends of the clamps, on sections that are built directly."""

from contextlib import contextmanager
from itertools import pairwise, permutations

import pytest
from msgspec.structs import asdict, replace

import coresample
from coresample.enrich.documents.layout import compute_graph
from query_core.dataset import columns
from query_core.dataset.documents import VIRTUAL_ROOT, DocumentGraph, Documents, DocumentTexts
from query_core.dataset.sections import Files
from tests.helpers.repository import export_of


class Built:
    """A real export of one note, stretched to many. A later note has a higher PageRank."""

    live = False

    def __init__(self, real, count, edges, *, without=(), **fields):
        with real.reading() as manifest:
            (record,) = manifest.snapshots
            self.held = {name: real.section(key) for name, key in record.sections.items()}
        sources, targets = ([edge[end] for edge in edges] for end in (0, 1))
        files, table = (self.stretched(section, count) for section in (Files, Documents))
        links = {"edge_sources": sources, "edge_targets": targets, "reference_sources": sources}
        links |= {"reference_files": targets, "reference_lines": [1] * len(edges)}
        for section in (
            replace(files, ids=list(map(path, range(count)))),
            replace(table, files=list(range(count)), **links, **fields),
            self.stretched(DocumentTexts, count),
            DocumentGraph(list(range(count)), [0] * count, [0] * count, [0] * count),
        ):
            self.held[section.name] = columns.encode(section)
        names = {name: name for name in self.held if name not in without}
        self.manifest, self.section = replace(manifest, snapshots=[replace(record, sections=names)]), self.held.get

    def stretched(self, section_type, count):
        one = columns.decode(self.held[section_type.name], section_type)
        return replace(one, **{name: rows * count for name, rows in asdict(one).items() if isinstance(rows, list)})

    @contextmanager
    def reading(self):
        yield self.manifest


def path(number):
    return f"{number:05}.md"


def paths(rows):
    return [row["path"] for row in rows]


def star(count):
    return [(0, leaf) for leaf in range(1, count)]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one") / "notes"
    folder.mkdir()
    (folder / "note.md").write_text("Text.\n")
    return coresample.dataset_source(export_of(folder).path.read_bytes())


@pytest.fixture
def graph_of(source):
    def build(*args, **fields):
        engine = coresample.Engine(Built(source, *args, **fields))
        return lambda command, **args: (envelope := engine.query(command, **args)).get("data", envelope)

    return build


@pytest.mark.parametrize("count", [5_000, 5_001])
def test_a_scene_keeps_the_5000_highest_ranks(graph_of, count):
    result = graph_of(count, star(count))("docs.clusters")
    assert paths(result["nodes"]) == [path(count - 1 - place) for place in range(5_000)]
    assert (result["truncated"], len(result["edges"])) == ((True, 0) if count > 5_000 else (False, 4_999))


@pytest.mark.parametrize("count", [20_000, 20_002])
def test_a_scene_keeps_20000_edges_and_drops_the_lowest_ranks(graph_of, count):
    edges = sorted([*permutations(range(143), 2)][:count])
    result = graph_of(143, edges)("docs.clusters")
    dropped = set(edges) - {(edge["source"] - 1, edge["target"] - 1) for edge in result["edges"]}
    assert (dropped, result["truncated"]) == (({(0, 1), (1, 0)}, True) if count > 20_000 else (set(), False))


def test_discovery_keeps_a_virtual_root_and_counts_beyond_the_cap(graph_of):
    ask = graph_of(5_010, [], root=VIRTUAL_ROOT, virtual_root="README.md", virtual_targets=list(range(5_003)))
    result = ask("docs.discovery")
    assert paths(result["nodes"]) == ["README.md", *map(path, range(4, 5_003))]
    assert (result["truncated"], result["reachableCount"], result["unreachableCount"]) == (True, 5_003, 7)


@pytest.mark.parametrize("count", [1_500, 1_501])
def test_a_neighbourhood_keeps_its_first_1500(graph_of, count):
    result = graph_of(count, star(count))("docs.neighborhood", center=path(0))
    assert (paths(result["nodes"]), result["truncated"]) == (list(map(path, range(1_500))), count > 1_500)


@pytest.mark.parametrize("count", [200, 201])
def test_references_keep_the_first_200_by_path(graph_of, count):
    result = graph_of(count + 1, [(leaf, 0) for _, leaf in star(count + 1)])("docs.references", path=path(0))
    assert (paths(result["sources"]), result["truncated"]) == (list(map(path, range(1, 201))), count > 200)


def test_maintenance_holds_5000_rows_a_list_and_find_has_no_cap(graph_of):
    count, numbers = 5_002, list(range(5_002))
    faults = {"fault_sources": numbers, "fault_lines": [1] * count, "fault_targets": ["gone.md"] * count}
    ask = graph_of(count, [], root=0, updated=numbers, fault_kinds=["missing_file"] * count, **faults)
    result, first, last = ask("docs.maintenance", now="2020-01-01T00:00:00Z"), numbers[:5_000], numbers[:1:-1]
    assert paths(result["orphans"]) == paths(result["unreachable"]) == list(map(path, last))
    assert paths(result["stale"]) == [row["sourcePath"] for row in result["brokenLinks"]] == list(map(path, first))
    assert result["totals"] == {
        "orphans": count,
        "unreachable": count - 1,
        "notInNavigation": 0,
        "notJudged": 0,
        "unread": 0,
        "stale": count,
        "brokenLinks": count,
        "notChecked": 0,
    }
    assert len(ask("docs.find")["rows"]) == count


def test_depths_and_limits_stop_at_their_most(graph_of):
    ask = graph_of(101, list(pairwise(range(101))), root=0)
    assert [len(ask("docs.discovery", **args)["nodes"]) for args in ({}, {"max_depth": 9})] == [9, 9]
    assert ask("docs.discovery")["reachableCount"] == 101
    assert len(ask("docs.walk", path=path(0), depth=5)["edges"]) == 4
    assert [len(ask("docs.list", **args)["rows"]) for args in ({}, {"limit": 101})] == [20, 100]


def test_only_what_a_scene_holds_is_laid_out(source):
    built = Built(source, 5_003, [(5_001, 5_002)])
    built.held[DocumentGraph.name] = columns.encode(compute_graph(5_003, [(5_001, 5_002)]))
    engine = coresample.Engine(built)
    assert engine.query("docs.meta")["data"]["layoutSkipped"] == 3
    assert all("x" in node for node in engine.query("docs.clusters", include_isolates=True)["data"]["nodes"])


def test_a_snapshot_that_lacks_a_section_says_so_and_gives_no_empty_list(graph_of):
    old, bare = (graph_of(2, star(2), without=[section.name]) for section in (Documents, DocumentGraph))
    assert [(meta["available"], meta["reason"]) for meta in (old("docs.meta"), bare("docs.meta"))] == [
        (False, "schema"),
        (False, "not_computed"),
    ]
    assert old("docs.find")["reason"] == bare("docs.clusters")["reason"] == "not_computed"
    assert paths(bare("docs.neighborhood", center=path(1))["nodes"]) == [path(1), path(0)]
