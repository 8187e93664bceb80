"""Adapts the default rule on complexity to a snapshot from before own complexity was measured."""

from msgspec.structs import replace

from query_core.metrics.columns import has_metric
from query_core.metrics.inner_functions import OWN_COMPLEXITY, WHOLE_COMPLEXITY
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import AnyRule, MetricMax

RULE_ID = "function-complexity"


def lacks_own_complexity(snapshot: Snapshot) -> bool:
    return has_metric(snapshot, WHOLE_COMPLEXITY) and not has_metric(snapshot, OWN_COMPLEXITY)


def checks_own_complexity(rule: object) -> bool:
    return isinstance(rule, MetricMax) and (rule.id, rule.metric) == (RULE_ID, OWN_COMPLEXITY)


def rules_to_run(snapshot: Snapshot) -> list[AnyRule]:
    """Return the snapshot's rules. An older snapshot keeps its findings, as its whole complexity is checked instead."""
    if not lacks_own_complexity(snapshot):
        return snapshot.rules
    return [replace(rule, metric=WHOLE_COMPLEXITY) if checks_own_complexity(rule) else rule for rule in snapshot.rules]
