"""Decides which plain imports TypeScript drops, because they bring in nothing but types."""

from collections.abc import Mapping
from functools import cache

from coresample.extract.languages.facts import CodeFacts, Usage
from coresample.extract.languages.javascript.emit import Emit
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.resolve.imports.namespaces import Namespaces, ResolvedName

_TYPE, _INLINED, _VALUE = range(3)


class Elision:
    def __init__(self, facts: Mapping[str, CodeFacts], namespaces: Namespaces) -> None:
        self._facts = facts
        self._namespaces = namespaces
        self._meanings = cache(self._read_meanings)

    def drops(self, path: str, resolver: JavaScriptResolver, names: list[ResolvedName]) -> bool:
        """Return whether the statement that imports these names is dropped.

        One whose names are all unused is dropped too, but it does not import types, so it counts as it is written.
        """
        meanings = list(map(self._meaning, names))
        pairs = list(zip((name.imported.usage for name in names), meanings, strict=True))
        if any(usage == Usage.VALUE and meaning != _INLINED for usage, meaning in pairs):
            return False
        if all(pair == (Usage.NONE, _VALUE) for pair in pairs):
            return False
        emit = resolver.emit_options(path)
        return not emit.keeps_statements and not any(_is_kept(usage, meaning, emit) for usage, meaning in pairs)

    def _meaning(self, name: ResolvedName) -> int:
        target = name.target
        if target is None or target.external or target.id not in self._facts:
            return _VALUE
        origin = self._namespaces.declaration(target, "") if target.name else None
        return self._meanings(origin.path).get(origin.symbol, _VALUE) if origin and origin.symbol else _VALUE

    def _read_meanings(self, path: str) -> dict[str, int]:
        """A name may be declared both as a type and as a value, and is then a value."""
        meanings: dict[str, int] = {}
        for symbol in self._facts[path].symbols:
            name = symbol.name.partition("~")[0]
            is_inlined = symbol.kind == "enum" and "const enum " in symbol.signature
            meaning = _TYPE if symbol.kind in ("interface", "type_alias") else _INLINED if is_inlined else _VALUE
            meanings[name] = max(meaning, meanings.get(name, _TYPE))
        return meanings


def _is_kept(usage: Usage, meaning: int, emit: Emit) -> bool:
    if usage == Usage.MARKED_TYPE or meaning == _TYPE:
        return False
    if emit.keeps_values:
        return True
    if usage in (Usage.VALUE, Usage.EXPORT):
        return meaning == _VALUE or emit.is_isolated
    in_metadata = usage == Usage.METADATA or (usage == Usage.NULLABLE_METADATA and not emit.has_strict_nulls)
    return in_metadata and emit.has_metadata and meaning == _VALUE
