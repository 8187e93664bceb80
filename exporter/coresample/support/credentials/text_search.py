"""Finds quickly the few offsets in a text at which a full regular expression is worth trying."""

import re
from functools import cache

Span = tuple[int, int]

_LONG_WORD = b"w" * 20
_WORD_BYTES = bytes(ord("w" if chr(code).isalnum() or chr(code) in "_-" else " ") for code in range(128)).ljust(256)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compile a pattern when it is first used. Compiling all of them would make the import slow."""
    return re.compile(pattern)


@cache
def _compiled_keywords(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(pattern)


class Text:
    """A text, with a lower-case ASCII copy that has the same offsets.

    Searching the copy for keywords is many times faster than trying whole patterns at each offset of the text.
    """

    def __init__(self, value: str) -> None:
        self.value = value
        self._folded = value.encode("ascii", "replace").lower()
        self.long_words = _long_words(self._folded)
        """Each run of twenty or more letters, digits, underscores and hyphens."""

    def offsets(self, keywords: bytes) -> list[int]:
        """Return where a lower-case pattern matches, in any case.

        The pattern must start with a literal character, which `re` scans for quickly. Keywords that share their first
        character, as in `b(?:earer|asic)`, cost only one scan.
        """
        pattern = _compiled_keywords(keywords)
        first = pattern.search(self._folded)
        return [found.start() for found in pattern.finditer(self._folded, first.start())] if first else []

    def line_before(self, offset: int, limit: int) -> str:
        """Return at most `limit` characters before an offset, from the same line."""
        return self.value[max(0, offset - limit) : offset].rpartition("\n")[2].rpartition("\0")[2]

    def line_after(self, offset: int, limit: int) -> str:
        """Return at most `limit` characters from an offset on, from the same line."""
        return self.value[offset : offset + limit].partition("\n")[0].partition("\0")[0]


def _long_words(folded: bytes) -> list[Span]:
    classes = folded.translate(_WORD_BYTES) + b" "
    words = []
    end = 0
    while (start := classes.find(_LONG_WORD, end)) >= 0:
        end = classes.find(b" ", start)
        words.append((start, end))
    return words
