"""Gives statuses to the findings of the default rule on complexity, when only one side measured own complexity.

The older side's findings are on whole complexity and name outermost functions, so the two lists cannot be matched. Each
finding is instead compared with the other side's value of the finding's own metric. Both sides have whole complexity.
Own complexity equals it in a function without inner functions, and is never above it.
"""

from query_core.comparison.tool_findings import NodeMapping
from query_core.contract.results import Status
from query_core.findings.records import FindingRecord
from query_core.metrics.columns import column
from query_core.metrics.inner_functions import OWN_COMPLEXITY, WHOLE_COMPLEXITY, functions_in
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import rule_applies
from query_core.rules.function_complexity import checks_own_complexity, lacks_own_complexity
from query_core.settings.rules import MetricMax


def is_measured_differently(head: Snapshot, base: Snapshot) -> bool:
    return any(map(checks_own_complexity, head.rules)) and lacks_own_complexity(head) != lacks_own_complexity(base)


def with_status(found: FindingRecord, base: Snapshot, before: NodeMapping) -> FindingRecord:
    """Return a finding of the head with its status, which is None if the baseline's figures cannot tell."""
    violation, rule = found.violation, found.rule
    assert isinstance(rule, MetricMax) and violation.value is not None
    was = before(violation.node)
    whole = _whole_complexity(base, was)
    if was is None or whole is None or whole <= rule.max or not rule_applies(rule, base, was):
        return found._replace(status="new")
    then = _value(base, was, rule.metric)
    status: Status | None
    if then is None:
        is_same = whole == _whole_complexity(found.snapshot, violation.node)
        status = "carryover" if is_same else "worsened" if violation.value > whole else None
        return found._replace(status=status)
    status = "worsened" if violation.value > then else "improved" if violation.value < then else "carryover"
    old = found._replace(snapshot=base, violation=violation._replace(node=was, value=then), node_id=base.tree.id(was))
    return found._replace(status=status, before=old)


def is_gone(old: FindingRecord, head: Snapshot, after: NodeMapping) -> bool:
    """Return whether a finding of the baseline is known to be within the limit now, by the metric that it broke."""
    assert isinstance(old.rule, MetricMax)
    now = after(old.violation.node)
    whole = _whole_complexity(head, now)
    return whole is None or whole <= old.rule.max


def _whole_complexity(snapshot: Snapshot, node: Node | None) -> float | None:
    return None if node is None else column(snapshot, WHOLE_COMPLEXITY, SYMBOL)[node.row]


def _value(snapshot: Snapshot, function: Node, metric: str) -> float | None:
    is_unknown = metric == OWN_COMPLEXITY and functions_in(snapshot, function)
    return None if is_unknown else _whole_complexity(snapshot, function)
