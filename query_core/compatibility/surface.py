"""Looks up the names that a snapshot offers, through re-exports, wildcards and base classes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from query_core.dataset.public_api import PublicApi, hidden_name
from query_core.dataset.sections import Descriptions
from query_core.model.nodes import SYMBOL, Node
from query_core.model.runs import owners, starts
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.names import without_label, without_number

HIDDEN = "…"
_WILDCARD = "*"
_LONGEST_CHAIN = 40


class Declaration(Struct, eq=False, gc=False):
    """A row of `PublicApi`."""

    namespace: str
    name: str
    kind: str
    public: bool
    traits: frozenset[str]
    targets: list[str]
    header: str
    """Empty if the export withholds it."""
    file: int
    line: int
    symbol: Node | None
    header_hash: str = ""
    """What stands for a withheld header. A symbol has its fingerprint for that."""

    @property
    def language(self) -> str:
        return self.namespace.partition(":")[0]

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def module(self) -> str:
        """The namespace that this name stands for, if it does so."""
        target = self.targets[0] if self.targets and self.kind in ("alias", "module") else ""
        return target[:-1] if target.endswith("#") else ""


class Entry(Struct, gc=False):
    """A name in a scope, with the rows that declare or import it."""

    rows: list[Declaration]
    public: bool


@dataclass
class Scope:
    entries: dict[str, Entry] = field(default_factory=dict)
    is_open: bool = False
    """Whether it may have more names, from a wildcard import of unknown code or from a lookup at run time."""
    namespaces: set[str] = field(default_factory=set)
    """The namespaces that supply its names."""


class Lineage(NamedTuple):
    types: list[Declaration]
    """A type followed by its ancestors, each before its own bases."""
    unknown: list[str]
    """The names of the bases that are not in the repository."""


def entries_of(rows: dict[str, list[Declaration]]) -> dict[str, Entry]:
    return {name: Entry(each, each[0].public or any(row.public for row in each)) for name, each in rows.items()}


def hidden_key(name: str) -> str:
    """Return a key that is the same for a name and for the hash that replaces it in a withheld file."""
    return ".".join(part if part.startswith(HIDDEN) else hidden_name(part) for part in name.split("."))


class Surface:
    def __init__(self, snapshot: Snapshot, key: Callable[[str], str]) -> None:
        """Names are compared by `key`."""
        self.snapshot, self.key = snapshot, key
        self.table = table = snapshot.sections[PublicApi]
        self._first = starts(table.counts)
        files = owners(table.counts)
        self.row_namespaces = [
            own or table.file_namespaces[file] for own, file in zip(table.namespaces, files, strict=True)
        ]
        self._files = {name: sorted(set(rows)) for name, rows in grouped(self.row_namespaces, files).items()}
        self._known = {*self._files, *table.file_namespaces} - {""}
        self._traits = {traits: frozenset(traits.split()) for traits in set(table.traits)}
        self._scopes: dict[str, Scope] = {}
        self._depth = 0
        self._followed: set[str] = set()
        self.in_file = cache(self._read_file)
        self._by_owner = cache(self._group_by_owner)
        self._bases = cache(self._find_bases)
        self.lineage = cache(self._find_lineage)

    def scope(self, namespace: str) -> Scope:
        if namespace not in self._scopes:
            entries = entries_of(self._by_owner(namespace).get("", {}))
            wildcards = entries.pop(_WILDCARD, Entry([], False)).rows
            scope = self._scopes[namespace] = Scope(entries, namespaces={namespace})
            for wildcard in wildcards:
                self._add_wildcard(scope, wildcard)
        return self._scopes[namespace]

    def own_members(self, owner: Declaration) -> dict[str, list[Declaration]]:
        return self._by_owner(owner.namespace).get(self.key(owner.name), {})

    def resolved(self, rows: list[Declaration], *, variables: bool = False) -> list[Declaration]:
        """Follow imports to their declarations, and with `variables` also `old = new`. An unknown one stays."""
        found: list[Declaration] = []
        for row in rows:
            leads_on = (row.kind == "alias" and not row.module) or (variables and row.kind == "variable")
            for target in row.targets if leads_on else ():
                if declared := self.find(target, variables=variables):
                    found += declared
                    break
            else:
                found.append(row)
        return found if len(found) < 2 else list(dict.fromkeys(found))

    def find(self, target: str, *, variables: bool = True) -> list[Declaration]:
        namespace, _, name = target.rpartition("#")
        if target in self._followed or len(self._followed) > _LONGEST_CHAIN:
            return []
        self._followed.add(target)
        found: list[Declaration] = []
        for part in self.key(name).split("."):
            if found and not (namespace := next((each.module for each in found if each.module), "")):
                rows = self.own_members(found[0]).get(part, [])
            else:
                rows = entry.rows if (entry := self.scope(namespace).entries.get(part)) else []
            found = self.resolved(rows, variables=variables)
            if not found:
                break
        self._followed.remove(target)
        return found

    def of_symbol(self, symbol: Node) -> Declaration | None:
        return next((each for each in self.in_file(self.snapshot.tree.file_of(symbol)) if each.symbol == symbol), None)

    def _add_wildcard(self, scope: Scope, wildcard: Declaration) -> None:
        target = wildcard.targets[0] if wildcard.targets else ""
        found = [] if wildcard.module or not target else self.find(target)
        namespace = wildcard.module or next((each.module for each in found if each.module), "")
        if namespace not in self._known or self._depth > _LONGEST_CHAIN:
            scope.is_open = True
            return
        self._depth += 1
        source = self.scope(namespace)
        self._depth -= 1
        scope.is_open |= source.is_open
        scope.namespaces |= source.namespaces
        for name, entry in list(source.entries.items()):
            is_taken = entry.public or (wildcard.language == "python" and _is_listed(entry.rows[0]))
            is_default = wildcard.language == "javascript" and name == self.key("default")
            if is_taken and not is_default:
                scope.entries.setdefault(name, Entry(entry.rows, entry.public and wildcard.public))

    def _find_lineage(self, declaration: Declaration) -> Lineage:
        types, unknown = {declaration: None}, []
        pending = [declaration]
        for _ in range(_LONGEST_CHAIN * 10):
            if not pending:
                break
            current = pending.pop()
            types[current] = types.pop(current, None)  # A shared base comes after all that extend it.
            bases, missing = self._bases(current)
            unknown += missing
            pending += [base for base in reversed(bases) if base is not declaration]
        return Lineage(list(types), list(dict.fromkeys(unknown)))

    def _find_bases(self, declaration: Declaration) -> tuple[list[Declaration], list[str]]:
        bases, unknown = [], []
        for target in declaration.targets if declaration.kind != "variable" else ():
            found = [each for each in self.find(target) if each is not declaration]
            known = [each for each in found if each.kind in ("class", "interface", "record", "namespace")]
            bases += known
            if not known:
                outside = found[0].targets[0] if found and found[0].kind == "alias" and found[0].targets else target
                name = outside.rpartition("#")[2] or target.rpartition("#")[2]
                unknown.append(name.rpartition(".")[2])
        return bases, unknown

    def _group_by_owner(self, namespace: str) -> dict[str, dict[str, list[Declaration]]]:
        groups: dict[str, dict[str, list[Declaration]]] = {}
        for file in self._files.get(namespace, ()):
            for row in self.in_file(file):
                if row.namespace == namespace:
                    owner, _, own = self.key(row.name).rpartition(".")
                    groups.setdefault(owner, {}).setdefault(own, []).append(row)
        return groups

    def _read_file(self, file: int) -> list[Declaration]:
        return list(self._declarations(file))

    def _declarations(self, file: int) -> Iterator[Declaration]:
        table, tree, line = self.table, self.snapshot.tree, 0
        descriptions = self.snapshot.sections.get(Descriptions)
        for row in range(self._first[file], self._first[file + 1]):
            name, header, symbol = table.names[row], table.headers[row], None
            line += table.line_steps[row]
            if table.places[row]:
                symbol = Node(SYMBOL, tree.first_symbols[file] + table.places[row] - 1)
                name = name or without_label(without_number(tree.symbols.names[symbol.row]))
                header = header or (descriptions.signatures[symbol.row] if descriptions else "")
                line = tree.symbols.start_lines[symbol.row]
            traits, listed = self._traits[table.traits[row]], table.targets[row]
            targets = list(filter(None, listed.split("\n"))) if listed else []
            namespace, kind, public = self.row_namespaces[row], table.kinds[row], table.public[row]
            header, hashed = ("", header) if header.startswith(HIDDEN) else (header, "")
            yield Declaration(namespace, name, kind, public, traits, targets, header, file, line, symbol, hashed)


def _is_listed(row: Declaration) -> bool:
    return "unlisted" not in row.traits and not row.name.startswith("_")
