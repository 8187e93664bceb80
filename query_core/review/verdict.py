"""Whether a check passes. Failing to analyse is never a pass."""

from typing import Literal, NamedTuple

from query_core.comparison.subject import Subject
from query_core.dataset.sections import Completeness
from query_core.findings.found import Found
from query_core.prose import counted
from query_core.rules.metric_outlier import MetricOutlier

FailOn = Literal["new", "worsened", "any", "none"]
Verdict = Literal["passed", "failed", "unable"]

_FAILING_STATUSES = {"new": ("new",), "worsened": ("new", "worsened")}


class Judgement(NamedTuple):
    verdict: Verdict
    message: str
    failing: list[Found]


def judge(subject: Subject, fail_on: FailOn, *, require_complete: bool) -> Judgement:
    """Only errors fail a check. Without a baseline, each one counts as new."""
    if subject.baseline_id and not subject.comparison:
        return Judgement("unable", "The baseline was indexed by another version, so nothing could be compared.", [])
    errors = [found for found in subject.open_findings() if found.rule.severity == "error"]
    blames = subject.comparison is not None and fail_on in _FAILING_STATUSES
    if blames:
        errors = [found for found in errors if found.status in _FAILING_STATUSES[fail_on] and is_caused(subject, found)]
    which = {"new": "new ", "worsened": "new or worse "}[fail_on] if blames else ""
    if errors and fail_on != "none":
        return Judgement("failed", f"{counted(len(errors), which + 'error')}.", errors)
    if obstacle := _obstacle(subject, require_complete):
        return Judgement("unable", obstacle, [])
    excused = f"{counted(len(errors), 'error')}, on which this check does not fail."
    return Judgement("passed", excused if errors else f"No {which}errors.", [])


def is_caused(subject: Subject, found: Found) -> bool:
    """False for a node that became an outlier only because others changed."""
    return not isinstance(found.rule, MetricOutlier) or subject.baseline_value(found) != found.violation.value


def _obstacle(subject: Subject, require_complete: bool) -> str | None:
    head = subject.head.sections[Completeness]
    if head.source.state == "unable":
        return "No file in a supported language was analysed."
    sides = {
        "": head,
        **({" at the baseline": subject.comparison.base.sections[Completeness]} if subject.comparison else {}),
    }
    for where, side in sides.items():
        if failed := [reason for reason in side.tools.reasons if reason.code == "tool_failed"]:
            return f"A tool failed{where}. {failed[0].message}"
    parts = head.parts() if require_complete else ()
    if reasons := [reason.message for part in parts for reason in part.reasons]:
        return " ".join(["The analysis is incomplete.", *reasons])
    return None
