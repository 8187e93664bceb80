"""Explains each of the top hotspots in a sentence."""

from msgspec import UNSET, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.results import NodeRef, Result
from query_core.findings.records import by_file
from query_core.metrics.columns import column
from query_core.metrics.hotspots import Hotspot
from query_core.metrics.values import metric_value
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted


class LookFirst(Result, kw_only=True):
    node: NodeRef
    score: float
    churn: float
    complexity: float
    recency: float
    reasons: list[str]
    summary: str
    worst_function: NodeRef | UnsetType = UNSET


def look_first(subject: Subject, top: list[Hotspot], window: str, cutoff: float) -> list[LookFirst]:
    snapshot, open_findings = subject.head, by_file(subject.open_findings())
    rows = []
    for hotspot in top:
        findings = len(open_findings.get(hotspot.node, ()))
        worst = _worst_function(snapshot, hotspot.node)
        summary = (
            f"{_changes(snapshot, hotspot, window)}, and "
            f"{snapshot.tree.symbols.names[worst.row] if worst else 'it'} has a complexity of {hotspot.complexity}."
        )
        reasons = ["over-cutoff"] * (hotspot.score >= cutoff) + ["findings"] * bool(findings)
        rows.append(
            LookFirst(
                node=subject.ref(hotspot.node),
                score=hotspot.score,
                churn=hotspot.churn,
                complexity=hotspot.complexity,
                recency=hotspot.recency,
                reasons=reasons or ["churn-complexity"],
                summary=summary + (f" The file has {counted(findings, 'open finding')}." if findings else ""),
                worst_function=subject.ref(worst) if worst else UNSET,
            )
        )
    return rows


def _changes(snapshot: Snapshot, hotspot: Hotspot, window: str) -> str:
    """Say how much a hotspot changed. Its commits may reach further back than its lines were counted."""
    assert snapshot.history
    lines = counted(hotspot.churn, "line")
    commits = counted(metric_value(snapshot, f"churn_{window}_commits", hotspot.node) or 0, "commit")
    of_lines, of_commits = (snapshot.history.phrase(window, lines=each) for each in (True, False))
    if of_lines == of_commits:
        return f"{lines} changed in {commits} {of_lines}"
    return f"{lines} changed {of_lines}, it had {commits} {of_commits}"


def _worst_function(snapshot: Snapshot, file: Node) -> Node | None:
    complexities = column(snapshot, "symbol_cognitive", SYMBOL)
    functions = [symbol for symbol in snapshot.tree.symbol_range(file) if complexities[symbol]]
    return Node(SYMBOL, max(functions, key=lambda symbol: complexities[symbol] or 0)) if functions else None
