"""Says what tests run of a change, and keeps a rule on that from passing where it is not known."""

from query_core.comparison.nodes import Comparison
from query_core.contract.bounds import Bounds
from query_core.coverage.changed import changed_lines, unmeasured_changes
from query_core.coverage.results import ChangedCoverage, changed_coverage
from query_core.dataset.coverage import Coverage, CoverageChanges
from query_core.model.nodes import FILE, REPO, Node
from query_core.model.selection import PRODUCTION
from query_core.rules.changed_coverage import shortfalls
from query_core.rules.common import rule_applies
from query_core.settings.rules import ChangedCoverageMin
from query_core.support.ids import shown_path


def reviewed_coverage(comparison: Comparison, bounds: Bounds) -> ChangedCoverage | None:
    """Return None if no coverage was imported, and no rule asks for it."""
    head = comparison.head
    if Coverage not in head.sections and not any(isinstance(rule, ChangedCoverageMin) for rule in head.rules):
        return None
    return changed_coverage(head, changed_lines(head, comparison.base), REPO, PRODUCTION, bounds, "change.coverage.")


def coverage_obstacle(comparison: Comparison) -> str | None:
    """Return why an error-level rule on the coverage of changed lines cannot judge this change, if it cannot."""
    head, base = comparison.head, comparison.base
    for rule in head.rules:
        if not isinstance(rule, ChangedCoverageMin) or rule.severity != "error":
            continue
        changes = changed_lines(head, base)
        changes = {file: lines for file, lines in changes.items() if rule_applies(rule, head, Node(FILE, file))}
        missing, recorded = unmeasured_changes(head, changes), head.sections.get(CoverageChanges)
        if Coverage not in head.sections:
            if missing:
                return f"The rule {rule.id} needs coverage, and none was imported. Give `--coverage FILE`."
        elif missing:
            (file, reason), *others = missing.items()
            named = shown_path(head.tree.files.ids[file]) + f" and {len(others):,} more" * bool(others)
            return (
                f"The rule {rule.id} cannot judge {named}. {reason} "
                "Measure this version of the code, or add the file to the rule's `exclude`."
            )
        elif not (recorded and recorded.since == base.record.digest) and any(shortfalls(rule, head, changes)):
            return (
                f"Tests run too few of the changed lines for the rule {rule.id}. "
                "It has findings only against the `--base` that the coverage was imported with."
            )
    return None
