"""Import cycles: groups of files that all reach each other by imports."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from query_core.graph.components import cyclic_components, reverse
from query_core.graph.cuts import Edge, left_after_cuts
from query_core.graph.loops import shortest_loop
from query_core.metrics.dependencies import imports_among
from query_core.model.edges import Edge as Import
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

# One member's loop can take a search of the whole cycle, so in a larger one they are followed for a sample.
_MOST_FOLLOWED = 1000


class Anatomy(NamedTuple):
    loop: list[Edge]
    """One of the shortest."""
    cuts: list[tuple[int, int, Edge]]
    """What remains, the loops through it, and the import. The best first."""


class Cycle(NamedTuple):
    members: list[int]
    """Sorted."""
    imports: dict[int, dict[int, Import]]
    """From each member to the members that it imports, with the statements that count."""

    def loop_through(self, member: int) -> list[int]:
        return shortest_loop(self.imports, member)

    def anatomy(self) -> Anatomy:
        importers = reverse(self.imports)
        followed = self.members[:: ceil(len(self.members) / _MOST_FOLLOWED)]
        loops = [list(pairwise([*shortest_loop(self.imports, file, importers), file])) for file in followed]
        uses, left = Counter(edge for loop in loops for edge in loop), left_after_cuts(self.imports)
        edges = ((source, target) for source, targets in self.imports.items() for target in targets)
        cuts = sorted((left.get(edge, len(self.members)), -uses.get(edge, 0), edge) for edge in edges)
        return Anatomy(min(loops, key=len), [(remaining, -negated, edge) for remaining, negated, edge in cuts])


def import_cycles(snapshot: Snapshot, sees: Callable[[Node], bool], *, type_only: bool, deferred: bool) -> list[Cycle]:
    seen = list(map(sees, snapshot.tree.file_nodes))
    graph: dict[int, dict[int, Import]] = defaultdict(dict)
    # An implied import has no place in an order of loading, just as a deferred one has none.
    counted = imports_among(snapshot, seen, type_only=type_only, deferred=deferred, implied=deferred)
    for (source, target), edge in counted.items():
        graph[source][target] = edge
    cycles = []
    for members in sorted(cyclic_components(graph)):
        inside = set(members)
        imports = {file: {to: edge for to, edge in graph[file].items() if to in inside} for file in members}
        cycles.append(Cycle(members, imports))
    return cycles
