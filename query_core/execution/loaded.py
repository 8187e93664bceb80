"""Caches the snapshots that an engine has loaded. Snapshots never change, so only new rules or waivers outdate one."""

from query_core.comparison.nodes import Comparison
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import Source
from query_core.model.snapshot import Snapshot


class LoadedSnapshots:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._capacity = 3 if source.live else 64
        self._snapshots: list[Snapshot] = []
        self._comparison: tuple[Snapshot, Snapshot, Comparison] | None = None

    def snapshot(self, record: SnapshotRecord, manifest: Manifest) -> Snapshot:
        rules, waivers = manifest.rules, manifest.waivers
        current = [known for known in self._snapshots if known.rules == rules and known.waivers == waivers]
        found = next((snapshot for snapshot in current if snapshot.record == record), None)
        found = found or Snapshot.load(self._source, record, rules, waivers)
        self._snapshots = [found, *(snapshot for snapshot in current if snapshot is not found)][: self._capacity]
        return found

    def comparison(self, head: Snapshot, base: Snapshot) -> Comparison:
        last = self._comparison
        if last is None or last[0] is not head or last[1] is not base:
            last = self._comparison = (head, base, Comparison(head, base))
        return last[2]
