"""Hashes windows of tokens, so that copies can be found by equal hashes.

Windows start at anchors, which depend only on the tokens that follow. So each copy of a block has the same anchors.
"""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress, count
from zlib import crc32

from coresample.extract.languages.facts.tokens import KEY, MEMBER, NAME, NUMBER, STRING, WINDOW

# An anchor is the last of a cluster of brackets, assignments and control words.
_ANCHOR = re.compile(rb"[({=<\x80-\x9f](?![^({=<\x80-\x9f]?[({=<\x80-\x9f])")
IS_NAME = bytes(kind in (NAME, MEMBER, KEY) for kind in range(256))
_PLACES_BACKWARDS = [bytes(reversed(range(length))) for length in range(WINDOW + 1)]
_NAMES_AT_ONCE = 256
_KEEPS_HASH = bytes(0 if kind in (STRING, NUMBER) else 0xFF for kind in range(256))


def without_values(words: bytes) -> list[int]:
    """Return a number for each token, which is the same for all literals."""
    kept = words[::4].translate(_KEEPS_HASH)
    mask = bytearray(len(words))
    for offset in range(4):
        mask[offset::4] = kept
    return array("I", (int.from_bytes(words) & int.from_bytes(mask)).to_bytes(len(words))).tolist()


def first_uses(tokens: Iterable[int]) -> Iterator[int]:
    """Replace each token by the index of its first use. A consistent rename leaves the result unchanged."""
    return map(dict[int, int]().setdefault, tokens, count())


def use_of_names(words: bytes) -> tuple[int, ...]:
    """Return what is equal for two texts of one shape exactly if one is a consistent rename of the other."""
    return tuple(first_uses(compress(array("I", words), words[::4].translate(IS_NAME))))


def seeds_of(family: str, words: bytes) -> tuple[bytes, bytes]:
    """Return `Tokens.anchors` and `Tokens.seeds`. A window reaches at least to the next anchor."""
    shape, salt = words[::4], crc32(family.encode())
    is_name = shape.translate(IS_NAME)
    names, names_before = list(compress(array("I", words), is_name)), [0, *accumulate(is_name)]
    anchors = list(map(re.Match.start, _ANCHOR.finditer(shape)))
    whole = anchors[: bisect_right(anchors, len(shape) - WINDOW)]
    seeds, offset, numbers = [], -_NAMES_AT_ONCE, b""
    # This gives `use_of_names` without a step for each name, as it runs for every seventh token. The names of a stretch
    # are numbered once, and a table maps each number to its first place in a window, since the last entry for it wins.
    for start, following in zip(whole, [*anchors[1:], 0], strict=False):
        end = start + WINDOW
        first, last = names_before[start], names_before[end]
        if last - offset >= _NAMES_AT_ONCE:
            offset, numbers = first, bytes(first_uses(names[first : first + _NAMES_AT_ONCE]))
        window = numbers[first - offset : last - offset]
        uses = window.translate(bytes.maketrans(window[::-1], _PLACES_BACKWARDS[last - first]))
        # Python's hash of integers is not randomised.
        seeds.append(hash((crc32(shape[start : end if end > following else following], salt), *uses)))
    return array("I", whole).tobytes(), array("q", seeds).tobytes()
