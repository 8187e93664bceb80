"""Reads the symbols around a few lines of a file, for one version of it after another.

Extracting every version of the hottest files would cost several times as much as the rest of an export. So each version
is parsed as an edit of the last, and the query runs on the wanted lines alone. It then finds the declarations that hold
those lines, which is all that naming them takes.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add

import tree_sitter

from exporter.languages.facts import Symbol
from exporter.languages.language import Language

Lines = tuple[int, int]
"""Counted from 0, without the end."""


class Revision:
    def __init__(self, language: Language, text: str, namesakes: Collection[str]) -> None:
        """`namesakes` are the names that the file may declare twice. Only all of it tells `f` from `f~2`."""
        self.language = language
        self.source = text.encode(errors="replace")
        self.lines = self.source.split(b"\n")
        self._namesakes = namesakes
        self._tree: tree_sitter.Tree | None = None

    def follow(self, earlier: "Revision", hunks: Sequence[tuple[Lines, Lines]] | None = None) -> None:
        """Parses this version as an edit of another. `hunks` are the lines that differ, if they are known."""
        if self._tree or earlier._tree is None or earlier._tree.root_node.has_error:
            return
        tree = earlier._tree.copy()
        for old, new in reversed(_begun_evenly(earlier.lines, hunks or _differing(earlier.lines, self.lines))):
            (start, at), (old_end, old_end_at) = map(earlier._place, old)
            (new_start, new_at), (new_end, new_end_at) = map(self._place, new)
            end_at = (at[0] + new_end_at[0] - new_at[0], new_end_at[1])
            tree.edit(start, old_end, start + new_end - new_start, at, old_end_at, end_at)
        self._tree = self.language.grammar.parser().parse(self.source, tree)

    def symbols(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        """At least those that overlap the ranges. Their spans and names are right; their scores are not."""
        found = self._query(ranges)
        return found if found.keys().isdisjoint(self._namesakes) else self.all_symbols

    def line_at(self, byte: int) -> int:
        return bisect_right(self._line_starts, byte) - 1

    def _query(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        spans = [(self._place(max(0, first))[0], self._place(end)[0]) for first, end in ranges]
        facts = self.language.read_facts(self.language.grammar.query(self.source, self._root, spans))
        return {symbol.name: symbol for symbol in facts.symbols}

    @cached_property
    def all_symbols(self) -> dict[str, Symbol]:
        return self._query([(0, len(self.lines))])

    @cached_property
    def _root(self) -> tree_sitter.Node:
        if self._tree is None:
            self._tree = self.language.grammar.parser().parse(self.source)
            return self.language.grammar.tree(self.source, self._tree.root_node)[0]
        # How a parser recovers from an error depends on what it reused.
        return self.language.grammar.tree(self.source)[0] if self._tree.root_node.has_error else self._tree.root_node

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate(map(add, map(len, self.lines), repeat(1)), initial=0))

    def _place(self, line: int) -> tuple[int, tuple[int, int]]:
        """The byte and the point at which a line starts, or the file ends."""
        if line < len(self.lines):
            return self._line_starts[line], (line, 0)
        return len(self.source), (len(self.lines) - 1, len(self.lines[-1]))


def _begun_evenly(old: list[bytes], hunks: Sequence[tuple[Lines, Lines]]) -> list[tuple[Lines, Lines]]:
    """Each starts at a line that is indented like the one above, if need be earlier.

    After an edit that touches the start or end of an indented block, tree-sitter reuses little of the rest of the tree.
    """
    widened, floor = [], 0
    for (start, end), (new_start, new_end) in hunks:
        while floor < start < len(old) and not _is_even(old[start - 1], old[start]):
            start, new_start = start - 1, new_start - 1
        widened.append(((start, end), (new_start, new_end)))
        floor = end
    return widened


def _is_even(above: bytes, line: bytes) -> bool:
    text, text_above = line.lstrip(), above.lstrip()
    return bool(text and text_above) and len(line) - len(text) == len(above) - len(text_above)


def _differing(old: list[bytes], new: list[bytes]) -> list[tuple[Lines, Lines]]:
    """Hunks that need not be the smallest. After a difference, it goes on at the next line that each has just once."""
    counts = Counter(old), Counter(new)
    places = {line: place for place, line in enumerate(old) if counts[0][line] == 1 == counts[1][line]}
    hunks = []
    # The last lines count as different, as only they have no line end.
    at_old, at_new, old_end, new_end = 0, 0, len(old) - 1, len(new) - 1
    while at_old < old_end and at_new < new_end:
        if old[at_old] == new[at_new]:
            at_old, at_new = at_old + 1, at_new + 1
            continue
        ahead = (line for line in range(at_new, new_end) if at_old <= places.get(new[line], -1) < old_end)
        if (anchor := next(ahead, None)) is None:
            break
        hunks.append(((at_old, places[new[anchor]]), (at_new, anchor)))
        at_old, at_new = places[new[anchor]], anchor
    return [*hunks, ((at_old, len(old)), (at_new, len(new)))]
