"""Turns what a change did to copied code into the findings of the rules `new-copy` and `forgotten-twin`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from query_core.comparison.copies.changes import ChangedCopies, question_of
from query_core.comparison.copies.versions import enclosing
from query_core.contract.results import Span
from query_core.dataset.copy_changes import Block, CopyChange
from query_core.dataset.source import NoText
from query_core.findings.records import FindingRecord, covers, finding_of
from query_core.model.nodes import SYMBOL
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, rule_applies
from query_core.settings.rules import ForgottenTwin, NewCopy
from query_core.support.formatting import counted
from query_core.support.ids import shown_path

OF_AN_EARLIER_VERSION = "Copied code was not measured, because an earlier version made one of the snapshots."
_NOT_RECORDED = "Copied code was not measured against this baseline. An export compares it only with its `--base`."
_NO_SOURCE = "Copied code was not measured, because the source of one of the snapshots is no longer available."
_NAMED_OTHERS = 2


@dataclass
class CopyFindings:
    open: list[FindingRecord] = field(default_factory=list)
    changes: dict[str, CopyChange] = field(default_factory=dict)
    """What each open finding is about, by its id."""
    waived: int = 0
    unmeasured_rules: list[NewCopy | ForgottenTwin] = field(default_factory=list)
    why_not_measured: str = ""


def copy_findings(copies: ChangedCopies) -> CopyFindings:
    head, result = copies.head, CopyFindings()
    rules = [rule for rule in head.rules if isinstance(rule, NewCopy | ForgottenTwin)]
    if not copies.has_groups:
        return CopyFindings(unmeasured_rules=rules, why_not_measured=OF_AN_EARLIER_VERSION)
    for rule in rules:
        try:
            changes = copies.answer(question_of(rule))
        except NoText as missing:
            result.unmeasured_rules.append(rule)
            result.why_not_measured = _NOT_RECORDED if missing.reason == "not-in-export" else _NO_SOURCE
            continue
        for finding, change in _findings(head, rule, changes):
            if finding is None:
                result.waived += 1
            else:
                result.open.append(finding)
                result.changes[finding.id] = change
    return result


def _findings(
    head: Snapshot, rule: NewCopy | ForgottenTwin, changes: list[CopyChange]
) -> Iterator[tuple[FindingRecord | None, CopyChange]]:
    """Yield None for a finding that is waived. A waiver with `to` takes only that twin out of a finding."""
    seen = Counter[str]()
    for change in changes:
        if change.copy.line_count < rule.min_lines or not rule_applies(rule, head, enclosing(head, change.copy)):
            continue
        others = [other for other in change.others if rule_applies(rule, head, enclosing(head, other))]
        left = [other for other in others if not _is_waived(head, rule, replace(change, others=[other]))]
        if left:
            shown = replace(change, others=left)
            finding = finding_of(head, rule, _violation(head, rule, shown))
            seen[finding.id] += 1
            numbered = f"{finding.id}|{seen[finding.id]}" if seen[finding.id] > 1 else finding.id
            yield finding._replace(id=numbered, status="new"), shown
        elif others:
            yield None, change


def _is_waived(head: Snapshot, rule: NewCopy | ForgottenTwin, change: CopyChange) -> bool:
    if not (waivers := [waiver for waiver in head.waivers if waiver.rule == rule.id]):
        return False
    finding = finding_of(head, rule, _violation(head, rule, change))
    return any(covers(waiver, finding) for waiver in waivers)


def _violation(head: Snapshot, rule: NewCopy | ForgottenTwin, change: CopyChange) -> Violation:
    places = _places(head, change)
    if isinstance(rule, NewCopy):
        message = f"This new block copies {places}"
    else:
        message = f"You changed this copy, and not its {'twins' if change.others[1:] else 'twin'} at {places}"
    flagged = tuple(Span(start_line=at.start_line, end_line=at.end_line) for at in change.edits or [change.copy])
    return Violation(
        enclosing(head, change.copy), message, destination=enclosing(head, change.others[0]), flagged=flagged
    )


def _places(head: Snapshot, change: CopyChange) -> str:
    named = [_place(head, other) for other in change.others[:_NAMED_OTHERS]]
    if rest := len(change.others) - len(named):
        return f"{', '.join(named)} and {'at least ' * change.has_more}{counted(rest, 'other place')}"
    return " and ".join(named)


def _place(head: Snapshot, block: Block) -> str:
    tree, node = head.tree, enclosing(head, block)
    within = f" in {tree.ref(node).name}" if node.table == SYMBOL else ""
    return f"{shown_path(tree.files.ids[block.file])}:{block.start_line}-{block.end_line}{within}"
