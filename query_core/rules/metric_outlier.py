"""Reports nodes on which a metric is above a percentile of all nodes of their kind."""

from collections.abc import Iterable

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.rules.metric_rule import describe_metric, matching_values, metric_violation
from query_core.settings.rules import MetricOutlier
from query_core.support.rounding import rounded


def describe(rule: MetricOutlier) -> str:
    floor = "" if rule.floor is None else f", unless it is at most {rule.floor:g}"
    return f"{describe_metric(rule)} must not be above percentile {rule.percentile:g} of its kind{floor}."


def check(rule: MetricOutlier, snapshot: Snapshot) -> Iterable[Violation]:
    sample = list(matching_values(rule, snapshot, lambda value: value > 0 or not rule.rank_non_zero))
    if len(sample) < rule.min_sample:
        return
    threshold = _percentile(sorted(value for _, value in sample), rule.percentile)
    for node, value in sample:
        if value > threshold and (rule.floor is None or value > rule.floor):
            yield metric_violation(rule, node, value, threshold)


def _percentile(ordered: list[float], percentile: float) -> float:
    """Interpolate linearly between the two nearest values."""
    index = (len(ordered) - 1) * percentile / 100
    low, high = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    return rounded(low + (high - low) * (index % 1), 6)
