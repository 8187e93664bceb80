"""Computes the attention signals. They suggest where to start reading, and do not predict defects."""

from msgspec import Struct, field

from query_core.contract.arguments import Amount
from query_core.contract.results import Result
from query_core.support.formatting import counted
from query_core.support.rounding import rounded


class HotspotWeights(Struct):
    each: Amount = 10
    cap: Amount = 30


class FindingWeights(Struct):
    each_new: Amount = 8
    each_carry: Amount = 3
    cap: Amount = 20


class ComplexityWeights(Struct):
    each: Amount = 1
    budget: Amount = 30
    cap: Amount = 15


class CouplingWeights(Struct):
    each: Amount = 2
    cap: Amount = 10


class Weights(Struct):
    hotspots: HotspotWeights = field(default_factory=HotspotWeights)
    findings: FindingWeights = field(default_factory=FindingWeights)
    complexity: ComplexityWeights = field(default_factory=ComplexityWeights)
    hidden_coupling: CouplingWeights = field(default_factory=CouplingWeights)


class Signal(Result, kw_only=True):
    key: str
    label: str
    penalty: float
    cap: float
    measured: bool
    detail: str


def hotspot_signal(weights: HotspotWeights, count: int, cutoff: float, obstacle: str | None) -> Signal:
    detail = f"{counted(count, 'file scores', 'files score')} {rounded(cutoff):,} or more."
    return _signal("hotspots", "Hotspots", weights.each * count, weights.cap, detail, obstacle)


def findings_signal(weights: FindingWeights, new: int, others: int, obstacle: str | None) -> Signal:
    detail = counted(new + others, "open finding") + (f", {new:,} of them new." if new else ".")
    points = weights.each_new * new + weights.each_carry * others
    return _signal("findings", "Findings", points, weights.cap, detail, obstacle)


def complexity_signal(weights: ComplexityWeights, highest: float, obstacle: str | None) -> Signal:
    detail = f"The highest complexity in a changed file is {highest:,}; the budget is {rounded(weights.budget):,}."
    points = weights.each * max(0, highest - weights.budget)
    return _signal("complexity", "Complexity", points, weights.cap, detail, obstacle)


def coupling_signal(weights: CouplingWeights, pairs: int, obstacle: str | None) -> Signal:
    detail = f"{counted(pairs, 'pair of files changes', 'pairs of files change')} together with no import between them."
    return _signal("hidden-coupling", "Hidden coupling", weights.each * pairs, weights.cap, detail, obstacle)


def _signal(key: str, label: str, points: float, cap: float, detail: str, obstacle: str | None) -> Signal:
    penalty = 0 if obstacle else rounded(min(cap, points))
    return Signal(
        key=key, label=label, penalty=penalty, cap=rounded(cap), measured=not obstacle, detail=obstacle or detail
    )
