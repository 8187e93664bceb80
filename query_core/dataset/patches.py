"""Writes a section as a binary patch on another one, so that an export stores unchanged data only once.

A patch alternates between literal bytes and ranges copied from the base. `make_patch` scans the target once:

1. Look for the next 24 bytes in the base, first near where the last match ended, and then anywhere.
2. Extend a match in both directions, and emit the unmatched bytes before it as a literal.
3. Without a match, skip ahead, in steps that grow for as long as nothing matches.

For example, if `X` is inserted in the middle of a base of 100 bytes, the patch copies 50, writes `X` and copies 50.
"""

from msgspec import Struct

from query_core.dataset.bounds import check_size
from query_core.errors import QueryError

_PROBE = 24
_NEAR = 1024
# The steps between attempts grow while nothing matches, up to this many bytes.
_LONGEST_SKIP = 4096


class Patch(Struct):
    """A sequence of steps, each of which writes some bytes from `literals` and then copies a range of the base."""

    literals: bytes
    literal_lengths: list[int]
    copy_starts: list[int]
    copy_lengths: list[int]

    def apply(self, base: bytes) -> bytes:
        steps = (self.literal_lengths, self.copy_starts, self.copy_lengths)
        if any(min(column, default=0) < 0 for column in steps):
            raise QueryError("corrupt_index", "A patch in the data is damaged.")
        check_size(len(self.literals) + sum(self.copy_lengths))
        parts = []
        taken = 0
        for literal_length, start, length in zip(*steps, strict=False):
            parts += [self.literals[taken : taken + literal_length], base[start : start + length]]
            taken += literal_length
        return b"".join([*parts, self.literals[taken:]])


def make_patch(base: bytes, target: bytes) -> Patch:
    patch = Patch(b"", [], [], [])
    blocks = {base[start : start + _PROBE] for start in range(0, len(base) - _PROBE + 1, _PROBE)}
    literals = []
    written = position = expected = 0
    while position + _PROBE <= len(target):
        position, start = _match(base, blocks, expected, target, position)
        if start < 0:
            skip = min(_LONGEST_SKIP, max(_PROBE // 2, (position - written) // 4))
            position, expected = position + skip, expected + skip
            continue
        while position > written and start > 0 and target[position - 1] == base[start - 1]:
            position, start = position - 1, start - 1
        length = _shared_length(base, start, target, position)
        literals.append(target[written:position])
        patch.literal_lengths.append(position - written)
        patch.copy_starts.append(start)
        patch.copy_lengths.append(length)
        written = position = position + length
        expected = start + length
    patch.literals = b"".join([*literals, target[written:]])
    return patch


def _match(base: bytes, blocks: set[bytes], expected: int, target: bytes, position: int) -> tuple[int, int]:
    """Return a position in the target at or just after this one, and where its bytes are in the base, or else -1."""
    probe, near = target[position : position + _PROBE], max(0, expected - _NEAR)
    start = expected if base.startswith(probe, expected) else base.find(probe, near, expected + _NEAR)
    if start >= 0:
        return position, start
    # A search of the whole base is slow when it fails, so search only for blocks that are known to be there.
    for ahead in range(position, position + _PROBE):
        if (probe := target[ahead : ahead + _PROBE]) in blocks:
            start = base.find(probe, near)
            return ahead, start if start >= 0 else base.rfind(probe)
    return position, -1


def _shared_length(base: bytes, start: int, target: bytes, position: int) -> int:
    length, step = 0, _PROBE
    while step:
        piece = target[position + length : position + length + step]
        if len(piece) == step and base.startswith(piece, start + length):
            length, step = length + step, step * 2
        else:
            step //= 2
    return length
