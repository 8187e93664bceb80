"""Reads what each commit changed, on all cores and through the cache."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import chain

import msgspec

from exporter.analysis.versions import extractor_fingerprint
from exporter.git.changes import FileChange, read_changes
from exporter.git.repository import Repository
from exporter.parallel import in_batches, split
from exporter.progress import Progress
from exporter.store.cache import Cache

_DECODER = msgspec.msgpack.Decoder(dict[str, list[FileChange]])
# Neighbouring commits share trees and blobs, which one git process then unpacks once.
_IN_ONE_PROCESS = {True: 250, False: 2500}
# Old commits are many and cheap to read again, so they are cached together. New ones only change the last group.
_IN_ONE_ENTRY = {True: 1, False: 250}


def changes_of(
    repository: Repository, commits: Sequence[str], counted: Collection[str], cache: Cache, progress: Progress
) -> dict[str, list[FileChange]]:
    """With line counts for the `counted` ones. `commits` has parents first."""
    older, newer = ([commit for commit in commits if (commit in counted) == lines] for lines in (False, True))
    paths = _read(repository, older, cache, progress, lines=False)
    return paths | _read(repository, newer, cache, progress, lines=True)


def _read(
    repository: Repository, commits: Sequence[str], cache: Cache, progress: Progress, *, lines: bool
) -> dict[str, list[FileChange]]:
    kind = f"{'lines' if lines else 'paths'}/{extractor_fingerprint()}/{repository.local_attributes}"
    missing = {f"{kind}/{_digest(group)}": group for group in split(commits, _IN_ONE_ENTRY[lines])}
    found: dict[str, list[FileChange]] = {}
    for key, encoded in cache.get(missing).items():
        found |= _DECODER.decode(encoded)
        del missing[key]
    if not missing:
        return found

    def read_groups(keys: Sequence[str]) -> dict[str, list[FileChange]]:
        changes = read_changes(repository, list(chain(*map(missing.__getitem__, keys)))[::-1], lines=lines)
        cache.put({key: msgspec.msgpack.encode({commit: changes[commit] for commit in missing[key]}) for key in keys})
        return changes

    task = "Counting changed lines" if lines else "Reading history"
    progress.start(task, len(commits) - len(found))
    for batch in in_batches(read_groups, list(missing), _IN_ONE_PROCESS[lines] // _IN_ONE_ENTRY[lines]):
        found |= batch
        progress.advance(task, len(batch))
    return found


def _digest(commits: Sequence[str]) -> str:
    return sha256("".join(commits).encode()).hexdigest()[:32]
