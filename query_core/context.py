"""What a command works with while it answers: the snapshots of one state of the source, and the warnings."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from query_core.comparison.subject import Subject
from query_core.contract import results
from query_core.contract.arguments import BaselineArguments, Ref
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Descriptions, FunctionChanges
from query_core.errors import QueryError
from query_core.loaded import LoadedSnapshots
from query_core.metrics.catalogue import metric_named
from query_core.metrics.node_history import has_own_history
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.prose import iso_date, iso_time
from query_core.source import Source

if TYPE_CHECKING:
    from query_core.command import Command


def find_snapshot(manifest: Manifest, ref: Ref | None) -> SnapshotRecord:
    """A ref is an id, a name, or at least 8 characters of a digest. Without one: `head`, else the newest."""
    newest_first = manifest.snapshots[::-1]
    if not newest_first:
        raise QueryError("missing_index", "Nothing is indexed yet. Run `coresample export`.")
    if ref is None:
        return find_snapshot(manifest, manifest.refs["head"]) if "head" in manifest.refs else newest_first[0]
    if isinstance(ref, int) or re.fullmatch("[0-9]{1,18}", ref):
        found = [record for record in newest_first if record.id == int(ref)]
    elif ref in manifest.refs:
        return find_snapshot(manifest, manifest.refs[ref])
    else:
        found = [record for record in newest_first if record.ref == ref]
        if not found and len(ref) >= 8:
            found = [record for record in newest_first if record.digest.startswith(ref)]
            if len({record.digest for record in found}) > 1:
                raise QueryError("not_found", f"Several digests start with {ref!r}. Give more of it.")
    if not found:
        raise QueryError("not_found", f"There is no snapshot {ref!r}. `snapshot.list` shows those that exist.")
    return found[0]


def described(manifest: Manifest, record: SnapshotRecord) -> results.Snapshot:
    return results.Snapshot(
        id=record.id,
        digest=record.digest,
        ref=record.ref,
        refs=sorted(name for name, target in manifest.refs.items() if target == record.id),
        commit=record.commit,
        dirty=record.dirty,
        taken_at=None if record.time is None else iso_time(record.time),
        index_version=record.index_version,
    )


class Context:
    def __init__(
        self, source: Source, manifest: Manifest, loaded: LoadedSnapshots, commands: Mapping[str, "Command"]
    ) -> None:
        self.source = source
        self.manifest = manifest
        self.commands = commands
        self.warnings: list[str] = []
        self._loaded = loaded

    def snapshot(self, ref: Ref | None) -> Snapshot:
        return self._loaded.snapshot(find_snapshot(self.manifest, ref), self.manifest)

    def subject(self, args: BaselineArguments) -> Subject:
        return self.compared(args.snapshot, args.baseline)

    def compared(self, ref: Ref | None, baseline: Ref | None) -> Subject:
        head = self.snapshot(ref)
        if baseline is None:
            return Subject(head)
        base = self.snapshot(baseline)
        if base.record.index_version != head.record.index_version:
            self.warn("The two snapshots were indexed by different versions, so they are not compared.")
            return Subject(head, base.record.id)
        comparison = self._loaded.comparison(head, base)
        return Subject(comparison.head, base.record.id, comparison)

    def describe(self, record: SnapshotRecord) -> results.Snapshot:
        return described(self.manifest, record)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def check_window(self, snapshot: Snapshot, window: str, *, lines: bool = True) -> None:
        """Warns if the window reaches past the history that was read."""
        if snapshot.history is None:
            self.warn("This snapshot has no git history, so nothing that depends on history is measured.")
        elif warning := snapshot.history.shortfall(window, lines=lines):
            self.warn(warning)

    def check_function_window(self, snapshot: Snapshot, window: str) -> None:
        """The same for the symbols' own history, which may stop sooner."""
        history = snapshot.history
        since = snapshot.sections[FunctionChanges].since if history else None
        if history and since is not None and (history.start(window) or 0) < since:
            self.warn(
                f"Each function's own changes are read back to {iso_date(since)}. "
                "Export with `--history all` to read them all."
            )
        self.check_window(snapshot, window, lines=False)

    def check_history(self, snapshot: Snapshot, node: Node, window: str, *, lines: bool = True) -> None:
        if has_own_history(snapshot, node):
            self.check_function_window(snapshot, window)
        else:
            self.check_window(snapshot, window, lines=lines)

    def check_signatures(self, snapshot: Snapshot) -> None:
        if Descriptions not in snapshot.sections:
            self.warn("This export was made with `--source none`, so it holds no signatures.")

    def check_metrics(self, snapshot: Snapshot, names: Iterable[str]) -> None:
        for metric in map(metric_named, names):
            if metric.window and snapshot.history:
                self.check_window(snapshot, metric.window)
