"""Finds where a declaration starts, with and without its annotations.

Grammars put those before its node or inside it.
"""

import re
from bisect import bisect_right

from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import ParsedFile

_GAP = re.compile(rb"\s*")
_ANNOTATION = re.compile(r"(?:@|\[)\s*(?:\w+(?:\.|::))*(\w+)")
# These only speak to the compiler, a linter or a reader.
_INERT = re.compile(
    r"Override|Deprecated|Obsolete|Suppress\w*|Nullable|No[nt][Nn]ull|SafeVarargs|CanIgnoreReturnValue|Throws|Jvm\w+"
    r"|VisibleForTesting|MethodImpl|inline|inlinable|cold|must_use|allow|expect|cfg|doc|derive|repr|deprecated"
    r"|non_exhaustive|track_caller|available|discardableResult"
)


def may_register(annotations: str) -> bool:
    """Return whether a framework may find a declaration by these annotations."""
    return not all(map(_INERT.fullmatch, _ANNOTATION.findall(annotations)))


class Preambles:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._nodes = in_source_order(file.captures["preamble"])
        self._starts = [node.start_byte for node in self._nodes]

    def outer_start(self, form: Form) -> int:
        """Return the start of a declaration including the annotations before it."""
        start = form.whole.start_byte
        if not self._nodes:
            return start
        for index in range(bisect_right(self._starts, start - 1) - 1, -1, -1):
            preamble = self._nodes[index]
            comments = self._file.comments_between(preamble.end_byte, start)
            gap_start = comments[-1].end_byte if comments and comments[0].start_byte < preamble.end_byte + 80 else 0
            if self._after_gap(preamble.end_byte) != (comments[0].start_byte if gap_start else start):
                break
            if gap_start and self._after_gap(gap_start) != start:
                break
            start = preamble.start_byte
        return start

    def inner_start(self, form: Form) -> int:
        """Return the start of a declaration after the annotations that open it."""
        start = self._after_gap(form.whole.start_byte)
        while True:
            index = bisect_right(self._starts, start) - 1
            is_annotation = index >= 0 and self._starts[index] == start
            skipped = [self._nodes[index]] if is_annotation else self._file.comments_between(start, start + 1)
            if not skipped:
                return min(start, form.node.end_byte)
            start = self._after_gap(max(skipped[0].end_byte, start + 1))

    def _after_gap(self, position: int) -> int:
        gap = _GAP.match(self._file.source, position)
        return gap.end() if gap else position
