"""Tests how the results of the call resolvers are merged."""

from coresample.resolve.call_graph import (
    IN_TREE,
    OUTSIDE,
    UNDETERMINED,
    Callee,
    FileCalls,
    merge_calls,
    site_callees_by_file,
)
from query_core.dataset.calls import VIAS

SERVER = VIAS.index("lsp")
UNKNOWN_RUN = Callee("run", UNDETERMINED)
KNOWN_STOP = Callee("stop", IN_TREE, VIAS.index("scope"), ((0, 1),))


def test_files_are_merged_in_the_order_of_their_numbers():
    first = FileCalls.from_columns([KNOWN_STOP], [[3], [0], [0]], [(0, 2, 5)], hit_limit=False)
    last = FileCalls.from_columns([UNKNOWN_RUN], [[7, 8], [1, 1], [0, 0]], [], hit_limit=True)
    graph = merge_calls(["a.go", "b.md", "c.py"], {"c.py": last}, {"a.go": first})
    assert list(site_callees_by_file(graph.calls)) == [[KNOWN_STOP], [], [UNKNOWN_RUN, UNKNOWN_RUN]]
    assert (graph.calls.site_lines, graph.uses.counts, graph.bounded_files) == ([3, 7, 8], [1, 0, 0], 1)


def test_a_later_resolver_changes_only_the_undetermined_sites():
    static = FileCalls.from_columns([UNKNOWN_RUN, KNOWN_STOP], [[1, 2, 3], [0, 0, 0], [0, 0, 1]], [], hit_limit=False)
    answered = Callee("run", IN_TREE, SERVER, ((0, 2),))
    server = static.with_site_callees([answered, UNKNOWN_RUN, Callee("stop", OUTSIDE, SERVER)])
    graph = merge_calls(["a.py"], {"a.py": static}, {"a.py": server})
    assert list(site_callees_by_file(graph.calls)) == [[answered, UNKNOWN_RUN, KNOWN_STOP]]
    assert graph.counts == {"in_tree": 2, "outside": 0, "unresolved": 0, "undetermined": 1}
