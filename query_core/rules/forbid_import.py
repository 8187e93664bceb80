"""Reports imports from one set of files into another that the project has forbidden."""

from collections.abc import Iterable

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, edge_violations
from query_core.settings.rules import ForbidImport
from query_core.support.patterns import matches_any, matches_whole


def describe(rule: ForbidImport) -> str:
    importers, targets, allowed = (" or ".join(patterns) for patterns in _pattern_lists(rule))
    return f"{importers} must not import {targets}{f', except {allowed}' if allowed else ''}."


def check(rule: ForbidImport, snapshot: Snapshot) -> Iterable[Violation]:
    importers, targets, allowed = _pattern_lists(rule)
    ends = ((edge, snapshot.tree.id(edge.source), snapshot.tree.id(edge.target)) for edge in snapshot.edges.imports)
    return edge_violations(
        (edge, f"{source} imports {target}")
        for edge, source, target in ends
        if matches_any(importers, source)
        and matches_any(targets, target)
        and not any(matches_whole(pattern, target) for pattern in allowed)
    )


def _pattern_lists(rule: ForbidImport) -> list[list[str]]:
    """Return the importers, the targets and the exceptions as lists. The config may give each as one string."""
    return [[given] if isinstance(given, str) else given for given in (rule.importers, rule.targets, rule.allowed)]
