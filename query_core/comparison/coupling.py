"""Compares change coupling between two snapshots."""

from query_core.comparison.nodes import Comparison
from query_core.metrics.coupling import coupled_pairs
from query_core.model.nodes import FILE, Node


def earlier_counts(comparison: Comparison, window: str) -> dict[tuple[int, int], int]:
    """Return the shared commits of each pair that was coupled at the baseline, keyed by the files' rows in the head."""
    counts = {}
    for pair in coupled_pairs(comparison.base, window):
        a, b = comparison.after(Node(FILE, pair.a)), comparison.after(Node(FILE, pair.b))
        if a and b:
            counts[min(a.row, b.row), max(a.row, b.row)] = pair.commits
    return counts
