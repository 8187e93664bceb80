"""Lets the core answer from snapshots that have just been made."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from exporter.packed import PackedSection, PackedSnapshot
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.text import FileText
from query_core.model.snapshot import Snapshot
from query_core.rules import AnyRule
from query_core.source import NoText, Source
from query_core.waivers import Waiver


class MemorySource:
    live = False

    def __init__(self, *snapshots: PackedSnapshot) -> None:
        self.manifest = Manifest(project=Project(""), snapshots=[], refs={}, rules=[])
        self.texts: Source | None = None
        # The sections go by their places here, as the hash of a late one would have to be waited for.
        self._sections: dict[str, PackedSection] = {}
        for number, snapshot in enumerate(snapshots, 1):
            places = {name: f"{number}/{name}" for name in snapshot.sections}
            self._sections |= {places[name]: section for name, section in snapshot.sections.items()}
            self.manifest.snapshots.append(replace(snapshot.about, id=number, sections=places))

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        yield self.manifest

    def section(self, name: str) -> bytes:
        return self._sections[name].encoded

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        if self.texts is None:
            raise NoText("not-in-export")
        return self.texts.text(record, file_id, content_hash)


def loaded(snapshot: PackedSnapshot, rules: list[AnyRule], waivers: Sequence[Waiver] = ()) -> Snapshot:
    source = MemorySource(snapshot)
    return Snapshot.load(source, source.manifest.snapshots[0], rules, waivers)
