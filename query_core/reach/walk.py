"""What a breadth-first walk reached, and by which way.

A walk from a much used function reaches most of a program, and an answer shows only the first few. So a level is a
plain set until some of it is shown. Only then is it put in order, and the way to each of its nodes worked out.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from query_core.model.calls import CallSite
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

REFERENCE = "reference"


class Hop(Struct, gc=False):
    """How a walk first came to a node."""

    node: Node
    through: Node | None
    """The node before it, unless that is gone."""
    lines: list[int] | None
    """None for a caller's, which `Walk.lines` looks up if they are shown."""
    via: str
    candidates: int = 1
    gone: str | None = None
    """The id that the node before it had in a baseline."""
    depth: int = 1


Steps = Callable[[list[Node], set[Node]], Iterable[Hop]]
"""Takes one level in its order, and the next. It gives the hops between them, and may give others too."""


class Walk:
    def __init__(self, snapshot: Snapshot, starts: list[Node]) -> None:
        self.snapshot = snapshot
        self.starts = starts
        self.reached: set[Node] = set()
        self.unplaced: list[int] = []
        """The rows of the call sites that could have led further, in runs of one depth and state."""
        self._run_ends: list[int] = []
        self._levels: list[tuple[set[Node], Steps]] = []
        self._ordered = [starts]
        self._hops: dict[Node, Hop] = {}

    @property
    def complete(self) -> bool:
        return not self.unplaced and self.snapshot.all_source_analysed

    def add_level(self, nodes: set[Node], steps: Steps) -> set[Node]:
        """Returns those that are new."""
        level = nodes - self.reached
        self.reached |= level
        self._levels.append((level, steps))
        return level

    def add_unplaced(self, sites: Iterable[int]) -> None:
        self.unplaced += sites
        self._run_ends.append(len(self.unplaced))

    def within(self, depth: int) -> set[Node]:
        return set[Node]().union(*(level for level, _ in self._levels[:depth]))

    def in_order(self, nodes: set[Node]) -> Iterator[Hop]:
        """The hops to these nodes: by depth, and then the most telling first."""
        for depth, (level, _) in enumerate(self._levels, 1):
            if not level.isdisjoint(nodes):
                while len(self._ordered) <= depth:
                    self._order_next_level()
                yield from map(self._hops.__getitem__, filter(nodes.__contains__, self._ordered[depth]))

    def way_back(self, hop: Hop) -> list[Hop]:
        """From this hop to the first one of its way."""
        way = [hop]
        while way[-1].through and way[-1].depth > 1:
            way.append(self._hops[way[-1].through])
        return way

    def lines(self, hop: Hop) -> list[int]:
        if hop.lines is not None:
            return sorted(set(hop.lines))
        return self.snapshot.calls.lines_between(hop.node, hop.through) if hop.through else []

    def first_unplaced(self, count: int) -> list[CallSite]:
        """Each run by file and line."""
        graph, found = self.snapshot.calls, list[CallSite]()
        for first, end in pairwise([0, *self._run_ends]):
            if first < min(end, count):
                rows, wanted = sorted(self.unplaced[first:end]), min(end, count) - first
                last = graph.source_place(rows[wanted - 1])
                sites = map(graph.site, rows[: bisect_right(rows, last, key=graph.source_place)])
                found += sorted(sites, key=lambda site: (graph.source_place(site.row), site))[:wanted]
        return found

    def _order_next_level(self) -> None:
        """Keeps the first way to each node, with the lines of all its calls from or to that neighbour."""
        depth = len(self._ordered)
        level, steps = self._levels[depth - 1]
        hops: dict[Node, Hop] = {}
        for hop in steps(self._ordered[-1], level):
            if hop.node not in level:
                continue
            if (first := hops.setdefault(hop.node, hop)) is hop:
                hop.depth = depth
            elif first.through == hop.through and first.lines is not None:
                first.lines += hop.lines or ()
        self._hops |= hops
        self._ordered.append(self._most_telling_first(hops))

    def _most_telling_first(self, hops: dict[Node, Hop]) -> list[Node]:
        """Calls before references, sure ones first, and those of the same top folder before those of examples."""
        ids = self.snapshot.tree.id
        tops = {node: ids(node).partition("/")[0] for node in {hop.through for hop in hops.values()} if node}

        def order(node: Node) -> tuple[bool, bool, bool, str]:
            hop, own = hops[node], ids(node)
            is_far = hop.through is not None and own.partition("/")[0] != tops[hop.through]
            return hop.via == REFERENCE, hop.candidates > 1, is_far, own

        return sorted(hops, key=order)
