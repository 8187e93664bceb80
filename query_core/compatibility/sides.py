"""Holds the public surfaces of a baseline and a head, and relates a declaration of one to those of the other."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from query_core.comparison.nodes import Comparison
from query_core.compatibility.judging import Context, category, judge
from query_core.compatibility.reasons import IMPACTS, Reason, may_break, worst
from query_core.compatibility.surface import Declaration, Surface, hidden_key
from query_core.dataset.sections import Descriptions, Fingerprints, Withheld
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.support.names import without_label, without_number

# Each old overload is judged against at most this many new ones, which bounds the time for generated code.
_MOST_CANDIDATES = 30


class Sides:
    def __init__(self, comparison: Comparison) -> None:
        self.key = cache(hidden_key) if _withholds(comparison.head) or _withholds(comparison.base) else str
        self._comparison = comparison
        self.base, self.head = Surface(comparison.base, self.key), Surface(comparison.head, self.key)
        unread = [*comparison.unread.in_head, *comparison.unread.in_base]
        self.unread_before = {then for _, then in unread if then is not None}
        self.unread_now = {now for now, _ in unread if now is not None}
        self.unread_namespaces = _namespaces(self.base, self.unread_before) | _namespaces(self.head, self.unread_now)

    def affected_namespaces(self) -> set[str]:
        """Return the namespaces of the changed files, and those that take names from them."""
        changed = self._comparison.unread.changed
        found = _namespaces(self.base, {then for _, then in changed if then is not None})
        found |= _namespaces(self.head, {now for now, _ in changed if now is not None})
        users = defaultdict(set)
        for surface in (self.base, self.head):
            found.update(surface.table.entry_points)
            for namespace, targets in zip(surface.row_namespaces, surface.table.targets, strict=True):
                for target in targets.split("\n") if targets else ():
                    users[target.rpartition("#")[0]].add(namespace)
        # A change of a manifest alone may rename a namespace.
        pending = list(found := found | (set(self.base.table.roots) ^ set(self.head.table.roots)))
        while pending:
            more = users[pending.pop()] - found
            found |= more
            pending += more
        return found

    def judge(self, old: Declaration, new: Declaration, owner: Declaration | None) -> list[Reason]:
        is_closed = owner is not None and ("sealed" in owner.traits or "final" in owner.header.split())
        is_typed = self.head.snapshot.tree.files.languages[new.file] != "javascript"
        reasons = judge(old, new, Context(is_typed, is_closed))
        if not (old.header and new.header):
            before, after = _header_hash(self.base, old), _header_hash(self.head, new)
            if before and after and before != after:
                reasons.append(may_break("Its signature changed, but this export withholds it, so we cannot tell how."))
        return reasons

    def pairs(
        self, olds: list[Declaration], news: list[Declaration], owner: Declaration | None
    ) -> Iterator[tuple[Declaration | None, Declaration | None]]:
        """Pair the overloads of one name, the most alike first. One that is left over is paired with None."""

        def distance(pair: tuple[Declaration, Declaration]) -> tuple[int, ...]:
            reasons = self.judge(*pair, owner)
            return category(pair[0]) != category(pair[1]), -IMPACTS.index(worst(reasons)), len(reasons)

        if len(olds) == len(news) == 1:
            yield olds[0], news[0]
            return
        left, free = dict.fromkeys(olds), dict.fromkeys(news)
        for old in olds:
            if same := next((new for new in free if _is_same(old, new)), None):
                del left[old], free[same]
                yield old, same
        for old, new in sorted(((old, new) for old in left for new in list(free)[:_MOST_CANDIDATES]), key=distance):
            if old in left and new in free:
                del left[old], free[new]
                yield old, new
        yield from ((old, None) for old in left)
        yield from ((None, new) for new in free)

    def code_now(self, old: Declaration) -> tuple[Declaration | None, str]:
        """Return the row and the name that a declaration's code has now. Code that is private has a name only."""
        is_made_up = old.kind == "constructor" and old.traits & {"fields", "implicit"}
        symbol = self._comparison.after(old.symbol) if old.symbol and not is_made_up else None
        if symbol is None or self._language(symbol) not in ("", old.language):
            return None, ""
        name = without_label(without_number(self.head.snapshot.tree.symbols.names[symbol.row]))
        return self.head.of_symbol(symbol), name

    def _language(self, symbol: Node) -> str:
        return self.head.table.file_namespaces[self.head.snapshot.tree.file_of(symbol)].partition(":")[0]


def _is_same(old: Declaration, new: Declaration) -> bool:
    return bool(old.header) and (old.kind, old.header) == (new.kind, new.header)


def _header_hash(surface: Surface, declaration: Declaration) -> object:
    symbol = declaration.symbol
    return surface.snapshot.sections[Fingerprints].signatures[symbol.row] if symbol else declaration.header_hash


def _withholds(snapshot: Snapshot) -> bool:
    return Descriptions not in snapshot.sections or Withheld in snapshot.sections


def _namespaces(surface: Surface, files: set[int]) -> set[str]:
    own = {surface.table.file_namespaces[file] for file in files}
    return (own | {row.namespace for file in files for row in surface.in_file(file)}) - {""}
