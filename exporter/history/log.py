"""Reads what each commit changed, on all cores and through the cache."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from exporter.analysis.versions import extractor_fingerprint
from exporter.git.changes import FileChange, read_changes
from exporter.git.repository import Repository
from exporter.parallel import in_batches, split
from exporter.progress import Progress
from exporter.store.cache import Cache, key_part

_DECODER = msgspec.msgpack.Decoder(dict[str, list[FileChange]])


class _Detail(NamedTuple):
    lines: bool
    task: str
    commits_in_an_entry: int
    entries_in_a_process: int
    """Neighbouring commits share trees and blobs, which one git process then unpacks once."""


# Old commits are many and cheap to read again, so they are cached together. New ones only change the last group.
_PATHS = _Detail(lines=False, task="Reading history", commits_in_an_entry=250, entries_in_a_process=10)
_LINES = _Detail(lines=True, task="Counting changed lines", commits_in_an_entry=1, entries_in_a_process=250)


def changes_of(
    repository: Repository, commits: Sequence[str], counted: Collection[str], cache: Cache, progress: Progress
) -> dict[str, list[FileChange]]:
    """With line counts for the `counted` ones. `commits` has parents first."""
    older = [commit for commit in commits if commit not in counted]
    newer = [commit for commit in commits if commit in counted]
    return _read(repository, older, _PATHS, cache, progress) | _read(repository, newer, _LINES, cache, progress)


def _read(
    repository: Repository, commits: Sequence[str], detail: _Detail, cache: Cache, progress: Progress
) -> dict[str, list[FileChange]]:
    kind = f"{'lines' if detail.lines else 'paths'}/{extractor_fingerprint()}/{repository.local_attributes}"
    missing = {f"{kind}/{key_part(*group)}": group for group in split(commits, detail.commits_in_an_entry)}
    found: dict[str, list[FileChange]] = {}
    for key, encoded in cache.get(missing).items():
        found |= _DECODER.decode(encoded)
        del missing[key]
    if not missing:
        return found

    def read_groups(keys: Sequence[str]) -> dict[str, list[FileChange]]:
        newest_first = [commit for key in keys for commit in missing[key]][::-1]
        changes = read_changes(repository, newest_first, lines=detail.lines)
        cache.put({key: msgspec.msgpack.encode({commit: changes[commit] for commit in missing[key]}) for key in keys})
        return changes

    progress.start(detail.task, len(commits) - len(found))
    for batch in in_batches(read_groups, list(missing), detail.entries_in_a_process):
        found |= batch
        progress.advance(detail.task, len(batch))
    return found
