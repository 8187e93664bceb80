"""Says when a ranking rests on too little history to act on."""

from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import Grain, Priority, usable_history

WITHOUT_HISTORY = "There is no history of changes to go by, so this is ranked by complexity alone."
_OFTEN = 3
_QUIET = (
    "The history is quiet: no ranked {grain} was reworked more than twice in the last year, so this order is weak "
    "evidence."
)


def caveat(snapshot: Snapshot, grain: Grain, rows: list[Priority]) -> str | None:
    """Return the sentence that must stand beside these rows, if they need one."""
    if not rows or any(row.rework and row.rework.commits >= _OFTEN for row in rows):
        return None
    return _QUIET.format(grain=grain) if usable_history(snapshot) else WITHOUT_HISTORY
