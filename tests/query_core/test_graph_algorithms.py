"""Compares each graph algorithm with a slow and obvious implementation."""

from itertools import pairwise, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from query_core.graph.components import components, cyclic_components
from query_core.graph.loops import shortest_loop
from query_core.graph.pagerank import pagerank
from query_core.metrics.cycles import Cycle

VERTICES = range(6)
EDGES = st.sets(st.tuples(st.sampled_from(VERTICES), st.sampled_from(VERTICES)), max_size=14)


def graph_of(edges):
    """Build a graph in which a vertex with no outgoing edge has no entry."""
    return {source: [b for a, b in sorted(edges) if a == source] for source, _ in edges}


def reachable(edges):
    pairs = set(edges)
    for via, a, b in product(VERTICES, repeat=3):
        if (a, via) in pairs and (via, b) in pairs:
            pairs.add((a, b))
    return pairs


@given(EDGES)
def test_components_are_the_vertices_that_reach_each_other_with_targets_first(edges):
    reach, found = reachable(edges), components(graph_of(edges))
    groups = {
        tuple(other for other in VERTICES if other == vertex or {(vertex, other), (other, vertex)} <= reach)
        for edge in edges
        for vertex in edge
    }
    assert sorted(map(tuple, found)) == sorted(groups)
    place = {vertex: number for number, members in enumerate(found) for vertex in members}
    assert all(place[source] >= place[target] for source, target in edges)
    cyclic = [group for group in sorted(groups) if (group[0], group[0]) in reach]
    assert sorted(map(tuple, cyclic_components(graph_of(edges)))) == cyclic


@given(EDGES, st.sampled_from(VERTICES))
def test_a_shortest_loop_is_among_the_shortest_of_all_loops(edges, start):
    others = [vertex for vertex in VERTICES if vertex != start]
    walks = ([start, *rest] for size in VERTICES for rest in permutations(others, size))
    loops = [walk for walk in walks if set(pairwise([*walk, start])) <= edges]
    assert shortest_loop(graph_of(edges), start) in ([loop for loop in loops if len(loop) == len(loops[0])] or [[]])


def test_a_very_long_loop_needs_no_recursion():
    size = 20_000
    ring = {vertex: [(vertex + 1) % size] for vertex in range(size)}
    assert components(ring) == [shortest_loop(ring, 0)] == [list(range(size))]


@given(
    st.lists(st.tuples(st.sampled_from(VERTICES), st.sampled_from(VERTICES), st.sampled_from([0.5, 1])), max_size=14)
)
def test_pagerank_is_where_a_random_walk_settles(edges):
    def chance(source, target):
        total = sum(weight for a, _, weight in edges if a == source)
        followed = sum(weight for a, b, weight in edges if (a, b) == (source, target))
        return 0.15 / len(VERTICES) + 0.85 * (followed / total if total else 1 / len(VERTICES))

    matrix = [[chance(source, target) for source in VERTICES] for target in VERTICES]
    walker = [1, 0, 0, 0, 0, 0]
    for _ in range(150):
        walker = [sum(step * here for step, here in zip(row, walker, strict=True)) for row in matrix]
    assert pagerank(len(VERTICES), edges) == pytest.approx(walker, abs=1e-5)


def test_a_huge_cycle_has_its_loops_followed_for_a_thousand_members():
    spokes = range(1, 3000)
    star = Cycle([0, *spokes], {0: dict.fromkeys(spokes)} | {spoke: {0: None} for spoke in spokes})
    loop, cuts = star.analyse()
    assert loop == [(0, 1), (1, 0)]
    assert (len(cuts), {remaining for remaining, _, _ in cuts}) == (2 * 2999, {2999})
    assert sum(loops for _, loops, _ in cuts) == 2 * 1000


def test_an_empty_graph_has_no_ranks_and_no_components():
    assert (pagerank(0, []), components({})) == ([], [])
