"""Records which nodes a breadth-first walk reached, and by which paths.

A walk from a widely used function reaches most of a program, but an answer shows only the first few nodes. So the work
has two phases:

1. A search (`searches.py`) adds each level as a plain set, with a function that can produce the hops into it.
2. When an answer needs a node, the levels up to its own are sorted, and the first hop to each of their nodes is kept.

For example, if a walk has 60 nodes at depth 1 and 9,000 at depth 2, an answer of 50 rows sorts only the first 60.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from query_core.model.calls import CallSite
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

REFERENCE, SETUP = "reference", "setup"


class Hop(Struct, gc=False):
    """The step by which a walk first reached a node."""

    node: Node
    through: Node | None
    """The previous node on the path, or None if that node exists only in the baseline."""
    lines: list[int] | None
    """The lines of the calls. None for a hop to a caller, whose lines `Walk.lines` looks up on demand."""
    via: str
    candidates: int = 1
    gone: str | None = None
    """The id of the previous node, if it exists only in the baseline."""
    depth: int = 1


Steps = Callable[[list[Node], set[Node]], Iterable[Hop]]
"""Takes a sorted level and the next level, and yields the hops between them. It may yield other hops too."""


class Walk:
    def __init__(self, snapshot: Snapshot, starts: list[Node]) -> None:
        self.snapshot = snapshot
        self.starts = starts
        self.reached: set[Node] = set()
        self.searched: list[set[Node]] = []
        """For each step, the nodes from which the search went on."""
        self.unsearched: set[Node] = set()
        """The nodes at which it stopped because of its depth."""
        self.unknown_calls: list[int] = []
        """The rows of the call sites with an unknown target that could lead further, in runs of one depth and state."""
        self._run_ends: list[int] = []
        self._levels: list[tuple[set[Node], Steps]] = []
        self._ordered = [starts]
        self._hops: dict[Node, Hop] = {}

    def add_level(self, nodes: set[Node], steps: Steps) -> set[Node]:
        """Add the nodes that were not reached before as the next level, and return them."""
        level = nodes - self.reached
        self.reached |= level
        self._levels.append((level, steps))
        return level

    def add_unknown_calls(self, sites: Iterable[int]) -> None:
        self.unknown_calls += sites
        self._run_ends.append(len(self.unknown_calls))

    def within(self, depth: int) -> set[Node]:
        return set[Node]().union(*(level for level, _ in self._levels[:depth]))

    def in_order(self, nodes: set[Node]) -> Iterator[Hop]:
        """Yield the hops to these nodes by depth, and within one depth by relevance."""
        for depth, (level, _) in enumerate(self._levels, 1):
            if not level.isdisjoint(nodes):
                while len(self._ordered) <= depth:
                    self._order_next_level()
                yield from map(self._hops.__getitem__, filter(nodes.__contains__, self._ordered[depth]))

    def path_back(self, hop: Hop) -> list[Hop]:
        """List the hops from this one back to the start of the walk."""
        path = [hop]
        while path[-1].through and path[-1].depth > 1:
            path.append(self._hops[path[-1].through])
        return path

    def lines(self, hop: Hop) -> list[int]:
        if hop.lines is not None:
            return sorted(set(hop.lines))
        return self.snapshot.calls.lines_between(hop.node, hop.through) if hop.through else []

    def first_unknown_calls(self, count: int) -> list[CallSite]:
        """Return the first call sites with an unknown target. Each run is sorted by file and line."""
        graph, found = self.snapshot.calls, list[CallSite]()
        for first, end in pairwise([0, *self._run_ends]):
            if first < min(end, count):
                rows, wanted = sorted(self.unknown_calls[first:end]), min(end, count) - first
                last = graph.location(rows[wanted - 1])
                sites = map(graph.site, rows[: bisect_right(rows, last, key=graph.location)])
                found += sorted(sites, key=lambda site: (graph.location(site.row), site))[:wanted]
        return found

    def _order_next_level(self) -> None:
        """Sort the next level, and keep the first hop to each node with the lines of all calls between its two ends."""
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
        self._ordered.append(self._by_relevance(hops))

    def _by_relevance(self, hops: dict[Node, Hop]) -> list[Node]:
        """Sort calls before references, certain calls before ambiguous ones, and the same top folder before others."""
        ids = self.snapshot.tree.id
        tops = {node: ids(node).partition("/")[0] for node in {hop.through for hop in hops.values()} if node}

        def order(node: Node) -> tuple[bool, bool, bool, str]:
            hop, own = hops[node], ids(node)
            is_far = hop.through is not None and own.partition("/")[0] != tops[hop.through]
            return hop.via == REFERENCE, hop.candidates > 1, is_far, own

        return sorted(hops, key=order)
