"""Reports nodes on which a metric, or a product of metrics, is above a maximum."""

from collections.abc import Iterable

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.rules.metric_rule import describe_metric, matching_values, metric_violation
from query_core.settings.rules import MaximumRule


def describe(rule: MaximumRule) -> str:
    return f"{describe_metric(rule)} must be at most {rule.max:,}."


def check(rule: MaximumRule, snapshot: Snapshot) -> Iterable[Violation]:
    for node, value in matching_values(rule, snapshot, lambda value: value > rule.max):
        yield metric_violation(rule, node, value, rule.max)
