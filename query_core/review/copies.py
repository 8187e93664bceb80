"""Presents the copies that a change added or edited, and keeps a rule on them from passing where they are not known."""

from query_core.comparison.copies.findings import OF_AN_EARLIER_VERSION
from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.contract.bounds import Bounds
from query_core.contract.results import Result, Span
from query_core.dataset.copy_changes import CopyChange, CopyChangeKind
from query_core.findings.records import FindingRecord
from query_core.metrics.copy_places import DuplicateCopy, copy_place
from query_core.settings.rules import CopyRule

_NO_RULE = "Copied code was not measured, because no rule of the type `new-copy` or `forgotten-twin` is enabled."


class ChangedCopy(Result, kw_only=True):
    kind: CopyChangeKind
    finding_id: str
    message: str
    copy: DuplicateCopy
    """The new or edited copy. All lines are those of this snapshot."""
    edits: list[Span]
    """For `forgotten-twin`, the edits that a twin lacks. A deletion is given by the line that follows it."""
    others: list[DuplicateCopy]
    """The code that it copies, or the twins that were not edited. At most the nearest 10 are given."""


class ReviewedCopies(Result, kw_only=True):
    measured: bool
    reason: str | None
    """Why it was not measured."""
    rows: list[ChangedCopy]
    """One for each open finding of the rules on copies. Forgotten twins come first."""


def reviewed_copies(subject: Subject, bounds: Bounds) -> ReviewedCopies | None:
    if subject.comparison is None:
        return ReviewedCopies(measured=False, reason=OF_AN_EARLIER_VERSION, rows=[]) if subject.baseline_id else None
    found, has_rule = subject.comparison.copies, any(isinstance(rule, CopyRule) for rule in subject.head.rules)
    reason = found.why_not_measured or (None if has_rule else _NO_RULE)
    ordered = sorted(found.open, key=lambda finding: not found.changes[finding.id].edits)
    rows = bounds.rows("copies.rows", ordered, lambda finding: _row(finding, found.changes[finding.id]))
    return ReviewedCopies(measured=not reason, reason=reason, rows=rows)


def changed_copy(subject: Subject, finding: FindingRecord) -> ChangedCopy | None:
    """Return None for a finding of any other rule."""
    change = subject.comparison.copies.changes.get(finding.id) if subject.comparison else None
    return _row(finding, change) if change else None


def _row(finding: FindingRecord, change: CopyChange) -> ChangedCopy:
    return ChangedCopy(
        kind="forgotten-twin" if change.edits else "new-copy",
        finding_id=finding.id,
        message=finding.violation.message,
        copy=copy_place(finding.snapshot, change.copy),
        edits=list(finding.violation.flagged) if change.edits else [],
        others=[copy_place(finding.snapshot, other) for other in change.others],
    )


def copies_obstacle(comparison: Comparison) -> str | None:
    """Return why an error-level rule on copies cannot judge this change, if it cannot."""
    gating = [rule.id for rule in comparison.copies.unmeasured_rules if rule.severity == "error"]
    return f"The rule {gating[0]} cannot judge this change. {comparison.copies.why_not_measured}" if gating else None
