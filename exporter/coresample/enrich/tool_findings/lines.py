"""Reads the lines of files that have tool findings, and finds which of them changed since the baseline."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from difflib import Match, SequenceMatcher

from coresample.extract.languages import decode_source
from coresample.extract.texts import Decoder, read_texts
from coresample.inputs.workspace import Workspace
from query_core.comparison.nodes import Comparison
from query_core.dataset.text import FileText
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot

Lines = dict[int, list[str]]

_MAX_COMPARISONS = 20_000_000


def read_files(
    workspace: Workspace, snapshot: Snapshot, files: Iterable[int], decoder: Decoder = decode_source
) -> dict[int, str]:
    """Return the text of those files that can still be read."""
    tree = snapshot.tree
    hashes = {tree.files.ids[file]: snapshot.content_hash(file) for file in set(files) if snapshot.has_text(file)}
    return {
        tree.file_rows[file_id]: text.windows[0].text if text.windows else ""
        for file_id, text in read_texts(workspace, snapshot.record.commit, hashes, decoder).items()
        if isinstance(text, FileText)
    }


def read_lines(workspace: Workspace, snapshot: Snapshot, files: Iterable[int]) -> Lines:
    """Return the lines of those files that can still be read."""
    return {file: text.split("\n") for file, text in read_files(workspace, snapshot, files).items()}


class ChangedLines:
    def __init__(self, workspace: Workspace, comparison: Comparison, lines: Lines) -> None:
        self._comparison, before = comparison, comparison.rows_before(FILE)
        edited = [file for file in lines if file in before and not self._is_untouched(file)]
        earlier = read_lines(workspace, comparison.base, (before[file] for file in edited))
        self._changed = {
            file: _changed(earlier[before[file]], lines[file]) for file in edited if before[file] in earlier
        }

    def touch(self, file: int, first: int | None, last: int | None) -> bool | None:
        """Return whether any line from `first` to `last` was added or edited, or None if that is unknown.

        If no lines are given, return whether the file changed at all.
        """
        if self._comparison.before(Node(FILE, file)) is None:
            return True
        if self._is_untouched(file):
            return False
        if not (first and last):
            return True
        changed = self._changed.get(file)
        return None if changed is None else bisect_left(changed, first) < bisect_right(changed, last)

    def _is_untouched(self, file: int) -> bool:
        comparison = self._comparison
        return comparison.head.content_hash(file) == comparison.base.content_hash(comparison.rows_before(FILE)[file])


class _Matcher(SequenceMatcher[str]):
    """A `SequenceMatcher` that stops finding matches once its budget is spent. Repeated lines can take cubic time."""

    left = _MAX_COMPARISONS
    a: list[str]
    b2j: dict[str, list[int]]

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        if self.left >= 0:
            self.left -= sum(1 + len(self.b2j.get(line, ())) for line in self.a[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self.left >= 0 else Match(alo, blo, 0)


def _changed(old: list[str], new: list[str]) -> list[int]:
    """Return the numbers of the added or edited lines in `new`.

    difflib ignores very common lines for speed, so each stretch that it reports is compared again with them included.
    """
    matcher, changed = _Matcher(None, old, new), list[int]()
    for tag, old_start, old_end, start, end in matcher.get_opcodes():
        if tag != "equal":
            closer = _Matcher(None, old[old_start:old_end], new[start:end], autojunk=end - start > 2000)
            closer.left = matcher.left
            stretches = ((first, last) for inner, _, _, first, last in closer.get_opcodes() if inner != "equal")
            changed += [start + line + 1 for first, last in stretches for line in range(first, last)]
            matcher.left = closer.left
    return changed
