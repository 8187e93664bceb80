"""Lets the core answer from snapshots that have just been made."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from coresample.store.packed import PackedSection, PackedSnapshot
from query_core.dataset.diff import Diff
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import NoText, Source
from query_core.dataset.text import FileText
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import AnyRule
from query_core.settings.waivers import Waiver


class MemorySource:
    live = False

    def __init__(self, *snapshots: PackedSnapshot) -> None:
        self.manifest = Manifest(project=Project(""), snapshots=[], refs={}, rules=[])
        self.texts: Source | None = None
        self._snapshots = snapshots
        self._sections: dict[str, PackedSection] = {}
        self.manifest.snapshots = [
            replace(each.about, id=number, sections={}) for number, each in enumerate(snapshots, 1)
        ]
        self.update()

    def update(self) -> None:
        """Take in the sections that the snapshots have gained. An engine keeps what it has derived from the others."""
        for record, snapshot in zip(self.manifest.snapshots, self._snapshots, strict=True):
            for name, section in snapshot.sections.items():
                # This name saves hashing a section that may never be read.
                record.sections[name] = f"{record.id}/{name}"
                self._sections[record.sections[name]] = section

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        yield self.manifest

    def section(self, name: str) -> bytes:
        return self._sections[name].encoded

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        if self.texts is None:
            raise NoText("not-in-export")
        return self.texts.diff(head, base)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        if self.texts is None:
            raise NoText("not-in-export")
        return self.texts.text(record, file_id, content_hash)


def loaded(snapshot: PackedSnapshot, rules: list[AnyRule], waivers: Sequence[Waiver] = ()) -> Snapshot:
    source = MemorySource(snapshot)
    return Snapshot.load(source, source.manifest.snapshots[0], rules, waivers)
