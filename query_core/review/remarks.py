"""Chooses, from all that a snapshot lacks, what bears on the verdict of one change."""

from query_core.comparison.subject import Subject
from query_core.dataset.sections import Completeness, Reason
from query_core.findings.records import rules_not_run, stale_waivers
from query_core.review.verdict import named_files


def remarks(subject: Subject, *, config_changed: bool) -> list[str]:
    """Return a sentence for each. Without a baseline the verdict is on all of the code, so all of its gaps count."""
    head, comparison = subject.head, subject.comparison
    completeness = head.sections[Completeness]
    parts = [completeness.tools] if comparison else completeness.parts()
    gating = {rule.id for rule in head.rules if rule.severity == "error"}
    stale_before = stale_waivers(comparison.base) if comparison and not config_changed else []
    return [
        *(_with_files(reason, completeness) for part in parts for reason in part.reasons),
        *(
            f"The rule {skipped.rule} was not run. {skipped.reason}"
            for skipped in rules_not_run(head)
            if skipped.rule in gating or not comparison
        ),
        *([comparison.copies.why_not_measured] if comparison and comparison.copies.unmeasured_rules else []),
        *(
            f"The waiver of {waiver.rule} on {waiver.node} covers no finding. Remove it, or correct its node."
            for waiver in stale_waivers(head)
            if waiver not in stale_before
        ),
    ]


def _with_files(reason: Reason, completeness: Completeness) -> str:
    ids = [file.id for file in completeness.skipped_files if file.code == reason.code]
    return f"{reason.message.removesuffix('.')}: {named_files(ids)}." if ids else reason.message
