"""Finds import cycles, which are groups of files that all reach each other through imports."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from query_core.graph.components import cyclic_components, reverse
from query_core.graph.cuts import Edge, largest_cycle_after_cut
from query_core.graph.loops import shortest_loop
from query_core.metrics.dependencies import imports_among
from query_core.model.edges import Edge as Import
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

# Finding one member's loop can take a search of the whole cycle, so larger cycles use a sample of this many members.
_MAX_FOLLOWED = 1000


class CycleAnalysis(NamedTuple):
    loop: list[Edge]
    """One of the shortest loops in the cycle."""
    cuts: list[tuple[int, int, Edge]]
    """For each import: the size of the largest cycle left without it, the loops through it, and itself. Best cut first.
    """


class Cycle(NamedTuple):
    members: list[int]
    """The rows of the cycle's files, in order."""
    imports: dict[int, dict[int, Import]]
    """Maps each member to the members that it imports, and those to the edge with the statements that count."""

    def loop_through(self, member: int) -> list[int]:
        return shortest_loop(self.imports, member)

    def analyse(self) -> CycleAnalysis:
        importers = reverse(self.imports)
        followed = self.members[:: ceil(len(self.members) / _MAX_FOLLOWED)]
        loops = [list(pairwise([*shortest_loop(self.imports, file, importers), file])) for file in followed]
        uses, left = Counter(edge for loop in loops for edge in loop), largest_cycle_after_cut(self.imports)
        edges = ((source, target) for source, targets in self.imports.items() for target in targets)
        cuts = sorted((left.get(edge, len(self.members)), -uses.get(edge, 0), edge) for edge in edges)
        return CycleAnalysis(min(loops, key=len), [(remaining, -negated, edge) for remaining, negated, edge in cuts])


def import_cycles(
    snapshot: Snapshot, includes: Callable[[Node], bool], *, type_only: bool, deferred: bool, tests: bool
) -> list[Cycle]:
    seen = list(map(includes, snapshot.tree.file_nodes))
    graph: dict[int, dict[int, Import]] = defaultdict(dict)
    # An implied import does not affect the order of loading, so it is treated like a deferred one.
    counted = imports_among(snapshot, seen, type_only=type_only, deferred=deferred, tests=tests, implied=deferred)
    for (source, target), edge in counted.items():
        graph[source][target] = edge
    cycles = []
    for members in sorted(cyclic_components(graph)):
        inside = set(members)
        imports = {file: {to: edge for to, edge in graph[file].items() if to in inside} for file in members}
        cycles.append(Cycle(members, imports))
    return cycles
