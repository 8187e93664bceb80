"""Turns the places of a repeat into blocks: extends them, cuts them where a rename is inconsistent, and trims them."""

from array import array
from collections.abc import Iterator
from functools import reduce
from itertools import compress, count, pairwise
from operator import ne, or_
from typing import NamedTuple

from coresample.extract.languages.tokens.seeds import first_uses, use_of_names, without_values
from coresample.resolve.duplicates.stretch import Place
from query_core.support.grouping import grouped

MIN_TOKENS, _MIN_LINES = 28, 6
# A block with fewer tokens than the first needs as many lines as the second.
SLIGHT, MIN_LINES_IF_SLIGHT = 45, 8
# Seeds end within this many tokens of a block's real ends.
_REACH = 64
# This many tokens at either end of a block may match by chance.
_FRINGE = 20
_SCRAP = 28
_SAMPLE = 4
_OPENERS, _CLOSERS = b"([{", b")]}"
_UNFINISHED = b":=([{\x0e"


class Block(NamedTuple):
    places: tuple[Place, ...]
    length: int
    shift: int = 0
    """How far the places are from those of the repeat that the block came from."""

    def part(self, start: int, end: int) -> "Block":
        return Block(
            tuple([(stretch, place + start) for stretch, place in self.places]), end - start, self.shift + start
        )

    def texts(self) -> list[bytes]:
        return [stretch.words(start, self.length) for stretch, start in self.places]

    def cuts(self, start: int, end: int) -> list[int]:
        """Divide a part of the block where the functions of its first copy start and end."""
        stretch, offset = self.places[0]
        return sorted({start, end, *(edge - offset for edge in stretch.edges(offset + start, offset + end))})

    @property
    def shape(self) -> bytes:
        stretch, start = self.places[0]
        return stretch.shape[start : start + self.length]

    @property
    def lines(self) -> int:
        """The most lines of code that a copy has."""
        return max([stretch.line_count(start, self.length) for stretch, start in self.places])

    def is_too_short(self) -> bool:
        """Return whether neither the block nor any part of it can be a group."""
        length = self.length
        fewest = MIN_LINES_IF_SLIGHT if length < SLIGHT else _MIN_LINES
        return length < MIN_TOKENS or all(stretch.line_count(start, length) < fewest for stretch, start in self.places)

    @property
    def room(self) -> int:
        """The length at which a copy would run into the next one."""
        gaps = (later - start for (own, start), (other, later) in pairwise(self.places) if own is other)
        return min(gaps, default=1 << 40)


def blocks_of(repeat: Block) -> Iterator[Block]:
    """Yield the blocks of all the repeat's places, and those of the places that agree further than all do."""
    if repeat.room < MIN_TOKENS or (whole := _extended(repeat)).length < MIN_TOKENS:
        return
    yield from _consistent_blocks(whole)
    if len(repeat.places) > 2:
        texts = repeat.texts()
        forms = {text: use_of_names(text) for text in set(texts)}
        alike = grouped(map(forms.__getitem__, texts), repeat.places).values()
        for places in alike:
            if 1 < len(places) < len(repeat.places):
                yield from _consistent_blocks(_extended(Block(tuple(places), repeat.length)))


def identical_part(block: Block) -> Block | None:
    """Return the longest part of a block in which no copy differs, if that is long enough."""
    first, *others = map(int.from_bytes, set(block.texts()))
    differing_bits = reduce(or_, map(first.__xor__, others), 0).to_bytes(4 * block.length)
    differences = [-1, *compress(count(), array("I", differing_bits)), block.length]
    before, end = max(pairwise(differences), key=lambda span: span[1] - span[0])
    return _trimmed(block.part(before + 1, end)) if end - before <= block.length else None


def _extended(block: Block) -> Block:
    before = {stretch.shape[max(0, start - _REACH) : start][::-1] for stretch, start in block.places}
    after = {stretch.shape[start + block.length : start + block.length + _REACH] for stretch, start in block.places}
    return block.part(-_common_length(before), block.length + _common_length(after))


def _common_length(texts: set[bytes]) -> int:
    lowest, highest = min(texts), max(texts)
    return next(compress(count(), map(ne, lowest, highest)), len(lowest))


