"""Estimates how similar two bodies of code are from a few bytes of each (a bottom-k MinHash sketch).

A sketch holds the 12 smallest hashes of a body's distinct lines. Take the 12 smallest hashes of two sketches together:
the share of them that is in both estimates the share of lines that the bodies have in common. For short bodies the
result is exact. For example, {1, 4, 7} and {1, 4, 9} share two of four hashes, so their similarity is 0.5.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar
from zlib import crc32

A = TypeVar("A")
B = TypeVar("B")

_SIZE = 12
# A line that occurs in more bodies than this, such as a closing brace, does not help to find a match.
_COMMON = 64


def line_hashes(lines: Iterable[bytes]) -> set[int]:
    return {crc32(line) & 0xFFFF for line in map(bytes.strip, lines) if line}


def sketch(lines: Iterable[bytes]) -> bytes:
    hashes = sorted(line_hashes(lines))[:_SIZE]
    return struct.pack(f"<{len(hashes)}H", *hashes)


def hashes_of(packed: bytes) -> frozenset[int]:
    return frozenset(struct.unpack(f"<{len(packed) // 2}H", packed))


def similarity(a: frozenset[int], b: frozenset[int]) -> float:
    sample = sorted(a | b)[:_SIZE]
    return len((a & b).intersection(sample)) / len(sample)


def similar_pairs(left: Mapping[A, frozenset[int]], right: Mapping[B, frozenset[int]]) -> Iterator[tuple[A, B, float]]:
    """Yield the pairs of a left and a right sketch that share an uncommon line, each with its similarity."""
    holders = defaultdict(list)
    for holder, hashes in right.items():
        for line in hashes:
            holders[line].append(holder)
    for key, hashes in left.items():
        for other in {other for line in hashes if len(holders[line]) <= _COMMON for other in holders[line]}:
            yield key, other, similarity(hashes, right[other])
