"""Provides the helpers that the repairs share, for finding directives and errors and for blanking text."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from tree_sitter import Node

from coresample.extract.languages.syntax import errors

DIRECTIVE = re.compile(rb"^[ \t]*+#[ \t]*(\w*)(?:[^\n\\]+|\\.)*", re.MULTILINE | re.DOTALL)
"""Matches one preprocessor directive. The group is its keyword."""

_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def blank(text: bytes) -> bytes:
    return text.translate(_BLANKS)


def restored(changed: bytes, directives: Iterable[re.Match[bytes]]) -> bytes:
    """Return the changed text with the original directives put back."""
    repaired = bytearray(changed)
    for directive in directives:
        repaired[directive.start() : directive.end()] = directive[0]
    return bytes(repaired)


class Errors:
    """Holds the positions where a tree's errors start and, if `ends` is set, where they end."""

    def __init__(self, root: Node, *, ends: bool = False) -> None:
        self._positions = sorted(at for node in errors(root) for at in node.byte_range[: 1 + ends])

    def within(self, start: int, end: int) -> bool:
        return bisect_left(self._positions, start) < bisect_left(self._positions, end)
