"""A snapshot's imports, calls and references, a file at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from itertools import repeat
from operator import and_
from typing import NamedTuple

from query_core.dataset.calls import VIAS, Uses
from query_core.dataset.sections import DEFERRED, IMPLIED, TYPE_ONLY, Imports
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot

_LSP = VIAS.index("lsp")
_MANNERS = {TYPE_ONLY: " (type-only)", DEFERRED: " (deferred)", IMPLIED: " (implied)"}


Link = tuple[Hashable, Hashable, str]
"""The names of its source and its target, and its kind."""

Links = dict[Link, int | None]
"""With the first line of each, where that is known."""


class Names(NamedTuple):
    """What a snapshot's nodes are called, so that two snapshots call the same node the same."""

    vertices: Sequence[Hashable]
    symbols: Sequence[Hashable]

    def of_symbols_in(self, snapshot: Snapshot, file: int) -> Sequence[Hashable]:
        first = snapshot.tree.first_symbols
        return self.symbols[first[file] : first[file + 1]]

    def of_places(self, snapshot: Snapshot, file: int) -> list[Hashable]:
        """For what `Tree.places` gives."""
        return [self.vertices[file], *self.of_symbols_in(snapshot, file)]


Shape = Callable[[int], object]
"""All that a file's links are made of, but for lines. It is much cheaper to compare than the links themselves."""


class Family(NamedTuple):
    links: Callable[[Snapshot, Names, list[int]], Links]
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
    return (
        family.links(head, head_names, _files_but(head, same)),
        family.links(base, base_names, _files_but(base, same.values())),
    )


def _whole_shape(family: Family, snapshot: Snapshot, names: Names) -> Shape:
    """A link's source is a place among its file's symbols, so those belong to the shape."""
    shape = family.shape(snapshot, names)
    return lambda file: (shape(file), names.of_symbols_in(snapshot, file))


def _files_but(snapshot: Snapshot, files: Iterable[int]) -> list[int]:
    return sorted(set(range(snapshot.tree.size(FILE))).difference(files))


def _imports(snapshot: Snapshot, names: Names, files: list[int]) -> Links:
    table, first, first_sites = snapshot.sections[Imports], snapshot.edges.first_imports, snapshot.edges.first_sites
    links = Links()
    for file in files:
        for row in range(first[file], first[file + 1]):
            flags = reduce(and_, table.site_flags[first_sites[row] : first_sites[row + 1]])
            manner = next(words for flag, words in _MANNERS.items() if flags & flag) if flags else ""
            link = names.vertices[file], names.vertices[table.targets[row]], table.kinds[row] + manner
            links[link] = table.site_start_lines[first_sites[row]]
    return links


def _import_shape(snapshot: Snapshot, names: Names) -> Shape:
    table, first, first_sites = snapshot.sections[Imports], snapshot.edges.first_imports, snapshot.edges.first_sites
    targets = list(map(names.vertices.__getitem__, table.targets))

    def shape(file: int) -> object:
        rows = slice(first[file], first[file + 1])
        flags = table.site_flags[first_sites[rows.start] : first_sites[rows.stop]]
        return targets[rows], table.kinds[rows], table.site_counts[rows], flags

    return shape


def _calls(snapshot: Snapshot, names: Names, files: list[int]) -> Links:
    """Without those of a language server: a map is of one snapshot, so they would all seem to have come or gone."""
    graph, table, first_targets, links = snapshot.calls, snapshot.calls.table, snapshot.calls.first_targets, Links()
    named = list(map(names.symbols.__getitem__, graph.targets))
    for file in files:
        callers = names.of_places(snapshot, file)
        targets = [
            () if table.callee_vias[callee] == _LSP else named[first_targets[callee] : first_targets[callee + 1]]
            for callee in range(graph.first_callees[file], graph.first_callees[file + 1])
        ]
        lines = table.site_lines[graph.first_sites[file] : graph.first_sites[file + 1]]
        for place, callee, line in zip(*graph.site_columns(file), lines, strict=True):
            for target in targets[callee]:
                links.setdefault((callers[place], target, "calls"), line)
    return links


def _call_shape(snapshot: Snapshot, names: Names) -> Shape:
    graph, table = snapshot.calls, snapshot.calls.table
    targets = list(map(names.symbols.__getitem__, graph.targets))

    def shape(file: int) -> object:
        rows = slice(graph.first_callees[file], graph.first_callees[file + 1])
        reached = targets[graph.first_targets[rows.start] : graph.first_targets[rows.stop]]
        return graph.site_columns(file), table.callee_vias[rows], table.target_counts[rows], reached

    return shape


def _references(snapshot: Snapshot, names: Names, files: list[int]) -> Links:
    """A file's use of a name that it imports, and any code's use of a name without calling it."""
    graph, first, name_of = snapshot.calls, snapshot.edges.first_references, names.symbols.__getitem__
    links: list[Link] = []
    for file in files:
        targets = map(name_of, snapshot.edges.referenced[first[file] : first[file + 1]])
        links += zip(repeat(names.vertices[file]), targets, repeat("references"))
    for file in files:
        uses = slice(graph.first_uses[file], graph.first_uses[file + 1])
        users = map(names.of_places(snapshot, file).__getitem__, snapshot.sections[Uses].users[uses])
        links += zip(users, map(name_of, graph.used[uses]), repeat("references"))
    return dict.fromkeys(links)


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
