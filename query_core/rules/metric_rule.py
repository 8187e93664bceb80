"""Selects the nodes that a rule on metrics applies to, and reads their values."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from query_core.dataset.coverage import NOT_IMPORTED
from query_core.dataset.sections import INNER
from query_core.metrics.catalogue import is_catalogued, metric_named
from query_core.metrics.columns import column, has_metric
from query_core.metrics.inner_functions import INCLUDING_INNER_FUNCTIONS
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, missing_code, rule_applies
from query_core.settings.rules import MetricRule
from query_core.support.rounding import product, rounded

_NEEDS = {"history": "It needs git history.", "coverage": NOT_IMPORTED}
_OF_NODE = {FILE: " of a file", SYMBOL: "", EXTERNAL: " of an external package"}


def metric_problem(rule: MetricRule) -> str | None:
    """Return an error message if the rule names an unknown metric, or a kind of node that lacks the metric."""
    if unknown := [name for name in rule.factors() if not is_catalogued(name)]:
        return f"metric: {unknown[0]!r} is not a metric that coresample measures"
    if rule.kind in (None, FILE, SYMBOL, EXTERNAL) and not _tables(rule):
        return f"kind: no {rule.kind or 'node'} has {' and '.join(rule.factors())}"
    return None


def why_not_run(rule: MetricRule, snapshot: Snapshot) -> str | None:
    # A config is validated when it is loaded, but a dataset from a later version may have rules on newer metrics.
    if problem := metric_problem(rule):
        return f"This version cannot run it ({problem})."
    for name in rule.factors():
        if not has_metric(snapshot, name):
            return _NEEDS.get(metric_named(name).family, f"Nothing in the snapshot has {name}.")
    return missing_code(rule, snapshot) if rule.code_only else None


def describe_metric(rule: MetricRule) -> str:
    """Return the subject of the sentence that states the rule, such as "Lines (loc) of a file"."""
    labels = " × ".join(metric_named(name).label.replace(" (", " over ").rstrip(")") for name in rule.factors())
    return f"{labels.capitalize()} ({' × '.join(rule.factors())}){_OF_NODE[(_tables(rule) or [FILE])[0]]}"


def matching_values(
    rule: MetricRule, snapshot: Snapshot, predicate: Callable[[float], bool]
) -> Iterator[tuple[Node, float]]:
    """Yield each node that the rule applies to and whose value satisfies the predicate, together with that value."""
    # Where a score includes those of inner functions, they would be reported twice.
    outermost_only = not INCLUDING_INNER_FUNCTIONS.isdisjoint(rule.factors())
    for table in _tables(rule):
        for row, value in _products([column(snapshot, name, table) for name in rule.factors()], predicate):
            if table == SYMBOL and outermost_only and snapshot.tree.symbols.flags[row] & INNER:
                continue
            if rule_applies(rule, snapshot, node := Node(table, row)):
                yield node, value


def metric_violation(rule: MetricRule, node: Node, value: float, threshold: float) -> Violation:
    metric = " * ".join(rule.factors())
    message = f"{metric}={rounded(value)} {'<' if value < threshold else '>'} {rounded(threshold)}"
    return Violation(node, message, metric, value, threshold, is_minimum=value < threshold)


def _tables(rule: MetricRule) -> list[str]:
    """Return the tables to check. A rule without `kind` skips symbols, unless only symbols have the metric."""
    shared = [
        table
        for table in (FILE, EXTERNAL, SYMBOL)
        if all(table in metric_named(name).applies_to for name in rule.factors())
    ]
    if rule.kind:
        return [table for table in shared if table == rule.kind]
    return [table for table in shared if table != SYMBOL] or shared


def _products(columns: list[Sequence[Any]], predicate: Callable[[float], bool]) -> Iterator[tuple[int, float]]:
    """Yield each row that has all factors and whose product satisfies the predicate, together with that product.

    Most rows have the same factors as some other row, so each distinct combination is tested only once.
    """

    def passes(factors: tuple[Any, ...]) -> bool:
        return None not in factors and predicate(product(factors))

    passing = set(filter(passes, set(zip(*columns, strict=True))))
    return ((row, product(factors)) for row, factors in enumerate(zip(*columns, strict=True)) if factors in passing)
