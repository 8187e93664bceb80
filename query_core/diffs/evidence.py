"""Sorts what a comparison found by the changed file that it is in."""

from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.difference.combined import difference_from
from query_core.findings.records import FindingRecord
from query_core.review.blame import is_from_history
from query_core.review.leads import Edited, edited_functions
from query_core.support.grouping import grouped
from query_core.support.memoization import memoized


class Evidence(NamedTuple):
    """Each list is keyed by the id that its file has in the head, or in the baseline for what only that has."""

    findings: dict[str, list[FindingRecord]]
    resolved: dict[str, list[FindingRecord]]
    functions: dict[str, list[Edited]]
    removed_functions: dict[str, list[Edited]]


def evidence_of(comparison: Comparison | None) -> Evidence:
    return _evidence(comparison) if comparison else Evidence({}, {}, {}, {})


@memoized
def _evidence(comparison: Comparison) -> Evidence:
    head, base = comparison.head.tree, comparison.base.tree
    findings = [found for found in comparison.findings if found.is_in_a_file and not is_from_history(found)]
    functions = edited_functions(comparison, difference_from(comparison))
    present, removed = [row for row in functions if row.node], [row for row in functions if not row.node]
    return Evidence(
        _by_file([found for found in findings if found.status != "resolved"]),
        _by_file([found for found in findings if found.status == "resolved"]),
        grouped((head.id(head.file_node(row.node)) for row in present if row.node), present),
        grouped((base.id(base.file_node(row.before)) for row in removed if row.before), removed),
    )


def _by_file(findings: list[FindingRecord]) -> dict[str, list[FindingRecord]]:
    trees = (found.snapshot.tree for found in findings)
    files = (tree.id(tree.file_node(found.violation.node)) for tree, found in zip(trees, findings, strict=True))
    return grouped(files, findings)
