"""Presents health as shares, and compares it between two snapshots."""

from query_core.comparison.nodes import Comparison
from query_core.contract.results import Result
from query_core.metrics.health import FunctionLines, function_lines
from query_core.model.nodes import Node
from query_core.model.selection import Selection
from query_core.support.rounding import rounded, share


class HealthLines(Result, kw_only=True):
    total: int
    fine: int
    hard: int
    severe: int


class HealthShares(Result, kw_only=True):
    """The shares of function lines, from 0 to 1. They add up to 1."""

    fine: float
    """This share is the metric `health`."""
    hard: float
    severe: float
    lines: HealthLines


class HealthChange(Result, kw_only=True):
    """Health on both sides of a comparison, in the files that both sides analysed in the same way."""

    before: HealthShares
    now: HealthShares
    delta: float
    """The change in the share of fine lines. Above 0 is better."""
    severe_delta: float
    """The change in the share of severe lines. Above 0 is worse."""
    left_out_files: int
    """The number of files that are left out, because one side did not read them or they changed role."""


def health_shares(lines: FunctionLines) -> HealthShares | None:
    if (fine := lines.health) is None:
        return None
    rest = rounded(1 - fine)
    severe = min(share(lines.severe, lines.total), rest) if lines.hard else rest
    return HealthShares(
        fine=fine,
        hard=rounded(rest - severe),
        severe=severe,
        lines=HealthLines(total=lines.total, fine=lines.fine, hard=lines.hard, severe=lines.severe),
    )


def health_change(comparison: Comparison, node: Node, selection: Selection) -> HealthChange | None:
    """Compare a folder or file with the baseline. Return None if either side has no function lines to compare."""
    if (was := comparison.before(node)) is None:
        return None
    left_out = comparison.uncompared_in(node)
    before = health_shares(function_lines(comparison.base, was, selection.and_not(then for _, then in left_out)))
    now = health_shares(function_lines(comparison.head, node, selection.and_not(row for row, _ in left_out)))
    if before is None or now is None:
        return None
    return HealthChange(
        before=before,
        now=now,
        delta=rounded(now.fine - before.fine),
        severe_delta=rounded(now.severe - before.severe),
        left_out_files=len(left_out),
    )
