"""Counts the uses of imported names, except where a parameter or a local variable shadows the name.

It reads these captures: `@use` (a name), `@binding` (a name that is declared), `@mention` (a `@use` that turns out not
to be one), `@scope` (any scope other than a `@function`) and `@class_scope` (a scope whose names its methods do not
see).
"""

import re
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Node

from coresample.extract.languages.facts import WILDCARD, ImportedName
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.syntax import ParsedFile

_MEMBERS = re.compile(rb"(?:\s*[?!]?\.\s*[\w$\x80-\xff]+){0,8}")
_AFTER_BARE_NAME = frozenset(b"( ) , : [ ] * + /".split())
_MEMBER_NAME = re.compile(rb"[\w$\x80-\xff]+")

_START = attrgetter("start_byte")

_Extent = tuple[int, int]
_Scope = tuple[int, int, list["Binding"], dict[bytes, int]]
"""A scope's range, the imports that bind a name in it, and how often each text of members follows the name."""


class Binding(NamedTuple):
    """A name that an import brings into the file."""

    local: str
    """The name as the file writes it. `import a.b` binds `a.b`."""
    statement: Node
    imported: ImportedName
    hoisted: bool = False
    """Whether the name is visible in the whole function or file, and not only in its block."""


def count_uses(file: ParsedFile, bindings: list[Binding]) -> list[tuple[Node, list[Binding]]]:
    """Fill in `imported.uses` for each binding. Return each use with the bindings of its name."""
    if not bindings:
        return []
    visible = _visible_bindings(file, bindings)
    found = _tally_uses(file, visible)
    for name, scopes in visible.items():
        for _, _, candidates, counts in scopes:
            for members, count in counts.items():
                _count_use(candidates, _path(name, members), count)
    if wildcards := [binding.imported for binding in bindings if binding.local == WILDCARD]:
        unbound = _unbound_uses(file, set(visible))
        for wildcard in wildcards:
            wildcard.uses = unbound
    for binding in bindings:
        if len(binding.imported.uses) > 1:
            binding.imported.uses = dict(sorted(binding.imported.uses.items()))
    return found


def _tally_uses(file: ParsedFile, visible: dict[bytes, list[_Scope]]) -> list[tuple[Node, list[Binding]]]:
    """Count each use in the smallest scope that binds its name. Return the uses of imports."""
    found = []
    source = file.source
    unread = {*map(_START, file.captures["binding"]), *map(_START, file.captures["mention"])}
    for node in file.captures["use"]:
        start, end = node.start_byte, node.end_byte
        if (name := source[start:end]) not in visible:
            continue
        for scope_start, scope_end, candidates, counts in visible[name]:
            if scope_start <= start < scope_end:
                if start not in unread and candidates:
                    members = _members_at(source, end)
                    counts[members] = counts.get(members, 0) + 1
                    found.append((node, candidates))
                break
    return found


def _visible_bindings(file: ParsedFile, bindings: list[Binding]) -> dict[bytes, list[_Scope]]:
    """Return the scopes that bind each imported name, smallest first.

    A scope that only shadows the name has no bindings.
    """
    source = file.source
    class_scopes = set(file.captures["class_scope"])
    scopes = Regions([*file.captures["function"], *file.captures["scope"], *class_scopes])
    by_name: dict[bytes, dict[_Extent, list[Binding]]] = defaultdict(dict)
    for binding in bindings:
        scope = (file.functions if binding.hoisted else scopes).innermost(binding.statement.start_byte) or file.root
        if binding.hoisted:
            scope = scope.child_by_field_name("body") or scope
        by_name[binding.local.partition(".")[0].encode()].setdefault(scope.byte_range, []).append(binding)
    statements = Regions(binding.statement for binding in bindings)
    for node in file.captures["binding"]:
        extents = by_name.get(source[node.start_byte : node.end_byte])
        if extents is None or statements.holds(node):
            continue
        hiding = _scope_of(node, scopes)
        if hiding is not None and hiding not in class_scopes and hiding.byte_range not in extents:
            extents.setdefault(_without_parameters(hiding), [])
    return {
        name: [(*extent, extents[extent], {}) for extent in sorted(extents, key=_length)]
        for name, extents in by_name.items()
    }


def _length(extent: _Extent) -> int:
    return extent[1] - extent[0]


def _scope_of(declared: Node, scopes: Regions) -> Node | None:
    scope = scopes.innermost(declared.start_byte)
    if scope is not None and scope.child_by_field_name("name") == declared:
        return scopes.enclosing(scope)
    return scope


def _without_parameters(scope: Node) -> _Extent:
    """Return a scope's range without its parameters.

    In `def f(date: date)`, the parameter does not shadow its own annotation.
    """
    parameters = scope.child_by_field_name("parameters")
    return (scope if parameters is None else scope.child_by_field_name("body") or scope).byte_range


def _members_at(source: bytes, end: int) -> bytes:
    """Return the text of the members that are read from the name that ends here, such as `.Job.run`."""
    members = None if source[end : end + 1] in _AFTER_BARE_NAME else _MEMBERS.match(source, end)
    return members[0] if members else b""


def _path(name: bytes, members: bytes) -> str:
    """Return a name together with its members, such as `lib.Job.run`."""
    return (b".".join(_MEMBER_NAME.findall(name + members)) if members else name).decode("utf-8", "replace")


def _count_use(candidates: list[Binding], path: str, count: int) -> None:
    """Count a use for the imports that bind its name.

    Alternatives in `try` and `except` all count, and `a.b` takes precedence over `a`.
    """
    if len(candidates) != 1 or "." in candidates[0].local:
        matching = [binding for binding in candidates if f"{path}.".startswith(f"{binding.local}.")]
        longest = max((len(binding.local) for binding in matching), default=0)
        candidates = [binding for binding in matching if len(binding.local) == longest]
    for binding in candidates:
        uses, members = binding.imported.uses, path[len(binding.local) + 1 :]
        uses[members] = uses.get(members, 0) + count


def _unbound_uses(file: ParsedFile, imported: set[bytes]) -> dict[str, int]:
    source = file.source
    bound = imported | {source[node.start_byte : node.end_byte] for node in file.captures["binding"]}
    uses: dict[str, int] = defaultdict(int)
    for node in file.captures["use"]:
        start, end = node.byte_range
        if (name := source[start:end]) not in bound:
            uses[_path(name, _members_at(source, end))] += 1
    return dict(uses)
