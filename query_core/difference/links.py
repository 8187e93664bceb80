"""Lists the links (imports, calls and references) of two snapshots, for the files in which they may differ.

Building every link of a large repository is slow, and most files are unchanged. So there are two phases:

1. Compare each file's shape, which is the slices of the stored columns from which its links are built.
2. Build links only for the files whose shapes differ, and for those that only one snapshot has.

For example, a new comment in `a.py` moves its calls to other lines. Shapes have no lines, so no link is built.
"""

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
_KIND_SUFFIXES = {TYPE_ONLY: " (type-only)", DEFERRED: " (deferred)", IMPLIED: " (implied)"}


Link = tuple[Hashable, Hashable, str]
"""The keys of a link's source and target, and the link's kind."""

Links = dict[Link, int | None]
"""Maps each link to its first line, or to None if that is not known."""


class NodeKeys(NamedTuple):
    """A key for each node of a snapshot, chosen so that the same node has the same key in both snapshots."""

    vertices: Sequence[Hashable]
    symbols: Sequence[Hashable]

    def of_symbols_in(self, snapshot: Snapshot, file: int) -> Sequence[Hashable]:
        first = snapshot.tree.first_symbols
        return self.symbols[first[file] : first[file + 1]]

    def of_file_and_symbols(self, snapshot: Snapshot, file: int) -> list[Hashable]:
        """Return the keys of the nodes that `Tree.file_and_symbols` returns."""
        return [self.vertices[file], *self.of_symbols_in(snapshot, file)]


Shape = Callable[[int], object]
"""Returns the data from which a file's links are built, without lines. It is much faster to compare than links."""


class Family(NamedTuple):
    links: Callable[[Snapshot, NodeKeys, list[int]], Links]
    shape: Callable[[Snapshot, NodeKeys], Shape]


def differing_links(
    family: Family, head: Snapshot, head_keys: NodeKeys, base: Snapshot, base_keys: NodeKeys
) -> tuple[Links, Links]:
    """Return the links of the head and of the baseline, skipping the files whose links are certainly the same."""
    now, then = _whole_shape(family, head, head_keys), _whole_shape(family, base, base_keys)
    files = {head_keys.vertices[file]: file for file in range(head.tree.size(FILE))}
    same = {
        file: old
        for old in range(base.tree.size(FILE))
        if (file := files.get(base_keys.vertices[old])) is not None and now(file) == then(old)
    }
    return (
        family.links(head, head_keys, _files_but(head, same)),
        family.links(base, base_keys, _files_but(base, same.values())),
    )


def _whole_shape(family: Family, snapshot: Snapshot, names: NodeKeys) -> Shape:
    """Add the keys of a file's symbols to its shape, because a link's source is stored as an index into them."""
    shape = family.shape(snapshot, names)
    return lambda file: (shape(file), names.of_symbols_in(snapshot, file))


def _files_but(snapshot: Snapshot, files: Iterable[int]) -> list[int]:
    return sorted(set(range(snapshot.tree.size(FILE))).difference(files))


def _imports(snapshot: Snapshot, names: NodeKeys, files: list[int]) -> Links:
    table, first, first_sites = snapshot.sections[Imports], snapshot.edges.first_imports, snapshot.edges.first_sites
    links = Links()
    for file in files:
        for row in range(first[file], first[file + 1]):
            flags = reduce(and_, table.site_flags[first_sites[row] : first_sites[row + 1]])
            suffix = next(words for flag, words in _KIND_SUFFIXES.items() if flags & flag) if flags else ""
            link = names.vertices[file], names.vertices[table.targets[row]], table.kinds[row] + suffix
            links[link] = table.site_start_lines[first_sites[row]]
    return links


def _import_shape(snapshot: Snapshot, names: NodeKeys) -> Shape:
    table, first, first_sites = snapshot.sections[Imports], snapshot.edges.first_imports, snapshot.edges.first_sites
    targets = list(map(names.vertices.__getitem__, table.targets))

    def shape(file: int) -> object:
        rows = slice(first[file], first[file + 1])
        flags = table.site_flags[first_sites[rows.start] : first_sites[rows.stop]]
        return targets[rows], table.kinds[rows], table.site_counts[rows], flags

    return shape


def _calls(snapshot: Snapshot, names: NodeKeys, files: list[int]) -> Links:
    """Build the call links of some files.

    Calls that a language server resolved are left out. Its map covers one snapshot only, so all of them would seem to
    have been added or removed.
    """
    graph, table, first_targets, links = snapshot.calls, snapshot.calls.table, snapshot.calls.first_targets, Links()
    named = list(map(names.symbols.__getitem__, graph.targets))
    for file in files:
        callers = names.of_file_and_symbols(snapshot, file)
        targets = [
            () if table.callee_vias[callee] == _LSP else named[first_targets[callee] : first_targets[callee + 1]]
            for callee in range(graph.first_callees[file], graph.first_callees[file + 1])
        ]
        lines = table.site_lines[graph.first_sites[file] : graph.first_sites[file + 1]]
        for index, callee, line in zip(*graph.site_columns(file), lines, strict=True):
            for target in targets[callee]:
                links.setdefault((callers[index], target, "calls"), line)
    return links


def _call_shape(snapshot: Snapshot, names: NodeKeys) -> Shape:
    graph, table = snapshot.calls, snapshot.calls.table
    targets = list(map(names.symbols.__getitem__, graph.targets))

    def shape(file: int) -> object:
        rows = slice(graph.first_callees[file], graph.first_callees[file + 1])
        reached = targets[graph.first_targets[rows.start] : graph.first_targets[rows.stop]]
        return graph.site_columns(file), table.callee_vias[rows], table.target_counts[rows], reached

    return shape


def _references(snapshot: Snapshot, names: NodeKeys, files: list[int]) -> Links:
    """Build the links from files to the imported symbols that they use, and from code to uses without a call."""
    graph, first, name_of = snapshot.calls, snapshot.edges.first_references, names.symbols.__getitem__
    links: list[Link] = []
    for file in files:
        targets = map(name_of, snapshot.edges.referenced[first[file] : first[file + 1]])
        links += zip(repeat(names.vertices[file]), targets, repeat("references"))
    for file in files:
        uses = slice(graph.first_uses[file], graph.first_uses[file + 1])
        users = map(names.of_file_and_symbols(snapshot, file).__getitem__, snapshot.sections[Uses].users[uses])
        links += zip(users, map(name_of, graph.used[uses]), repeat("references"))
    return dict.fromkeys(links)


def _reference_shape(snapshot: Snapshot, names: NodeKeys) -> Shape:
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
