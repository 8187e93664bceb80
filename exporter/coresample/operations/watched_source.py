"""The store as `serve --watch` shows it, whatever other programs export into it meanwhile.

Every export moves the store's refs `head` and `base`, and expires old snapshots. So a watching server has its own two
refs, and keeps a copy in memory of each snapshot that its page needs. Nothing is left behind if it is killed.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.operations.export import store_run
from coresample.operations.live_source import LiveSource
from coresample.pipeline.run import analyse_repository
from coresample.store.packed import PackedSnapshot
from coresample.store.reader import StoreReader
from coresample.support.progress import Progress
from query_core.dataset.chunks import decompress, verify_hash
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.errors import QueryError

_OWN_REFS = ("head", "base")
_MOST_IN_USE = 4


class _Copy(NamedTuple):
    record: SnapshotRecord
    chunks: dict[str, bytes]


class WatchedSource(LiveSource):
    def __init__(self, folder: Path, workspace: Workspace, options: AnalysisOptions) -> None:
        super().__init__(folder, workspace, options.rules, forgiving=True)
        self._location, self._options = workspace.location, options
        self._lock = Lock()
        self._refs: dict[str, int] = {}
        self._own: list[int] = []
        """The snapshots of the last analysis, and that of the commit which is being edited."""
        self._in_use: list[int] = []
        self._copies: dict[int, _Copy] = {}
        self.analyses = 0

    def analyse(self, path: Path, progress: Progress) -> None:
        """Analyse the repository, store the snapshots, and show them from now on."""
        run = analyse_repository(path, self._options, progress)
        head, refs = run.snapshots[-1].about, [snapshot.about.ref for snapshot in run.snapshots]
        with self._lock:
            committed = [
                number
                for number, (record, _) in self._copies.items()
                if number in self._own and head.dirty and (record.commit, record.dirty) == (head.commit, False)
            ]
            committed = sorted(committed)[-1:]
            kept = [*committed, *self._in_use]
        if not committed:
            run.snapshots[-1:-1] = self._committed_snapshot(run.snapshots, progress)
        ids = store_run(run, keep=kept)
        with self._lock:
            self._own = [*committed, *ids]
            self._refs = {"head": ids[-1]} | ({"base": ids[refs.index("base")]} if "base" in refs else {})
            self.analyses += 1
        with self.reading():  # This makes the copies.
            pass

    def note_use(self, snapshot: object, baseline: object) -> None:
        """Keep the snapshots that a query names by id, as a page does, until several others have been used since.

        A page also names each new head, which it will leave at the next edit.
        """
        with self._lock:
            named = [baseline] if snapshot == self._refs.get("head") else [baseline, snapshot]
            ids = [number for number in named if type(number) is int]
            self._in_use = list(dict.fromkeys([*ids, *self._in_use]))[:_MOST_IN_USE]

    def section(self, name: str) -> bytes:
        copies: dict[int, _Copy] = self._query.copies
        chunk = next((copy.chunks[name] for copy in copies.values() if name in copy.chunks), None)
        return verify_hash(decompress(chunk), name) if chunk else super().section(name)

    def _manifest(self, store: StoreReader) -> Manifest:
        manifest = store.manifest()
        stored = {record.id: record for record in manifest.snapshots}
        with self._lock:
            copies = (self._copy(number, stored.get(number), store) for number in {*self._own, *self._in_use})
            self._query.copies = self._copies = {copy.record.id: copy for copy in copies if copy}
            records = stored | {number: copy.record for number, copy in self._copies.items()}
            own_refs = {name: number for name, number in self._refs.items() if number in records}
        if "head" in own_refs:
            manifest.refs = {name: held for name, held in manifest.refs.items() if name not in _OWN_REFS} | own_refs
        # The core takes the last snapshot for the newest, and describes the project by it.
        manifest.snapshots = sorted(records.values(), key=lambda record: (record.id == own_refs.get("head"), record.id))
        return manifest

    def _copy(self, number: int, stored: SnapshotRecord | None, store: StoreReader) -> _Copy | None:
        copy = self._copies.get(number)
        if stored is None or (copy and copy.record == stored):
            return copy
        return _Copy(stored, {name: store.chunk(name) for name in stored.sections.values()})

    def _committed_snapshot(self, snapshots: list[PackedSnapshot], progress: Progress) -> list[PackedSnapshot]:
        """Analyse the commit that is being edited, if none of the snapshots is of it, so that it can be a baseline."""
        commit = snapshots[-1].about.commit
        if self._options.rev or not commit or any(s.about.commit == commit and not s.about.dirty for s in snapshots):
            return []
        options = replace(
            self._options,
            rev=commit,
            base=None,
            trend=0,
            imports=(),
            base_imports=(),
            coverage=(),
            base_coverage=(),
            use_map=False,
            as_of=None,
        )
        # The edits may be the repair of a commit that cannot be analysed.
        with suppress(QueryError):
            return analyse_repository(self._location, options, progress).snapshots
        return []
