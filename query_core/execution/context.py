"""Gives a running command access to the snapshots of its source, and collects its warnings."""

import re
from collections.abc import Iterable, Mapping
from typing import Protocol

from query_core.comparison.subject import Subject
from query_core.contract import results
from query_core.contract.arguments import BaselineArguments, Ref
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Completeness, Descriptions, FunctionChanges
from query_core.dataset.source import Source
from query_core.errors import QueryError
from query_core.execution.loaded import LoadedSnapshots
from query_core.metrics.catalogue import metric_named
from query_core.metrics.node_history import has_own_history
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import iso_date, iso_time


class CommandInfo(Protocol):
    """What `api.schema` reads from a command."""

    @property
    def description(self) -> str: ...
    @property
    def arguments(self) -> type: ...
    @property
    def result(self) -> type: ...
    @property
    def needs_repository(self) -> bool: ...


def find_snapshot(manifest: Manifest, ref: Ref | None) -> SnapshotRecord:
    """Find a snapshot by id, name, or 8 or more characters of its digest. The default is `head`, or the newest."""
    if not manifest.snapshots:
        raise QueryError("missing_index", "Nothing is indexed yet. Run `coresample export`.")
    if ref is None:
        return find_snapshot(manifest, manifest.refs["head"]) if "head" in manifest.refs else manifest.snapshots[-1]
    if isinstance(ref, int) or re.fullmatch("[0-9]{1,18}", ref):
        matches = [record for record in manifest.snapshots if record.id == int(ref)]
    elif ref in manifest.refs:
        return find_snapshot(manifest, manifest.refs[ref])
    else:
        matches = [record for record in manifest.snapshots if record.ref == ref] or _by_digest(manifest, ref)
    if not matches:
        raise QueryError("not_found", f"There is no snapshot {ref!r}. `snapshot.list` shows those that exist.")
    return matches[-1]


def _by_digest(manifest: Manifest, prefix: str) -> list[SnapshotRecord]:
    matches = [record for record in manifest.snapshots if record.digest.startswith(prefix)] if len(prefix) >= 8 else []
    if len({record.digest for record in matches}) > 1:
        raise QueryError("not_found", f"Several digests start with {prefix!r}. Give more of it.")
    return matches


def describe_snapshot(manifest: Manifest, record: SnapshotRecord) -> results.Snapshot:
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
        self, source: Source, manifest: Manifest, loaded: LoadedSnapshots, commands: Mapping[str, CommandInfo]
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
        return describe_snapshot(self.manifest, record)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def check_window(self, snapshot: Snapshot, window: str, *, lines: bool = True) -> None:
        """Warn if the window reaches further back than the history that was read."""
        if snapshot.history is None:
            self.warn("This snapshot has no git history, so nothing that depends on history is measured.")
            reasons = snapshot.sections[Completeness].history.reasons if snapshot.record.commit else []
            for reason in reasons:
                self.warn(reason.message)
            return
        history = snapshot.history
        for warning in filter(None, [history.shortfall(window, lines=lines), history.gap_warning(window, lines=lines)]):
            self.warn(warning)

    def check_function_window(self, snapshot: Snapshot, window: str) -> None:
        """Warn as `check_window` does, and also if the history of single functions starts later than the window."""
        history = snapshot.history
        since = snapshot.sections[FunctionChanges].since if history else None
        if history and since is not None and (history.start(window) or 0) < since:
            self.warn(
                f"Each function's own changes are read back to {iso_date(since)}. "
                "Export with `--history all` to read them all."
            )
        self.check_window(snapshot, window, lines=False)
        if history and (warning := history.gap_warning(window, lines=True)):
            self.warn(warning)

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
