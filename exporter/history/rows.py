"""The history of one run: read once, then laid out as change rows for each snapshot."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from exporter.analysis.analysed import AnalysedFile
from exporter.git.changes import FileChange
from exporter.git.repository import Repository
from exporter.history.authors import People, without_addresses
from exporter.history.lives import Life, Lives
from exporter.history.log import changes_of
from exporter.history.timeline import Horizons, Timeline
from exporter.paths import encode_path
from exporter.progress import Progress
from exporter.store.cache import Cache
from query_core.dataset.sections import Authors, Changes, CommitLog, Lineages

_SHORT_HASH = 12
_LONGEST_SUBJECT = 200
_NO_LINES = (0, 0)
_LISTED_COMMIT = re.compile(r"^[ \t]*([0-9a-f]{7,64})\b", re.MULTILINE)


class SnapshotHistory(NamedTuple):
    changes: Changes
    authors: Authors
    commit_log: CommitLog
    lineages: Lineages
    commits: list[str]
    """The hash of each commit that `changes` numbers."""
    lives: list[list[Life]]
    """For each file, oldest first."""


@dataclass
class History:
    timeline: Timeline
    horizons: Horizons
    changes: dict[str, list[FileChange]]
    lives: Lives
    people: People
    ignored: set[str]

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
        order, horizon = list(timeline.times_behind(timeline.tip)), horizons.lines
        commits = timeline.changed_files(order)
        counted = {commit for commit in commits if horizon is None or timeline.commits[commit].time >= horizon}
        changes = changes_of(repository, commits, counted, cache, progress)
        lives = Lives(order, timeline.commits, changes)
        listed = tuple(_LISTED_COMMIT.findall(ignore_revs.lower()))
        ignored = {commit for commit in commits if commit.startswith(listed)} if listed else set()
        return cls(timeline, horizons, changes, lives, People(timeline.commits.values(), mailmap), ignored)

    def of(self, tip: str, files: Sequence[AnalysedFile], moved_from: Mapping[str, str]) -> SnapshotHistory:
        """`moved_from` gives, for a file that `tip` lacks, the path that it has there, or an empty one."""
        times, horizon = self.timeline.times_behind(tip), self.horizons.lines
        commits = self.timeline.changed_files(times)
        counted = [horizon is None or times[commit] >= horizon for commit in commits]
        owned = self.lives.owned_by([encode_path(moved_from.get(file.path, file.path)) for file in files], tip)
        # A life may have begun on a branch that this snapshot has not merged.
        owned = [[life for life in lives if life.born_in is None or life.born_in in times] for lives in owned]
        rows = self._rows(commits, counted, files, owned)
        row_commits = [number for of_file in rows for number in of_file]
        lines = [lines for of_file in rows for lines in of_file.values()]
        authors, commit_authors = self.people.number(self.timeline.commits[commit] for commit in commits)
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
        logged = sorted(filter(counted.__getitem__, set(row_commits)))
        log = CommitLog(
            commits=logged,
            hashes=[bytes.fromhex(commits[number][:_SHORT_HASH]) for number in logged],
            subjects=[without_addresses(self.timeline.commits[commits[n]].subject)[:_LONGEST_SUBJECT] for n in logged],
        )
        lineages = [
            self._lineage(lives, moved_from.get(file.path, file.path)) for file, lives in zip(files, owned, strict=True)
        ]
        return SnapshotHistory(changes, authors, log, Lineages(lineages), commits, owned)

    def _rows(
        self, commits: list[str], counted: list[bool], files: Sequence[AnalysedFile], owned: list[list[Life]]
    ) -> list[dict[int, tuple[int, int]]]:
        """For each file, the lines that each commit added and deleted, in the order of the commits' numbers."""
        rows: list[dict[int, tuple[int, int]]] = [{} for _ in files]
        owners = {life.number: file for file, lives in enumerate(owned) for life in lives}
        for number, commit in enumerate(commits):
            if commit in self.ignored:
                continue
            for life, change in zip(self.lives.touched[commit], self.changes[commit], strict=True):
                if (file := owners.get(life)) is None:
                    continue
                if counted[number] and not files[file].diffs_as_binary:
                    added, deleted = rows[file].get(number, _NO_LINES)
                    rows[file][number] = added + change.added, deleted + change.deleted
                else:
                    rows[file][number] = _NO_LINES
        return rows

    def _lineage(self, lives: list[Life], committed_path: str) -> bytes:
        """Where the file began. One that no commit touched began at its path, before the history that we have."""
        born_in, path = (lives[0].born_in or "", lives[0].path) if lives else ("", encode_path(committed_path))
        return sha256(born_in.encode() + path).digest()[:6] if path else b""


def _birth_time(lives: list[Life], times: Mapping[str, int]) -> int | None:
    births = [times[life.born_in] for life in lives if life.born_in]
    return min(births) if births and len(births) == len(lives) else None
