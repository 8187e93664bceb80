from typing import Literal

from query_core.contract.bounds import Bounded, BoundedArguments
from query_core.contract.results import Result
from query_core.execution.command import Command

Verdict = Literal["matched", "diverged", "not_attempted"]


class Divergence(Result, kw_only=True):
    snapshot_id: int
    section: str
    field: str
    detail: str


class Verification(Bounded, kw_only=True):
    verdict: Verdict
    reason: str | None
    """The reason why verification was not attempted."""
    message: str
    differences: list[Divergence]
    not_replayed: list[str]
    """The parts that were checked only by their hashes, or not at all."""


snapshot_verify = Command(
    "snapshot.verify",
    "Analyses a snapshot's recorded inputs again, with no cache, and compares every field.",
    BoundedArguments,
    Verification,
    None,
)
