"""Says who is credited with each commit, and shares amounts among them so that no total grows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from query_core.dataset.sections import Authors, Changes, CoAuthors
from query_core.support.grouping import grouped

COMMIT = 720_720
"""The credit for one commit. It divides evenly among up to 16 people, so that credit is a whole number."""


class Credits:
    """A commit is credited to the people among its author and co-authors, or to its author if they are all bots."""

    def __init__(self, changes: Changes, authors: Authors, table: CoAuthors | None) -> None:
        self.has_co_authors = table is not None
        """False for a snapshot from before co-authors were read."""
        self.co_authors: dict[int, list[int]] = grouped(table.commits, table.authors) if table else {}
        """The co-authors of each commit that has any, including bots."""
        self.agents = frozenset(table.agents if table else ())
        self._authors = changes.commit_authors
        self.teams: list[tuple[int, ...]] = [(author,) for author in range(len(authors.names))]
        """The groups that are credited together. Each author alone comes first, under the author's own number."""
        self.commit_teams = list(changes.commit_authors)
        numbers = {team: number for number, team in enumerate(self.teams)}
        for commit, others in self.co_authors.items():
            if team := tuple(each for each in (self._authors[commit], *others) if not authors.bots[each]):
                self.commit_teams[commit] = numbers.setdefault(team, len(numbers))
        self.teams = list(numbers)

    def contributors(self, commits: Iterable[int]) -> set[int]:
        """Return everyone who authored one of the commits, or is credited with one."""
        listed = list(commits)
        teams = set(map(self.commit_teams.__getitem__, listed))
        return set(map(self._authors.__getitem__, listed)).union(*map(self.teams.__getitem__, teams))

    def for_commits(self, commits: Iterable[int]) -> dict[int, int]:
        """Return each author's credit, of which a whole commit gives `COMMIT`."""
        by_team = Counter(map(self.commit_teams.__getitem__, commits))
        return self.shared({team: count * COMMIT for team, count in by_team.items()})

    def shared(self, by_team: Mapping[int, int]) -> dict[int, int]:
        """Divide each team's amount equally among its members. What is left over goes to the first of them."""
        amounts = defaultdict[int, int](int)
        for number, amount in by_team.items():
            team = self.teams[number]
            each, left_over = divmod(amount, len(team))
            for place, author in enumerate(team if each else team[:left_over]):
                amounts[author] += each + (place < left_over)
        return amounts
