"""What the rules on metrics share: the nodes that they see, and those nodes' values."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from query_core.dataset.sections import INNER
from query_core.metrics.catalogue import is_catalogued, metric_named
from query_core.metrics.columns import column, has_metric
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rounding import product, rounded
from query_core.rules.rule import FilteredRule, Violation

Kind = Literal["file", "symbol", "module", "external", "package"]

_NOUNS = {FILE: " of a file", SYMBOL: "", EXTERNAL: " of an external package"}


class MetricRule(FilteredRule, kw_only=True):
    kind: Kind | None = None

    def factors(self) -> list[str]:
        """The metrics whose product is judged. Most rules have one."""
        raise NotImplementedError

    def __post_init__(self) -> None:
        if unknown := [name for name in self.factors() if not is_catalogued(name)]:
            raise ValueError(f"metric: {unknown[0]!r} is not a metric that coresample measures")
        if self.kind in (None, FILE, SYMBOL, EXTERNAL) and not self._tables():
            raise ValueError(f"kind: no {self.kind or 'node'} has {' and '.join(self.factors())}")

    def obstacle(self, snapshot: Snapshot) -> str | None:
        for name in self.factors():
            if not has_metric(snapshot, name):
                history = metric_named(name).family == "history"
                return "It needs git history." if history else f"Nothing in the snapshot has {name}."
        return super().obstacle(snapshot) if self.code_only else None

    def subject(self) -> str:
        """Begins a sentence: "Lines (loc) of a file"."""
        labels = " × ".join(metric_named(name).label.replace(" (", " over ").rstrip(")") for name in self.factors())
        return f"{labels.capitalize()} ({' × '.join(self.factors())}){_NOUNS[(self._tables() or [FILE])[0]]}"

    def values(self, snapshot: Snapshot, wanted: Callable[[float], bool]) -> Iterator[tuple[Node, float]]:
        """The nodes that the rule sees, where all factors exist and their product is wanted."""
        # A function's scores include its inner functions, so those would be reported twice.
        outermost_only = any(metric_named(name).family == "complexity" for name in self.factors())
        for table in self._tables():
            for row, value in _products([column(snapshot, name, table) for name in self.factors()], wanted):
                if table == SYMBOL and outermost_only and snapshot.tree.symbols.flags[row] & INNER:
                    continue
                if self.sees(snapshot, node := Node(table, row)):
                    yield node, value

    def violation(self, node: Node, value: float, threshold: float) -> Violation:
        metric = " * ".join(self.factors())
        message = f"{metric}={rounded(value)} {'<' if value < threshold else '>'} {rounded(threshold)}"
        return Violation(node, message, metric, value, threshold, is_minimum=value < threshold)

    def _tables(self) -> list[str]:
        """Without `kind`: the stored nodes that are not symbols, unless only symbols have the metric."""
        shared = [
            table
            for table in (FILE, EXTERNAL, SYMBOL)
            if all(table in metric_named(name).applies_to for name in self.factors())
        ]
        if self.kind:
            return [table for table in shared if table == self.kind]
        return [table for table in shared if table != SYMBOL] or shared


def _products(columns: list[Sequence[Any]], wanted: Callable[[float], bool]) -> Iterator[tuple[int, float]]:
    """The rows whose product is wanted, each with it. Most rows share their factors, which are judged only once."""

    def is_wanted(factors: tuple[Any, ...]) -> bool:
        return None not in factors and wanted(product(factors))

    passing = set(filter(is_wanted, set(zip(*columns, strict=True))))
    return ((row, product(factors)) for row, factors in enumerate(zip(*columns, strict=True)) if factors in passing)
