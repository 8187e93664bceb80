"""Finds the changed files that one side of a comparison did not read, in which the two cannot be compared.

Code that was not read has no findings. Without this module, a stray bracket would "resolve" every finding in its file,
and removing that bracket would bring them all back as "new".
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from query_core.dataset.documents import Documents
from query_core.dataset.sections import Completeness, Exclusions, Inputs, SourceGaps
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.memoization import memoized
from query_core.support.roles import NON_PRODUCTION_ROLES

_FAILURES = ("too_large", "too_deep", "unreadable", "parser_failed", "binary")
_PARTLY_READ = ("syntax_error", "unread_markdown")


class FilePair(NamedTuple):
    """A file's rows in the head and in the baseline. One is None if the file was added or deleted."""

    now: int | None
    then: int | None


class Side:
    """What one snapshot read of its files."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.files = files = snapshot.tree.files
        self.gaps = gaps = snapshot.sections.get(SourceGaps)
        skipped = snapshot.sections[Completeness].skipped_files
        self.error_lines = {
            snapshot.tree.file_rows[each.id]: each.line for each in skipped if each.code in _PARTLY_READ
        }
        self.error_hashes = grouped(gaps.error_files, gaps.error_hashes) if gaps else {}
        self.all_error_lines = grouped(gaps.error_files, gaps.error_lines) if gaps else {}
        self.missing_blobs = dict(zip(gaps.missing_files, gaps.missing_blobs, strict=True)) if gaps else {}
        self.needed = set(gaps.needed_files) if gaps else set()
        self._hashes = snapshot.sections[Inputs].content_hashes
        self._documents = set(snapshot.sections[Documents].files if Documents in snapshot.sections else ())
        self._languages = files.languages

    def state(self, file: int) -> tuple[object, ...]:
        """Return what identifies a version of a file. Two versions that are equal in this are judged alike."""
        return self._hashes[file], self.missing_blobs.get(file), self.files.roles[file], self._languages[file]

    def is_parsed(self, file: int | None) -> bool:
        return file is not None and (bool(self._languages[file]) or file in self._documents)

    def lacks(self, file: int, *, was_parsed: bool) -> bool:
        """Return whether a verdict needs the file and it was not read. Without `SourceGaps`, go by the other side."""
        return file in self.needed if self.gaps else was_parsed and self.files.skipped[file] in _FAILURES

    def has_errors_beyond(self, file: int, other: "Side", counterpart: int | None) -> bool:
        """Return whether the file has a syntax error that its counterpart lacks. A shared one hides the same code."""
        if file not in self.error_lines:
            return False
        if counterpart not in other.error_lines:
            return True
        hashes, others = self.error_hashes.get(file), other.error_hashes.get(counterpart or 0)
        return bool(hashes and others and not set(hashes).issubset(others))


@memoized
def side_of(snapshot: Snapshot) -> Side:
    return Side(snapshot)


class UnreadFiles:
    def __init__(self, head: Snapshot, base: Snapshot, matched: Mapping[int, int]) -> None:
        """`matched` gives the baseline's row for each of the head's files that has one."""
        self.head, self.base = side_of(head), side_of(base)
        self.changed = list(self._changed(matched))
        exclusions = head.sections.get(Exclusions)
        self._not_deleted = set(exclusions.not_deleted if exclusions else ())
        self.in_head = list(filter(self._is_unread_in_head, self.changed))
        self.in_base = list(filter(self._is_unread_in_base, self.changed))
        self.blocking_in_head = [now for now, then in self.changed if now is not None and self._head_lacks(now, then)]
        """The changed files without which no verdict can be given."""
        self.blocking_in_base = [then for now, then in self.changed if then is not None and self._base_lacks(now, then)]

    @cached_property
    def on_either_side(self) -> set[int]:
        """The head's rows of the files that either side did not read."""
        return {now for now, _ in (*self.in_head, *self.in_base) if now is not None}

    @cached_property
    def uncompared(self) -> list[FilePair]:
        """The unread files, and those that moved into or out of the code that the rules see."""
        crossed = (
            pair
            for pair in self.changed
            if pair.now is not None
            and pair.then is not None
            and (self.head.files.roles[pair.now] in NON_PRODUCTION_ROLES)
            != (self.base.files.roles[pair.then] in NON_PRODUCTION_ROLES)
        )
        return list(dict.fromkeys([*self.in_head, *self.in_base, *crossed]))

    def _changed(self, matched: Mapping[int, int]) -> Iterator[FilePair]:
        head, base = self.head, self.base
        for now, file_id in enumerate(head.files.ids):
            then = matched.get(now)
            if then is None or head.state(now) != base.state(then) or file_id != base.files.ids[then]:
                yield FilePair(now, then)
        yield from (
            FilePair(None, then) for then in sorted(set(range(len(base.files.ids))).difference(matched.values()))
        )

    def _is_unread_in_head(self, pair: FilePair) -> bool:
        now, then = pair
        if now is None:
            return then is not None and self.base.files.ids[then] in self._not_deleted
        if self._head_lacks(now, then) or self.head.has_errors_beyond(now, self.base, then):
            return True
        if then is None or not self.base.is_parsed(then):
            return False
        return not self.head.is_parsed(now) or self.head.files.roles[now] == "generated" != self.base.files.roles[then]

    def _is_unread_in_base(self, pair: FilePair) -> bool:
        now, then = pair
        if then is None:
            return False
        if self._base_lacks(now, then) or self.base.has_errors_beyond(then, self.head, now):
            return True
        return self.head.is_parsed(now) and not self.base.is_parsed(then)

    def _head_lacks(self, now: int, then: int | None) -> bool:
        return self.head.lacks(now, was_parsed=self.base.is_parsed(then))

    def _base_lacks(self, now: int | None, then: int) -> bool:
        """A file that is deleted or generated now needs no verdict. But a missing one may only seem deleted."""
        if not self.base.lacks(then, was_parsed=self.head.is_parsed(now)):
            return False
        return then in self.base.missing_blobs if now is None else self.head.files.roles[now] != "generated"
