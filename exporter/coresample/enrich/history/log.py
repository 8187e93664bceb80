"""Reads which files each commit changed, in parallel and through the cache."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from coresample.enrich.history.inferred_renames import infer_renames
from coresample.enrich.history.notebooks import recount_notebooks
from coresample.extract.versions import source_fingerprint
from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.decoded import count_lines
from coresample.inputs.git.missing import ChangeLog, read_available_changes
from coresample.inputs.git.repository import Repository
from coresample.store.cache import Cache, key_part
from coresample.support.parallel import in_batches, split
from coresample.support.progress import Progress

_DECODER = msgspec.msgpack.Decoder(dict[str, list[FileChange]])


class _Detail(NamedTuple):
    lines: bool
    task: str
    commits_in_an_entry: int
    entries_in_a_process: int
    """The cache entries that one git process reads. Neighbouring commits share objects, which it then unpacks once."""


# Old commits are numerous and cheap to read again, so they are cached in groups. A new commit changes only the last
# group.
_PATHS = _Detail(lines=False, task="Reading history", commits_in_an_entry=250, entries_in_a_process=10)
_LINES = _Detail(lines=True, task="Counting changed lines", commits_in_an_entry=1, entries_in_a_process=250)


def changes_of(
    repository: Repository, commits: Sequence[str], counted: Collection[str], cache: Cache, progress: Progress
) -> ChangeLog:
    """Return the changes of `commits`, which lists parents first. Lines are counted only for those in `counted`."""
    older = [commit for commit in commits if commit not in counted]
    newer = [commit for commit in commits if commit in counted]
    log = ChangeLog({}, set(), set(), {})
    for part, detail in ((older, _PATHS), (newer, _LINES)):
        for batch in _read(repository, part, detail, cache, progress):
            log.changes.update(batch.changes)
            log.incomplete.update(batch.incomplete)
            log.unread.update(batch.unread)
            log.undecided.update(batch.undecided)
    infer_renames(repository, log)
    return log


def _read(
    repository: Repository, commits: Sequence[str], detail: _Detail, cache: Cache, progress: Progress
) -> Iterator[ChangeLog]:
    kind = f"{'lines' if detail.lines else 'paths'}/{source_fingerprint()}"
    groups = {f"{kind}/{key_part(*group)}": group for group in split(commits, detail.commits_in_an_entry)}
    for key, encoded in cache.get(groups).items():
        yield ChangeLog(_DECODER.decode(encoded), set(), set(), {})
        del groups[key]
    if not groups:
        return

    def read_groups(keys: Sequence[str]) -> ChangeLog:
        newest_first = [commit for key in keys for commit in groups[key]][::-1]
        log = read_available_changes(repository, newest_first, lines=detail.lines)
        count_lines(repository, chain(*log.changes.values()))
        recount_notebooks(repository, log.changes)
        whole = [key for key in keys if log.incomplete.isdisjoint(groups[key])]
        cache.put({key: msgspec.msgpack.encode({each: log.changes[each] for each in groups[key]}) for key in whole})
        return log

    progress.start(detail.task, sum(map(len, groups.values())))
    for batch in in_batches(read_groups, list(groups), detail.entries_in_a_process):
        yield batch
        progress.advance(detail.task, len(batch.changes))
