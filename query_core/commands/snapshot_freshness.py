from typing import Literal

from query_core.contract.bounds import Bounded, BoundedArguments
from query_core.execution.command import Command


class Freshness(Bounded, kw_only=True):
    fresh: bool
    """True if no file or setting differs. There may still be new commits: compare `commit` with `commitNow`."""
    changed: list[str]
    added: list[str]
    removed: list[str]
    config_changed: bool
    commit: str | None
    commit_now: str | None
    replayed: Literal["nothing"]
    """Always `nothing`, because files are only hashed. `snapshot.verify` analyses them again."""


snapshot_freshness = Command(
    "snapshot.freshness",
    "The files of the working tree that were changed, added or removed since a snapshot. It only hashes.",
    BoundedArguments,
    Freshness,
    None,
)
