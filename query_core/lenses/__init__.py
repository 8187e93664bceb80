"""Computes the optional parts of `node.get`, which are called lenses. Each has its own module."""

from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.results import Result
from query_core.lenses.centrality import CentralityLens, centrality
from query_core.lenses.coupling import CouplingLens, coupling
from query_core.lenses.exports import Export, exports
from query_core.lenses.score import ScoreLens, score
from query_core.lenses.tests import LinkedTestsLens, tests
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot

LensName = Literal["exports", "score", "centrality", "coupling", "tests"]


class Lenses(Result, kw_only=True):
    """The requested lenses. A lens is null for a kind of node that it does not apply to."""

    exports: list[Export] | UnsetType | None = UNSET
    score: ScoreLens | UnsetType | None = UNSET
    centrality: CentralityLens | UnsetType | None = UNSET
    coupling: CouplingLens | UnsetType | None = UNSET
    tests: LinkedTestsLens | UnsetType | None = UNSET


_LENSES = {"exports": exports, "score": score, "centrality": centrality, "coupling": coupling, "tests": tests}


def apply_lenses(names: list[LensName], snapshot: Snapshot, node: Node, window: str) -> Lenses:
    lenses = Lenses()
    for name in names:
        covered = node.table == FILE or (node.table == SYMBOL and name == "score")
        setattr(lenses, name, _LENSES[name](snapshot, node, window) if covered else None)
    return lenses
