"""Rewrites valid code that a grammar rejects into code that it accepts. Each language lists its gaps in `gaps.py`.

No byte changes its position, so names and texts are still read from the original source. `new(1)` is parsed as
`xxx(1)`, for example, and the callee is still called `new`.

Only a file that fails is rewritten, and the round that leaves the smallest errors is kept. The first round has
the rewrites that keep the meaning of any code that they match. Later rounds add those that could misread good code,
on the lines that still have errors.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import accumulate

from tree_sitter import Node, Parser

_MOST_ROUNDS_AT_ERRORS = 2
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Errors:
    """Tells where a tree's errors are."""

    def __init__(self, source: bytes, root: Node) -> None:
        nodes = sorted(errors(root), key=lambda node: node.start_byte)
        self._edges = sorted(at for node in nodes for at in node.byte_range)
        self._line_starts = [node.start_byte - node.start_point[1] for node in nodes]
        ends = (source.find(b"\n", node.end_byte) % (len(source) + 1) for node in nodes)
        self._line_ends = list(accumulate(ends, max))
        self._offset = 0

    def from_byte(self, offset: int) -> "Errors":
        """Return the errors for a part of the text that starts at this offset."""
        shifted = copy(self)
        shifted._offset += offset
        return shifted

    def start_or_end_in(self, start: int, end: int) -> bool:
        return bisect_left(self._edges, self._offset + start) < bisect_left(self._edges, self._offset + end)

    def share_a_line_with(self, start: int, end: int) -> bool:
        before = bisect_left(self._line_starts, self._offset + end + 1)
        return before > 0 and self._line_ends[before - 1] >= self._offset + start


_Search = Callable[[bytes], re.Match[bytes] | None]
Repair = Callable[[bytes, Errors | None], bytes]
"""Takes a text, and its errors after the first round, and returns a text with the same length and lines."""


class Rewrite:
    """Replaces the groups of each match of a pattern, in which `^` and `$` match at every line.

    Each group has a replacement: a text, which is padded with spaces, or a function of the group's text. A group
    without one is blanked. A match in which no group takes part changes nothing, so a pattern can skip comments.

    A pattern that may start at any character is slow. It can name quicker ones that it `needs`, which must all match
    in every text that the rewrite would change. They see a line break before the text, so that they can start with one.
    """

    def __init__(
        self,
        pattern: bytes,
        *replacements: bytes | Callable[[bytes], bytes],
        at_errors: bool = False,
        needs: bytes | tuple[bytes, ...] = (),
    ):
        self._source, self._replacements = pattern, replacements
        self._needs = (needs,) if isinstance(needs, bytes) else needs
        self.first_need = self._needs[0] if self._needs else pattern
        self.at_errors = at_errors

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        return re.compile(self._source, re.MULTILINE)

    def __call__(self, source: bytes, found: Errors | None = None) -> bytes:
        if self.at_errors != (found is not None) or (self._needs and not self.is_needed(b"\n" + source)):
            return source
        return self.replace_in(source, found)

    def is_needed(self, searched: bytes, known: int = 0) -> bool:
        """Return whether the needs match, of which the first few may be `known` to."""
        return all(_search_for(need)(searched) for need in self._needs[known:])

    def replace_in(self, source: bytes, found: Errors | None = None) -> bytes:
        if found is None:
            return self._pattern.sub(self._replace, source)
        return self._pattern.sub(
            lambda match: self._replace(match) if found.share_a_line_with(*match.span()) else match[0], source
        )

    def _replace(self, match: re.Match[bytes]) -> bytes:
        text = bytearray(match[0])
        for index, old in enumerate(match.groups()):
            if old:
                new = self._replacements[index] if index < len(self._replacements) else b""
                new = new + blank(old[len(new) :]) if isinstance(new, bytes) else new(old)
                start = match.start(index + 1) - match.start()
                text[start : start + len(old)] = new
        return bytes(text)


class FirstRound:
    """Applies the first round of many rewrites to many short texts, most of which need none.

    A rewrite without needs is its own need, so its pattern must also match after a line break.
    """

    def __init__(self, rewrites: Iterable[Rewrite]) -> None:
        self._rewrites = [each for each in rewrites if not each.at_errors]

    @cached_property
    def _steps(self) -> list[tuple[_Search, Rewrite]]:
        """Pair each rewrite with the search for its first need. Those with the same need share one search of a text."""
        needs = [each.first_need for each in self._rewrites]
        shared = {need: lru_cache(1)(_search_for(need)) for need in needs if needs.count(need) > 1}
        return [(shared.get(need) or _search_for(need), each) for need, each in zip(needs, self._rewrites, strict=True)]

    def __call__(self, source: bytes) -> bytes:
        searched = b"\n" + source
        for search, rewrite in self._steps:
            if search(searched) and rewrite.is_needed(searched, 1):
                source = rewrite.replace_in(source)
                searched = b"\n" + source
        return source


@cache
def _search_for(need: bytes) -> _Search:
    return re.compile(need, re.MULTILINE).search


def blank(text: bytes) -> bytes:
    return text.translate(_BLANKS)


def blanked(text: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    result = bytearray(text)
    for start, end in spans:
        result[start:end] = blank(text[start:end])
    return bytes(result)


def as_name(text: bytes) -> bytes:
    """Return a name that is no keyword. It covers the text's first line, and any other lines are blanked."""
    first, line_break, rest = text.partition(b"\n")
    return b"x" * len(first) + line_break + blank(rest)


def nested(opening: bytes, closing: bytes, other: bytes, depth: int = 4) -> bytes:
    """Return a pattern for brackets up to a depth. `other` matches the text between them, and no bracket."""
    inner = b"|" + nested(opening, closing, other, depth - 1) if depth > 1 else b""
    return rb"%b(?:%b%b)*+%b" % (opening, other, inner, closing)


PARENTHESES = nested(rb"\(", rb"\)", rb"[^(){};]++")
SQUARE_BRACKETS = nested(rb"\[", rb"\]", rb"[^\[\]]++")


def apply(repairs: Iterable[Repair], source: bytes, found: Errors | None = None) -> bytes:
    for repair in repairs:
        source = repair(source, found)
    return source


def repaired(parser: Parser, source: bytes, root: Node, repairs: tuple[Repair, ...]) -> tuple[bytes, Node]:
    """Return the text that parses best, and its tree."""
    best = source, root
    for round_ in range(1 + _MOST_ROUNDS_AT_ERRORS):
        if not root.has_error:
            break
        changed = apply(repairs, source, Errors(source, root) if round_ else None)
        if changed != source:
            # Closing one gap may lead the parser into a larger one, which the next round can close.
            source, root = changed, parser.parse(changed).root_node
            if error_size(root) <= error_size(best[1]):
                best = source, root
        elif round_:
            break
    return best


def errors(root: Node) -> Iterator[Node]:
    """Yield the nodes for text that the parser skipped and for tokens that it had to insert."""
    pending = [root]
    while pending:
        node = pending.pop()
        broken = [child for child in node.children if child.has_error]
        if node.is_error or not broken:
            yield node
        pending += broken


def error_size(root: Node) -> int:
    """Measure a tree's errors by the number of nodes that the parser could not attach."""
    return sum(1 + node.child_count for node in errors(root)) if root.has_error else 0
