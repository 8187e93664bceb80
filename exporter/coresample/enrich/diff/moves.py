"""Finds the blocks of lines that a change deleted in one place and added in another, in any of its files.

The result is a list of moves, in which no line occurs twice. A block may be indented further or less, by the same
amount on every line.

1. Index the deleted lines by their text without its indentation.
2. Go through the added lines in order. At each, take the longest run of unused deleted lines that equals the run of
   added lines starting there.
3. Keep the run if it has enough words to be no accident, and if it is not in the place where it was. A block that was
   only wrapped in an `if` has not moved.

For example, if `a.py` loses the lines 10 to 14 and `b.py` gains the same five at line 1, that is one move.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from coresample.inputs.git.tree_diff import HunkShape
from query_core.dataset.diff import Move

_MIN_LINES, _MIN_LETTERS = 3, 50
# A line that was deleted in more places than this is boilerplate, and trying them all would take quadratic time.
_MOST_CANDIDATES = 20
_WORD = re.compile(r"\w+")


class _Line(NamedTuple):
    file: int
    number: int
    text: str
    indent: int
    place: int
    """How many unchanged lines with words come before it in its file. Both versions agree on that."""

    def is_where(self, other: "_Line") -> bool:
        return (self.file, self.place) == (other.file, other.place)


class MoveFinder:
    def __init__(self) -> None:
        self._deleted: list[_Line] = []
        self._added: list[_Line] = []

    def add_file(self, file: int, shapes: Iterable[HunkShape], old: list[str], new: list[str]) -> None:
        place = 0
        for shape in shapes:
            before, after, place = shape.old_start, shape.new_start, place + 1
            for sign in shape.signs.decode():
                if sign == "-":
                    self._deleted.append(_line(file, before, old[before - 1], place))
                elif sign == "+":
                    self._added.append(_line(file, after, new[after - 1], place))
                elif _WORD.search(new[after - 1]):
                    place += 1
                before, after = before + (sign != "+"), after + (sign != "-")

    def moves(self) -> list[Move]:
        unused: dict[str, dict[int, None]] = defaultdict(dict)
        for index, line in enumerate(self._deleted):
            unused[line.text][index] = None
        moves, position = [], 0
        while position < len(self._added):
            first = self._added[position]
            starts = islice(unused.get(first.text, ()), _MOST_CANDIDATES) if _WORD.search(first.text) else ()
            runs = (
                (self._run(start, position, unused), first.is_where(self._deleted[start]), start) for start in starts
            )
            length, is_in_place, start = max(runs, key=lambda run: run[:2], default=(0, False, 0))
            block = self._deleted[start : start + length]
            if not _is_distinctive(block):
                position += 1
                continue
            for index, line in enumerate(block, start):
                del unused[line.text][index]
            if not is_in_place:
                moves.append(Move(block[0].file, block[0].number, first.file, first.number, length))
            position += length
        return moves

    def _run(self, start: int, position: int, unused: dict[str, dict[int, None]]) -> int:
        """Return how many lines are equal from this deleted line and this added line on."""
        old_first, new_first = self._deleted[start], self._added[position]
        for length in range(most := min(len(self._deleted) - start, len(self._added) - position)):
            old, new = self._deleted[start + length], self._added[position + length]
            if (
                old.text != new.text
                or (old.file, old.number - length, new.file, new.number - length) != (*old_first[:2], *new_first[:2])
                or (old.text and new.indent - old.indent != new_first.indent - old_first.indent)
                or start + length not in unused[old.text]
            ):
                return length
        return most


def _line(file: int, number: int, text: str, place: int) -> _Line:
    return _Line(file, number, text.strip(), len(text) - len(text.lstrip()), place)


def _is_distinctive(block: list[_Line]) -> bool:
    letters = [size for line in block if (size := sum(map(len, _WORD.findall(line.text))))]
    return len(letters) >= _MIN_LINES and sum(letters) >= _MIN_LETTERS
