"""Identifies the author and the co-authors of each commit. Email addresses are used here, and are never stored."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from coresample.enrich.history.identities.bots import is_agent, is_bot
from coresample.enrich.history.identities.joining import join_identities
from coresample.enrich.history.identities.mailmap import Mailmap, entry
from coresample.enrich.history.identities.spelling import Name, is_placeholder
from coresample.inputs.git.commits import Commit
from coresample.inputs.git.scratch import Identity
from coresample.support.credentials.masking import masked
from query_core.dataset.sections import Authors, CoAuthors

_ADDRESS = re.compile(r"(?<![\w.+-])([\w.+-]+)@(?:[\w-]+\.)+[A-Za-z]{2,}\b")
# A name or an address that someone used in a smaller share of their commits may be a slip, and is not shown.
_USUAL_SHARE = 0.1


def without_addresses(text: str) -> str:
    """Remove the domain of each email address in a text.

    Credentials are masked first, because a password in a URL would otherwise look like an address and be half removed.
    """
    return _ADDRESS.sub(r"\1@…", masked(text)) if "@" in text else text


class Person(NamedTuple):
    """A person or a bot, under the name and the address that stand for all of their identities."""

    name: str
    address: str
    bot: bool
    agent: bool


class AuthorIndex:
    """Groups commits by person. It applies the mailmap, and then joins the identities that this leaves apart."""

    def __init__(self, newest_first: Iterable[Commit], mailmap: str) -> None:
        commits = list(newest_first)
        authored = Counter((commit.name, commit.address) for commit in commits)
        written = authored + Counter(identity for commit in commits for identity in commit.co_authors)
        self._mailmap = Mailmap(mailmap, written)
        # These keep the order of `written`: authors by their latest commit, and then those who are only co-authors.
        self._uses = Counter[Identity]()
        for identity, count in written.items():
            self._uses[self._mailmap.mapped[identity]] += count
        self._people: list[Person] = []
        groups: dict[Identity, int] = {}
        for identities in join_identities(self._uses, self._mailmap.rulings):
            groups |= dict.fromkeys(identities, len(self._people))
            self._people.append(self._person(identities))
        self.person_of = {identity: groups[mapped] for identity, mapped in self._mailmap.mapped.items()}
        """A number for the person behind each identity, as it is written in commits."""

    def number(self, commits: Iterable[Commit]) -> tuple[Authors, list[int], CoAuthors]:
        """Return the table of authors in the order of their first commits, each commit's author, and its co-authors."""
        numbers: dict[int, int] = {}
        by_commit, shared = [], CoAuthors([], [], [])
        for index, commit in enumerate(commits):
            author = numbers.setdefault(self.person_of[commit.name, commit.address], len(numbers))
            by_commit.append(author)
            if commit.co_authors:
                others = {numbers.setdefault(self.person_of[each], len(numbers)) for each in commit.co_authors}
                others.discard(author)
                shared.authors += sorted(others)
                shared.commits += [index] * len(others)
        people = [self._people[person] for person in numbers]
        names = [without_addresses(person.name) or "(no name)" for person in people]
        shared.agents = [number for number, person in enumerate(people) if person.agent]
        return Authors(names, [each.bot for each in people]), by_commit, shared

    def inferred_entries(self) -> Iterator[str]:
        """Yield the lines that a mailmap needs, besides those that it has, for git to join the same identities."""
        for written, mapped in self._mailmap.mapped.items():
            person = self._people[self.person_of[written]]
            # An entry without the commit's name would map everyone who has used the address.
            is_exact = bool(written[0]) or not is_placeholder(written[1].lower())
            if mapped != (person.name, person.address) and person.address and is_exact:
                yield entry((person.name, person.address), written)

    def _person(self, identities: list[Identity]) -> Person:
        """Choose the mailmap's name and address, or else the latest of those that the person usually has."""
        declared = [identity for identity in identities if any(self._mailmap.rulings(identity))]
        names, addresses = Counter[str](), Counter[str]()
        for name, address in declared or identities:
            names[name] += self._uses[name, address]
            addresses[address] += self._uses[name, address]
        name = _latest_usual(names, lambda name: Name.of(name).is_generic)
        address = _latest_usual(addresses, lambda address: is_placeholder(address.lower()))
        # Only a mailmap joins a bot with a person, and the result is then a person.
        bot = all(map(is_bot, identities))
        return Person(name, address, bot, bot and any(map(is_agent, identities)))


def _latest_usual(uses: Counter[str], is_generic: Callable[[str], bool]) -> str:
    if len(uses) == 1:
        return next(iter(uses))
    least = _USUAL_SHARE * uses.total()
    return min(uses, key=lambda text: (not text, is_generic(text), uses[text] < least))
