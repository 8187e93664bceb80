"""One section written as its differences from another, so that an export holds unchanged files once."""

from msgspec import Struct

from query_core.dataset.bounds import check_size
from query_core.errors import QueryError

_PROBE = 24
_NEAR = 4096
# A section that shares nothing with its base would otherwise cost a search of the whole base for every probe.
_LONGEST_SKIP = 4096


class Patch(Struct):
    """Each step takes some bytes from `literals`, then copies a range of the base."""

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
    literals = []
    written = position = expected = 0
    while position + _PROBE <= len(target):
        probe = target[position : position + _PROBE]
        start = expected if base.startswith(probe, expected) else base.find(probe, max(0, expected - _NEAR))
        if start < 0:
            start = base.find(probe, 0, expected)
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


def _shared_length(base: bytes, start: int, target: bytes, position: int) -> int:
    length, step = 0, _PROBE
    while step:
        piece = target[position + length : position + length + step]
        if len(piece) == step and base.startswith(piece, start + length):
            length, step = length + step, step * 2
        else:
            step //= 2
    return length
