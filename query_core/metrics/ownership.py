"""Measures how the work on some code is distributed among people."""

from collections.abc import Mapping
from itertools import compress

from query_core.contract.results import Result
from query_core.metrics.activity import bus_factor
from query_core.model.history import DAY, History
from query_core.support.rounding import share


class Knowledge(Result, kw_only=True):
    """How work is distributed among people, without bots. Shares and the bus factor are null if there is no work."""

    amount: int
    authors: int
    bus_factor: int | None
    top_share: float | None
    inactive_share: float | None


class KnowledgeSummary(Result, kw_only=True):
    by_lines: Knowledge
    """The distribution of the lines changed in the window."""
    by_commits: Knowledge
    """The distribution of the commits in all the history that was read. Co-authors share a commit."""


class People:
    def __init__(self, history: History, inactive_days: int) -> None:
        self._bots = history.authors.bots
        self.active = [time >= history.now - inactive_days * DAY for time in history.last_commit_times]
        """Whether each author has committed within the last `inactive_days`."""

    def among(self, amounts: Mapping[int, int]) -> dict[int, int]:
        """Filter amounts by author, dropping bots and the authors whose amount is 0."""
        return {author: amount for author, amount in amounts.items() if amount and not self._bots[author]}

    def knowledge(self, amounts: Mapping[int, int], unit: int = 1) -> Knowledge:
        """Sum up the amounts of some authors, of which `unit` make one line or commit."""
        own = self.among(amounts)
        total, active = sum(own.values()), sum(compress(own.values(), map(self.active.__getitem__, own)))
        return Knowledge(
            amount=total // unit,
            authors=len(own),
            bus_factor=bus_factor(list(own.values())),
            top_share=share(max(own.values()), total) if total else None,
            inactive_share=share(total - active, total) if total else None,
        )
