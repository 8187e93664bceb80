"""How the work on some code is spread over people."""

from collections.abc import Mapping
from itertools import compress

from query_core.contract.results import Result
from query_core.metrics.activity import bus_factor
from query_core.model.history import DAY, History
from query_core.rounding import share


class Knowledge(Result, kw_only=True):
    """Of people, without bots. The figures are null where nobody did anything."""

    amount: int
    authors: int
    bus_factor: int | None
    top_share: float | None
    inactive_share: float | None


class KnowledgeSummary(Result, kw_only=True):
    by_lines: Knowledge
    """In the window."""
    by_commits: Knowledge
    """Over all of history."""


class People:
    def __init__(self, history: History, inactive_days: int) -> None:
        self._bots = history.authors.bots
        self.active = [time >= history.now - inactive_days * DAY for time in history.last_commit_times]
        """For each author."""

    def among(self, amounts: Mapping[int, int]) -> dict[int, int]:
        """Without bots, and without those who did nothing."""
        return {author: amount for author, amount in amounts.items() if amount and not self._bots[author]}

    def knowledge(self, amounts: Mapping[int, int]) -> Knowledge:
        own = self.among(amounts)
        total, active = sum(own.values()), sum(compress(own.values(), map(self.active.__getitem__, own)))
        return Knowledge(
            amount=total,
            authors=len(own),
            bus_factor=bus_factor(list(own.values())),
            top_share=share(max(own.values()), total) if total else None,
            inactive_share=share(total - active, total) if total else None,
        )
