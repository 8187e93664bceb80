"""Holds the history that an export reads once, and builds each snapshot's rows of changes from it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from coresample.enrich.history.authors import AuthorIndex, without_addresses
from coresample.enrich.history.commit_kinds import commit_kinds
from coresample.enrich.history.lives import Life, Lives
from coresample.enrich.history.log import changes_of
from coresample.enrich.history.subtrees import NOWHERE, Subtrees
from coresample.enrich.history.timeline import Horizons, Timeline
from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.missing import UndecidedRenames
from coresample.inputs.git.repository import Repository
from coresample.resolve.analysis import AnalysedFile
from coresample.store.cache import Cache
from coresample.support.credentials.masking import truncated
from coresample.support.paths import encode_path
from coresample.support.progress import Progress
from query_core.dataset.sections import Authors, Changes, CoAuthors, CommitKinds, CommitLog, HistoryGaps, Lineages

_SHORT_HASH = 12
_LONGEST_SUBJECT = 200
_NO_LINES = (0, 0)
_LISTED_COMMIT = re.compile(r"^[ \t]*([0-9a-f]{7,64})\b", re.MULTILINE)


class SnapshotHistory(NamedTuple):
    changes: Changes
    authors: Authors
    co_authors: CoAuthors
    commit_log: CommitLog
    commit_kinds: CommitKinds
    lineages: Lineages
    commits: list[str]
    """The hash of each commit, in the order of the indexes that `changes` uses."""
    lives: list[list[Life]]
    """The lives of each file, oldest first."""
    redated: int
    """The number of commits whose dates were replaced by estimates."""
    gaps: HistoryGaps | None
    uncounted_files: set[int]
    """The files that have a row in `gaps`."""
    missing_paths: list[bytes]
    """The path of each change that lacks a blob, including changes to files that no longer exist."""


@dataclass
class History:
    timeline: Timeline
    horizons: Horizons
    changes: dict[str, list[FileChange]]
    lives: Lives
    author_index: AuthorIndex
    ignored: set[str]
    subtrees: Subtrees
    incomplete: set[str]
    """The commits that need an object which the repository lacks."""
    unread: set[str]
    """The incomplete commits that lack a tree."""
    undecided: dict[str, UndecidedRenames]
    """The incomplete commits in which git could not tell which files were renamed."""
    refetch_advice: str
    cache: Cache

    @classmethod
    def read(
        cls,
        repository: Repository,
        timeline: Timeline,
        horizons: Horizons,
        *,
        mailmap: str,
        ignore_revs: str,
        cache: Cache,
        progress: Progress,
    ) -> "History":
        times, horizon = timeline.ancestor_times(timeline.tip), horizons.lines
        order = list(times)
        commits = timeline.diffable_commits(order)
        counted = {commit for commit in commits if horizon is None or times[commit] >= horizon}
        changes, incomplete, unread, undecided = changes_of(repository, commits, counted, cache, progress)
        subtrees = Subtrees(repository, timeline, order)
        incomplete, unread = incomplete | subtrees.unread, unread | subtrees.unread
        lives = Lives(order, timeline.commits, subtrees.with_tip_paths(changes))
        listed = tuple(_LISTED_COMMIT.findall(ignore_revs.lower()))
        ignored = {commit for commit in commits if commit.startswith(listed)} if listed else set()
        author_index, advice = (
            AuthorIndex(map(timeline.commits.__getitem__, reversed(order)), mailmap),
            repository.refetch_advice() if incomplete else "",
        )
        return cls(
            timeline,
            horizons,
            changes,
            lives,
            author_index,
            ignored,
            subtrees,
            incomplete,
            unread,
            undecided,
            advice,
            cache,
        )

    def of(self, tip: str, files: Sequence[AnalysedFile], moved_from: Mapping[str, str]) -> SnapshotHistory:
        """Build the history of a snapshot whose commit is `tip`.

        `moved_from` maps each file that `tip` lacks to its path there, or to an empty string if the file is new.
        """
        times, horizon = self.timeline.ancestor_times(tip), self.horizons.lines
        commits = self.timeline.diffable_commits(times)
        counted = [horizon is None or times[commit] >= horizon for commit in commits]
        paths = [encode_path(moved_from.get(file.path, file.path)) for file in files]
        owned = self.lives.owned_by([path and self.subtrees.path(tip, path) for path in paths], tip)
        # A life may have begun on a branch that this snapshot has not merged.
        owned = [[life for life in lives if life.born_in is None or life.born_in in times] for lives in owned]
        rows, uncounted = self._rows(commits, counted, files, owned)
        row_commits = [number for of_file in rows for number in of_file]
        lines = [lines for of_file in rows for lines in of_file.values()]
        authors, commit_authors, co_authors = self.author_index.number(
            self.timeline.commits[commit] for commit in commits
        )
        changes = Changes(
            commit_times=[times[commit] for commit in commits],
            commit_authors=commit_authors,
            row_counts=list(map(len, rows)),
            row_commits=row_commits,
            row_added=[added for added, _ in lines],
            row_deleted=[deleted for _, deleted in lines],
            birth_times=[_birth_time(lives, times) for lives in owned],
            lines_since=None if all(counted) else horizon,
            cut_off_at=max((times[commit] for commit in self.timeline.cut_offs if commit in times), default=None),
        )
        lineages = [
            self._lineage(lives, moved_from.get(file.path, file.path)) for file, lives in zip(files, owned, strict=True)
        ]
        missing_paths = [
            self.subtrees.path(commit, change.path).removeprefix(NOWHERE)
            for commit in (self.incomplete - self.ignored).intersection(commits)
            for change in self.changes[commit]
            if change.missing
        ]
        return SnapshotHistory(
            changes,
            authors,
            co_authors,
            self._commit_log(commits, sorted(filter(counted.__getitem__, set(row_commits)))),
            CommitKinds(
                kinds=commit_kinds([self.timeline.commits[commit].subject for commit in commits], self.cache),
                file_counts=[len(self.changes[commit]) for commit in commits],
            ),
            Lineages(lineages),
            commits,
            owned,
            redated=self.timeline.redated(times),
            gaps=self._gaps(times, rows, uncounted) if missing_paths or self.unread.intersection(times) else None,
            uncounted_files={file for file, _ in uncounted},
            missing_paths=missing_paths,
        )

    def changes_by_life(self, commit: str) -> Iterator[tuple[int, FileChange]]:
        """Pair each of a commit's changes with the number of its life, once for each subtree copy of the commit."""
        return zip(self.lives.touched[commit], self.changes[commit] * self.subtrees.copy_count(commit), strict=True)

    def _commit_log(self, commits: list[str], logged: list[int]) -> CommitLog:
        """Return the short hashes and the subjects of the commits whose indexes are in `logged`."""
        subjects = (self.timeline.commits[commits[number]].subject for number in logged)
        return CommitLog(
            commits=logged,
            hashes=[bytes.fromhex(commits[number][:_SHORT_HASH]) for number in logged],
            subjects=[truncated(without_addresses(subject), _LONGEST_SUBJECT) for subject in subjects],
        )

    def _gaps(
        self, times: Mapping[str, int], rows: list[dict[int, tuple[int, int]]], uncounted: set[tuple[int, int]]
    ) -> HistoryGaps:
        """Describe the rows that lack line counts, and the commits whose changes are unknown."""
        keys = ((file, number) for file, of_file in enumerate(rows) for number in of_file)
        return HistoryGaps(
            uncounted_rows=[row for row, key in enumerate(keys) if key in uncounted],
            unread_times=sorted(times[commit] for commit in self.unread.intersection(times)),
            advice=self.refetch_advice,
        )

    def _rows(
        self, commits: list[str], counted: list[bool], files: Sequence[AnalysedFile], owned: list[list[Life]]
    ) -> tuple[list[dict[int, tuple[int, int]]], set[tuple[int, int]]]:
        """Return the lines that each commit added to and deleted from each file, in commit order.

        The second result holds each pair of a file and a commit whose lines could not be counted.
        """
        uncounted = set()
        rows: list[dict[int, tuple[int, int]]] = [{} for _ in files]
        owners = {life.number: file for file, lives in enumerate(owned) for life in lives}
        for number, commit in enumerate(commits):
            if commit in self.ignored:
                continue
            for file, change in self._changes_by_file(commit, owners):
                if counted[number] and not files[file].diffs_as_binary:
                    added, deleted = rows[file].get(number, _NO_LINES)
                    rows[file][number] = added + change.added, deleted + change.deleted
                    if change.missing:
                        uncounted.add((file, number))
                else:
                    rows[file][number] = _NO_LINES
        return rows, uncounted

    def _changes_by_file(self, commit: str, owners: Mapping[int, int]) -> list[tuple[int, FileChange]]:
        """Return a commit's changes to files of the snapshot, each with its file's row."""
        owned = [(owners[life], change) for life, change in self.changes_by_life(commit) if life in owners]
        if self.subtrees.copy_count(commit) == 1:
            return owned
        # A subtree that was moved and then pulled has two copies, and both lead to the same files.
        return list({(file, change.path): (file, change) for file, change in owned}.values())

    def _lineage(self, lives: list[Life], committed_path: str) -> bytes:
        """Return a file's lineage, which is a hash of the commit and the path at which it began.

        A file that no known commit touched is taken to have begun at its current path.
        """
        born_in, path = (lives[0].born_in or "", lives[0].path) if lives else ("", encode_path(committed_path))
        return sha256(born_in.encode() + path).digest()[:6] if path else b""


def _birth_time(lives: list[Life], times: Mapping[str, int]) -> int | None:
    births = [times[life.born_in] for life in lives if life.born_in]
    return min(births) if births and len(births) == len(lives) else None
