"""Tells the findings that a change's author answers for from those that have another cause, or hardly moved."""

from query_core.comparison.subject import Subject
from query_core.findings.records import FindingRecord
from query_core.metrics.catalogue import metric_named
from query_core.metrics.inner_functions import WHOLE_COMPLEXITY
from query_core.metrics.values import metric_value
from query_core.settings.rules import MetricOutlier, MetricRule
from query_core.support.rounding import rounded

_COMPLEXITY_TOLERANCE = 10
_SHARE_OF_LIMIT = 0.1


def is_caused(subject: Subject, found: FindingRecord) -> bool:
    """Return whether the change caused a finding. It did not if a node became an outlier because others changed."""
    return not isinstance(found.rule, MetricOutlier) or subject.baseline_value(found) != found.violation.value


def is_from_history(found: FindingRecord) -> bool:
    """Return whether a finding measures history, as a hotspot does. Any edit moves it, and no edit can undo that."""
    rule = found.rule
    return isinstance(rule, MetricRule) and any(metric_named(name).family == "history" for name in rule.factors())


def tolerance(found: FindingRecord) -> float:
    """Return by how much an old finding may get worse in one change."""
    rule = found.rule
    if not isinstance(rule, MetricRule):
        return 0
    if rule.tolerance is not None:
        return rule.tolerance
    metric, *others = rule.factors()
    if not others and ("cognitive" in metric or "cyclomatic" in metric):
        return _COMPLEXITY_TOLERANCE
    return rounded(abs(found.violation.threshold or 0) * _SHARE_OF_LIMIT, 6)


def is_tolerated(subject: Subject, found: FindingRecord) -> bool:
    """Return whether an old finding got worse or better by no more than its tolerance."""
    if found.status not in ("worsened", "improved"):
        return False
    value, before = found.violation.value, earlier_value(subject, found)
    return value is not None and before is not None and rounded(abs(value - before), 6) <= tolerance(found)


def earlier_value(subject: Subject, found: FindingRecord) -> float | None:
    """Return an old finding's value at the baseline, or an upper bound if that did not measure own complexity."""
    if found.before:
        return found.before.violation.value
    comparison = subject.comparison
    assert comparison
    return metric_value(comparison.base, WHOLE_COMPLEXITY, comparison.before(found.violation.node))
