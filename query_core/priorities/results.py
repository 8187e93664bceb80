"""Presents a ranked function or file as a row of an answer."""

from query_core.contract.results import NodeRef, Result
from query_core.model.snapshot import Snapshot
from query_core.priorities.first_step import FirstStep, first_step
from query_core.priorities.ranking import Evidence, Priority
from query_core.priorities.reasons import reasons
from query_core.support.rounding import rounded


class PriorityRow(Result, kw_only=True):
    node: NodeRef
    score: float
    """It orders the rows of one grain in one snapshot, and has no unit."""
    complexity: float
    """A function's own complexity, or a file's total."""
    history: Evidence
    """`own` if its own history was read, `file` if the score is estimated from its file's, or `none`."""
    rework: float | None
    """The weighted sum of the commits that came back to it. It and the next three need a `history` of `own`."""
    commits: int | None
    """The commits of the last year that count as rework."""
    fixes: int | None
    """How many of those commits were fixes."""
    age_days: int | None
    """Also null if it is older than the history that was read."""
    reasons: list[str]
    """Whole sentences. The first says how hard it is, and the second how it was reworked."""
    first_step: FirstStep | None
    """What to do first, and where. Null for a file that is not ranked or has no hard function."""


def priority_row(snapshot: Snapshot, priority: Priority) -> PriorityRow:
    own = priority.rework if priority.evidence == "own" else None
    return PriorityRow(
        node=snapshot.tree.ref(priority.node),
        score=priority.score,
        complexity=priority.complexity,
        history=priority.evidence,
        rework=rounded(own.weight) if own else None,
        commits=own.commits if own else None,
        fixes=own.fixes if own else None,
        age_days=int(own.age_days) if own and own.age_days is not None else None,
        reasons=reasons(snapshot, priority),
        first_step=first_step(snapshot, priority),
    )
