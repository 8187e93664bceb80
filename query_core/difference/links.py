"""A snapshot's imports, calls and references, a file at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from query_core.dataset.calls import VIAS, Uses
from query_core.dataset.sections import Imports
from query_core.model.edges import Edge
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot

_LSP = VIAS.index("lsp")


class Link(NamedTuple):
    source: Node
    target: Node
    kind: str


Links = dict[Link, int | None]
"""With the first line of each, where that is known."""


class Names(NamedTuple):
    """What a snapshot's nodes are called, so that two snapshots call the same node the same."""

    vertices: Sequence[Hashable]
    symbols: Sequence[Hashable]


Shape = Callable[[int], object]
"""All that a file's links are made of, but for lines. It is much cheaper to compare than the links themselves."""


class Family(NamedTuple):
    links: Callable[[Snapshot, list[int]], Links]
    shape: Callable[[Snapshot, Names], Shape]


def differing_links(
    family: Family, head: Snapshot, head_names: Names, base: Snapshot, base_names: Names
) -> tuple[Links, Links]:
    """The links of each side, without those of the files whose links are surely the same in both."""
    now, then = _whole_shape(family, head, head_names), _whole_shape(family, base, base_names)
    files = {head_names.vertices[file]: file for file in range(head.tree.size(FILE))}
    same = {
        file: old
        for old in range(base.tree.size(FILE))
        if (file := files.get(base_names.vertices[old])) is not None and now(file) == then(old)
    }
    return family.links(head, _files_but(head, same)), family.links(base, _files_but(base, same.values()))


def _whole_shape(family: Family, snapshot: Snapshot, names: Names) -> Shape:
    """A link's source is a place among its file's symbols, so those belong to the shape."""
    shape, first = family.shape(snapshot, names), snapshot.tree.first_symbols
    return lambda file: (shape(file), names.symbols[first[file] : first[file + 1]])


def _files_but(snapshot: Snapshot, files: Iterable[int]) -> list[int]:
    return sorted(set(range(snapshot.tree.size(FILE))).difference(files))


def _imports(snapshot: Snapshot, files: list[int]) -> Links:
    def kind(edge: Edge) -> str:
        manners = {" (type-only)": edge.type_only, " (deferred)": edge.deferred, " (implied)": edge.implied}
        return edge.kind + next((manner for manner, holds in manners.items() if holds), "")

    first = snapshot.edges.first_imports
    edges = (edge for file in files for edge in snapshot.edges.imports[first[file] : first[file + 1]])
    return {Link(edge.source, edge.target, kind(edge)): edge.sites[0].start_line for edge in edges}


def _import_shape(snapshot: Snapshot, names: Names) -> Shape:
    table, first, first_sites = snapshot.sections[Imports], snapshot.edges.first_imports, snapshot.edges.first_sites
    targets = list(map(names.vertices.__getitem__, table.targets))

    def shape(file: int) -> object:
        rows = slice(first[file], first[file + 1])
        flags = table.site_flags[first_sites[rows.start] : first_sites[rows.stop]]
        return targets[rows], table.kinds[rows], table.site_counts[rows], flags

    return shape


def _calls(snapshot: Snapshot, files: list[int]) -> Links:
    """Without those of a language server: a map is of one snapshot, so they would all seem to have come or gone."""
    graph, table, links = snapshot.calls, snapshot.calls.table, Links()
    for file in files:
        targets, first_lines = graph.targets_by_callee(file), dict[tuple[int, int], int]()
        for site, (place, callee) in enumerate(zip(*graph.site_columns(file), strict=True), graph.first_sites[file]):
            if table.callee_vias[graph.first_callees[file] + callee] != _LSP:
                for target in targets[callee]:
                    first_lines.setdefault((place, target), table.site_lines[site])
        for (place, target), line in first_lines.items():
            links[Link(graph.node_at(file, place), Node(SYMBOL, target), "calls")] = line
    return links


def _call_shape(snapshot: Snapshot, names: Names) -> Shape:
    graph, table = snapshot.calls, snapshot.calls.table
    targets = list(map(names.symbols.__getitem__, graph.targets))

    def shape(file: int) -> object:
        rows = slice(graph.first_callees[file], graph.first_callees[file + 1])
        reached = targets[graph.first_targets[rows.start] : graph.first_targets[rows.stop]]
        return graph.site_columns(file), table.callee_vias[rows], table.target_counts[rows], reached

    return shape


def _references(snapshot: Snapshot, files: list[int]) -> Links:
    """A file's use of a name that it imports, and any code's use of a name without calling it."""
    graph, first, referenced = snapshot.calls, snapshot.edges.first_references, snapshot.edges.referenced
    imported = [(Node(FILE, file), target) for file in files for target in referenced[first[file] : first[file + 1]]]
    named = [(graph.node_at(file, place), target) for file in files for place, target in graph.uses_in(file)]
    return dict.fromkeys(Link(user, Node(SYMBOL, target), "references") for user, target in imported + named)


def _reference_shape(snapshot: Snapshot, names: Names) -> Shape:
    first, first_uses, users = snapshot.edges.first_references, snapshot.calls.first_uses, snapshot.sections[Uses].users
    imported = list(map(names.symbols.__getitem__, snapshot.edges.referenced))
    named = list(map(names.symbols.__getitem__, snapshot.calls.used))

    def shape(file: int) -> object:
        uses = slice(first_uses[file], first_uses[file + 1])
        return imported[first[file] : first[file + 1]], users[uses], named[uses]

    return shape


FAMILIES = {
    "imports": Family(_imports, _import_shape),
    "calls": Family(_calls, _call_shape),
    "references": Family(_references, _reference_shape),
}
