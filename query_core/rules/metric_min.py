"""Reports nodes on which a metric is below a minimum."""

from collections.abc import Iterable

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.rules.metric_rule import describe_metric, matching_values, metric_violation
from query_core.settings.rules import MetricMin


def describe(rule: MetricMin) -> str:
    return f"{describe_metric(rule)} must be at least {rule.min:,}."


def check(rule: MetricMin, snapshot: Snapshot) -> Iterable[Violation]:
    for node, value in matching_values(rule, snapshot, lambda value: value < rule.min):
        yield metric_violation(rule, node, value, rule.min)
