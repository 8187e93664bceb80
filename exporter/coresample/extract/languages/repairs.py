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
from functools import cached_property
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


Repair = Callable[[bytes, Errors | None], bytes]
"""Takes a text, and its errors after the first round, and returns a text with the same length and lines."""


class Rewrite:
    """Replaces the groups of each match of a pattern, in which `^` and `$` match at every line.

    Each group has a replacement: a text, which is padded with spaces, or a function of the group's text. A group
    without one is blanked. A match in which no group takes part changes nothing, so a pattern can skip comments.

    A pattern that may start at any character is slow. It can name a quicker one that it `needs`, which must match
    in every text that the rewrite would change.
    """

    def __init__(
        self,
        pattern: bytes,
        *replacements: bytes | Callable[[bytes], bytes],
        at_errors: bool = False,
        needs: bytes = b"",
    ):
        self._source, self._replacements, self._needs = pattern, replacements, needs
        self.at_errors = at_errors

    @cached_property
    def _needed(self) -> re.Pattern[bytes]:
        return re.compile(self._needs, re.MULTILINE)

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        return re.compile(self._source, re.MULTILINE)

    def __call__(self, source: bytes, found: Errors | None = None) -> bytes:
        if self.at_errors != (found is not None) or not self._needed.search(source):
            return source
        return self._pattern.sub(
            lambda match: self._replace(match) if not found or found.share_a_line_with(*match.span()) else match[0],
            source,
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


def blank(text: bytes) -> bytes:
    return text.translate(_BLANKS)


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