def _consistent_blocks(block: Block) -> Iterator[Block]:
    """Trim first, so that a name in the fringe cannot conflict with one in the block."""
    if (trimmed := _trimmed(block)) is None or trimmed.is_too_short():
        return
    if not (conflicts := _conflicts(trimmed)):
        yield trimmed
        return
    taken = bytearray(trimmed.length)
    for start, end in sorted(_ranges_without(conflicts, trimmed.length), key=lambda span: span[0] - span[1]):
        if (first := taken.find(0, start, end)) >= 0:
            last = taken.rfind(0, start, end) + 1
            taken[first:last] = b"\1" * (last - first)
            if part := _trimmed(trimmed.part(first, last)):
                yield part


def _conflicts(block: Block) -> list[tuple[int, int]]:
    """List the pairs of tokens that are the same name in one copy, and different names in another."""
    if len(texts := set(block.texts())) == 1 or len(set(map(use_of_names, texts))) == 1:
        return []
    forms = {tuple(first_uses(without_values(text))) for text in texts}
    uses = enumerate(zip(*map(_previous_uses, forms), strict=True))
    return [(max(previous), place) for place, previous in uses if min(previous) != max(previous)]


def _previous_uses(names: tuple[int, ...]) -> Iterator[int]:
    last: dict[int, int] = {}
    for place, name in enumerate(names):
        yield last.get(name, -1)
        last[name] = place


def _ranges_without(conflicts: list[tuple[int, int]], length: int) -> Iterator[tuple[int, int]]:
    """Yield the maximal ranges that hold no conflict whole, and are long enough for a block."""
    start = 0
    for earlier, later in [*conflicts, (length, length)]:
        if earlier >= start:
            if later - start >= MIN_TOKENS:
                yield start, later
            start = earlier + 1


def _trimmed(block: Block) -> Block | None:
    """Cut off the ends of neighbouring statements and functions, which match by chance."""
    if block.is_too_short():
        return None
    start = _start(block)
    end = _end(block, start, min(block.length, start + block.room))
    return block.part(start, end) if end - start >= MIN_TOKENS else None


def _start(block: Block) -> int:
    cuts = block.cuts(0, block.length)
    start = next((first for first, end in pairwise(cuts) if not _is_fringe(block, first, end)), 0)
    stretch, offset = block.places[0]
    if stretch.is_edge(offset + start) and stretch.is_in_function(offset + start):
        return start
    start += _after_unmatched(block.shape[start : start + _FRINGE], _OPENERS, _CLOSERS)
    return _line_start(block, range(start, min(block.length, start + _FRINGE)))


def _end(block: Block, start: int, end: int) -> int:
    (stretch, offset), shape = block.places[0], block.shape
    is_from_outside = not stretch.is_in_function(offset + start)
    for first, last in reversed(list(pairwise(block.cuts(start, end)))):
        # A short piece after a function belongs to the next one, unless it ends a copied class or file.
        is_whole = stretch.is_in_function(offset + first) or (is_from_outside and offset + last == len(stretch.shape))
        if not _is_fringe(block, first, last) and (is_whole or last - first >= _FRINGE):
            end = last
            break
    if stretch.is_edge(offset + end) and stretch.is_in_function(offset + end - 1):
        return end
    end -= _after_unmatched(shape[max(start, end - _FRINGE) : end][::-1], _CLOSERS, _OPENERS)
    end = _line_start(block, range(end, end - _FRINGE, -1))
    if end > start and shape[end - 1] in _UNFINISHED:
        return _line_start(block, range(end - 1, end - _FRINGE, -1))
    return end


def _is_fringe(block: Block, start: int, end: int) -> bool:
    """Return whether a piece between two cuts is a scrap of a function, or is short and differs between the copies."""
    stretch, offset = block.places[0]
    if stretch.is_in_function(offset + start) and not (
        stretch.is_edge(offset + start) and stretch.is_edge(offset + end)
    ):
        return end - start < _SCRAP
    return end - start < _FRINGE and len(set(block.part(start, end).texts())) > 1


def _after_unmatched(shape: bytes, openers: bytes, closers: bytes) -> int:
    """Return the position after the last bracket that closes what was not opened, or 0."""
    depth = after = 0
    for position, kind in enumerate(shape, 1):
        if kind in openers:
            depth += 1
        elif kind in closers:
            depth, after = (depth - 1, after) if depth else (0, position)
    return after


def _line_start(block: Block, candidates: range) -> int:
    """Return the first candidate that starts a line in all copies, or else in one, since their layouts may differ."""
    sample = block.places[:_SAMPLE]
    for agreed in (all, any):
        for position in candidates:
            if agreed(stretch.starts_a_line(start + position) for stretch, start in sample):
                return position
    return candidates.start
