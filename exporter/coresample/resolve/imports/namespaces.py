"""Follows an imported name to its declaration, through any files that re-export it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, CodeFacts, Import, ImportedName
from coresample.extract.languages.resolution import Resolver, Target


class ResolvedName(NamedTuple):
    statement: Import
    imported: ImportedName
    target: Target | None


class Origin(NamedTuple):
    path: str
    symbol: str | None
    """The symbol's name. It is None for the module itself, and empty for an exported name that has no symbol."""


class Namespaces:
    """Knows the names that each file exports, and where they are declared."""

    def __init__(
        self,
        facts: Mapping[str, CodeFacts],
        resolvers: Mapping[str, Resolver],
        resolved: Mapping[str, list[ResolvedName]],
    ) -> None:
        self._facts = facts
        self._resolvers = resolvers
        self._re_exports: dict[tuple[str, str], list[Target]] = defaultdict(list)
        for path, names in resolved.items():
            for _, imported, target in names:
                if target is not None and target.id in resolvers and not target.external:
                    for offered in imported.offered_as:
                        self._re_exports[path, offered].append(target)
        self.origin = cache(self._find_origin)

    def declaration(self, target: Target, members: str) -> Origin | None:
        """Return the symbol that a use of an imported name reaches.

        `members` are the dotted attributes that are read from the name. They are followed as long as they name modules.
        """
        if target.external or target.id not in self._resolvers:
            return None
        origin = self.origin(target.id, target.name)
        for member in members.split(".") if members else ():
            if origin is None or origin.symbol is not None:
                break
            origin = self.origin(origin.path, member) or self._module_value(origin.path)
        if origin is not None and origin.symbol is None:
            origin = self._module_value(origin.path)
        return origin if origin is not None and origin.symbol else None

    def _module_value(self, path: str) -> Origin | None:
        """Return the declaration that a module exports as its whole value, as in `module.exports = Job`."""
        symbol = self._facts[path].exports.get(WHOLE_MODULE)
        return Origin(path, symbol) if symbol else None

    def _find_origin(self, path: str, name: str) -> Origin | None:
        pending = [(path, name)]
        seen = set()
        while pending:
            step = path, name = pending.pop()
            if step in seen:
                continue
            seen.add(step)
            if name == WHOLE_MODULE:
                return Origin(path, None)
            if name in self._facts[path].exports:
                return Origin(path, self._facts[path].exports[name])
            if step in self._re_exports:
                pending += [(target.id, target.name) for target in reversed(self._re_exports[step])]
                continue
            resolver = self._resolvers[path]
            if submodule := resolver.submodule(path, name):
                pending.append((submodule, WHOLE_MODULE))
            wildcards = self._re_exports.get((path, WILDCARD), ())
            pending += [(target.id, name) for target in wildcards if resolver.wildcard_takes(target.id, name)]
        return None
