"""Finds people by name, and sums up what each of them did in the whole repository."""

from collections import Counter
from itertools import chain, compress
from typing import Annotated

from msgspec import Meta

from query_core.contract.results import Result
from query_core.errors import QueryError
from query_core.model.history import LIFETIME, History
from query_core.people.team import Extent, Team
from query_core.support.formatting import iso_time

PersonName = Annotated[str, Meta(min_length=1, description="A `person` of `people.list`, in any letter case.")]


class Person(Result, kw_only=True):
    person: str
    """The author's name, with a number such as `(2)` if an earlier author has the same one."""
    bot: bool
    active: bool
    commits: int
    """The commits that they authored anywhere, also to deleted files, as in `git shortlog --no-merges`."""
    co_authored: int | None
    """The commits of others that name them in `Co-authored-by`. Null if the snapshot did not record co-authors."""
    last_commit: str
    knows: Extent
    only_they_know: Extent
    """The code that they know, and no other active person does."""


def find_person(history: History, name: str) -> int:
    people = history.people
    if name in people:
        return people.index(name)
    alike = [number for number, each in enumerate(people) if each.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    nearest = [each for each in people if name.casefold() in each.casefold()]
    advice = f"Did you mean {nearest[0]!r}?" if nearest else "`people.list` shows those that there are."
    raise QueryError("not_found", f"There is no author named {name!r}. {advice}")


class Roster:
    def __init__(self, history: History, team: Team) -> None:
        self._history, self._team, inside = history, team, history.commits_in(LIFETIME)
        self.commits = Counter(compress(history.changes.commit_authors, inside))
        shared = history.credits.co_authors
        self.co_authored = Counter(chain.from_iterable(shared[commit] for commit in shared if inside[commit]))

    def person(self, number: int) -> Person:
        history, team = self._history, self._team
        return Person(
            person=history.people[number],
            bot=history.authors.bots[number],
            active=number in team.active,
            commits=self.commits[number],
            co_authored=self.co_authored[number] if history.credits.has_co_authors else None,
            last_commit=iso_time(history.last_commit_times[number]),
            knows=team.extent(team.known.get(number, ())),
            only_they_know=team.extent(team.only_known_by(number)),
        )
