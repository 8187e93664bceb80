"""Groups identities into people, by union-find over the addresses, GitHub accounts and full names that they share.

The mailmap's rulings come first, and nothing joins two people whom it tells apart. A wrong join hides a risk and
credits the wrong person, so doubtful evidence is not used: an address that several people have used, and the address of
a commit that someone made on another person's machine.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache

from coresample.enrich.history.identities.bots import is_agent, is_bot
from coresample.enrich.history.identities.spelling import Name, github_account, is_placeholder, is_role
from coresample.inputs.git.scratch import Identity
from query_core.support.grouping import grouped

# An address is shared once it has this many names that do not resemble each other. One person may have a few handles.
_MANY_FULL_NAMES, _MANY_NAMES = 3, 5
_MOST_SPELLINGS = 20
# A word such as `alex` is a name too, but one with a digit, or a hyphen and no capital, is a handle.
_HANDLE = re.compile(r"[a-z]+(-[a-z]+)+|(?=.*[0-9])[A-Za-z0-9-]+")

Keys = Callable[[Identity], Iterable[Hashable]]


def join_identities(uses: Mapping[Identity, int], rulings: Keys) -> list[list[Identity]]:
    """Return each person's identities. `uses` counts the commits of each, and `rulings` is `Mailmap.rulings`."""
    groups, evidence = _Groups(uses), _Evidence(uses)
    groups.join_by(rulings)
    groups.settled = {groups.find(identity) for identity in uses if any(rulings(identity))}
    for keys in (evidence.address_keys, evidence.account_keys, evidence.name_keys):
        groups.join_by(keys)
    return list(grouped(map(groups.find, uses), uses).values())


class _Groups:
    def __init__(self, identities: Iterable[Identity]) -> None:
        self._parents = {identity: identity for identity in identities}
        self.settled: set[Identity] = set()
        """The roots of the groups that the mailmap declares. They stay roots."""

    def find(self, identity: Identity) -> Identity:
        parents = self._parents
        while parents[identity] != identity:
            parents[identity] = parents[parents[identity]]
            identity = parents[identity]
        return identity

    def join_by(self, keys: Keys) -> None:
        """Join the identities that share a key, unless the key belongs to several settled groups."""
        sharing = defaultdict(list)
        for identity in self._parents:
            for key in keys(identity):
                sharing[key].append(identity)
        for identities in sharing.values():
            roots = set(map(self.find, identities))
            if len(settled := roots & self.settled) < 2:
                self._parents.update(dict.fromkeys(roots, min(settled or roots)))


class _Evidence:
    """Gives each identity the keys by which it may be joined. A bot shares no key with a person."""

    def __init__(self, uses: Mapping[Identity, int]) -> None:
        self._name, self._bots = cache(Name.of), set(filter(is_bot, uses))
        self._users: dict[str, Counter[Name]] = defaultdict(Counter)
        self._addresses: dict[str, set[str]] = defaultdict(set)
        for identity, count in uses.items():
            name, address = self._name(identity[0]), identity[1].lower()
            if identity not in self._bots and not name.is_generic:
                self._users[address][name] += count
                self._addresses[name.key].add(address)
        self._logins = {account.login for _, address in uses if (account := github_account(address))}
        self._shared = {address for address, names in self._users.items() if _is_shared(address, names)}

    def address_keys(self, identity: Identity) -> Iterator[Hashable]:
        name, address = self._name(identity[0]), identity[1].lower()
        if identity in self._bots:
            yield "bot", address, name.key if is_placeholder(address) and not is_agent(("", address)) else ""
        else:
            yield "person", address, "" if self._owns_address(identity) else name.key

    def account_keys(self, identity: Identity) -> Iterator[Hashable]:
        bot, account = identity in self._bots, github_account(identity[1])
        if account and (bot or self._owns_address(identity)):
            yield bot, "login", account.login
            if account.number:
                yield bot, "number", account.number

    def name_keys(self, identity: Identity) -> Iterator[Hashable]:
        name, account = self._name(identity[0]), github_account(identity[1])
        if identity in self._bots:
            yield "bot", name.key
        elif name.is_full:
            yield "name", name.key
        elif (
            not name.is_generic
            and not account
            and _HANDLE.fullmatch(identity[0])
            and identity[0].lower() in self._logins
        ):
            yield "login", identity[0].lower()
        if account and identity not in self._bots and self._owns_address(identity):
            yield "login", account.login

    def _owns_address(self, identity: Identity) -> bool:
        name, address = self._name(identity[0]), identity[1].lower()
        return not (is_placeholder(address) or address in self._shared or self._is_borrowed(name, address))

    def _is_borrowed(self, name: Name, address: str) -> bool:
        """Return whether someone who has another address used this one, which belongs to a different full name."""
        mailbox = address.partition("@")[0]
        if not name.is_full or len(self._addresses[name.key]) < 2 or name.shows_in(mailbox):
            return False
        users = self._users[address]
        others = (other for other in users if other.is_full and not other.resembles(name))
        return any(other.shows_in(mailbox) or users[other] >= users[name] for other in others)


def _is_shared(address: str, names: Counter[Name]) -> bool:
    """Return whether too many names that do not resemble each other have used an address."""
    if len(names) > _MOST_SPELLINGS:
        return True
    distinct: list[Name] = []
    for name in sorted(names, key=lambda name: (not name.is_full, -names[name], name)):
        if not any(map(name.resembles, distinct)):
            distinct.append(name)
    if is_role(address):
        domain = address.partition("@")[2]
        return len(distinct) > 1 and not any(name.shows_in(domain) for name in distinct)
    return len(distinct) >= _MANY_NAMES or sum(name.is_full for name in distinct) >= _MANY_FULL_NAMES
