"""Keeps the lines that have been chosen for an export so far, and estimates their size before they are compressed."""

import zlib
from collections.abc import Iterable
from copy import copy
from typing import Self

from coresample.publish.dataset.file_texts import FileTexts
from coresample.publish.dataset.linked_lines import Lines
from coresample.publish.dataset.wanted_lines import Tier, Want
from query_core.dataset.chunks import COMPRESSION_LEVEL

# A file's entry in the index, which is a hash and does not compress, and the numbers that go with each window.
_BYTES_PER_FILE, _BYTES_PER_WINDOW = 38, 5
# A file counts as this much text besides its own, so that an allowance also limits the number of tiny files.
_TEXT_PER_FILE = 150
# After this many wants of a tier did not fit, the files of the others are not read to see whether they would.
_MOST_MISSES = 50
_SAMPLES, _SAMPLE_BYTES, _DEFLATE_WINDOW = 64, 8192, 1 << 15


class ChosenLines:
    def __init__(self, texts: FileTexts) -> None:
        self._texts = texts
        self.ranges: dict[bytes, list[Lines]] = {}
        """The merged ranges of each content, by its hash."""
        self.size = 0
        """The number of characters."""
        self.is_complete = True
        """Whether everything that was wanted did fit."""

    def add(self, wants: Iterable[Want]) -> None:
        wanted: dict[bytes, list[Lines]] = {}
        for want, _ in self._texts.read(wants):
            wanted.setdefault(want.content_hash, []).extend(want.ranges)
        for content_hash, ranges in wanted.items():
            self._take(content_hash, ranges, float("inf"))

    def filled(self, tiers: Iterable[Tier], allowance: float) -> Self:
        """Return a copy that also has as much of the tiers as keeps its size within the allowance."""
        result, misses = copy(self), 0
        result.ranges = dict(self.ranges)
        for tier in tiers:
            for want, _ in self._texts.read(tier):
                misses += not result._take(want.content_hash, want.ranges, allowance)
                if misses == _MOST_MISSES:
                    break
            if misses:
                result.is_complete = False
                break
        return result

    def whole_files(self) -> set[bytes]:
        return {name for name, ranges in self.ranges.items() if ranges == self._texts.by_hash[name].all_lines}

    def estimate_stored(self) -> float:
        """Compress evenly spaced samples, each with the text before it as its dictionary, as it will have in a pack."""
        windows = [each for name, ranges in self.ranges.items() for each in self._texts.by_hash[name].windows(ranges)]
        text = "".join(window.text for window in windows).encode(errors="replace")
        plain = stored = 0
        for start in range(0, len(text), max(_SAMPLE_BYTES, len(text) // _SAMPLES)):
            packer = zlib.compressobj(COMPRESSION_LEVEL, wbits=-15, zdict=text[max(0, start - _DEFLATE_WINDOW) : start])
            sample = text[start : start + _SAMPLE_BYTES]
            plain, stored = plain + len(sample), stored + len(packer.compress(sample) + packer.flush())
        overhead = _BYTES_PER_FILE * len(self.ranges) + _BYTES_PER_WINDOW * len(windows)
        return len(text) * stored / max(plain, 1) + overhead

    def _take(self, content_hash: bytes, ranges: list[Lines], allowance: float) -> bool:
        text, held = self._texts.by_hash[content_hash], self.ranges.get(content_hash)
        merged = text.merged([*(held or ()), *ranges])
        if merged == held:
            return True
        size = self.size + text.size(merged) + (_TEXT_PER_FILE if held is None else -text.size(held))
        if size > allowance:
            return False
        self.ranges[content_hash], self.size = merged, size
        return True
