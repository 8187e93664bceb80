"""Snapshots whose sections are encoded, as the store and a dataset hold them."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset import columns
from query_core.dataset.chunks import compress, section_hash
from query_core.dataset.policy import Section
from query_core.dataset.record import SnapshotRecord


@dataclass
class PackedSection:
    encoded: bytes

    @classmethod
    def of(cls, section: Struct) -> "PackedSection":
        return cls(columns.encode(section))

    @cached_property
    def hash(self) -> str:
        return section_hash(self.encoded)

    @cached_property
    def chunk(self) -> bytes:
        return compress(self.encoded)


@dataclass
class PackedSnapshot:
    about: SnapshotRecord
    """The snapshot's record, whose id and sections are filled in by `record`."""
    sections: dict[str, PackedSection]

    def add(self, *sections: Section) -> None:
        self.sections |= {section.name: PackedSection.of(section) for section in sections}

    def record(self, snapshot_id: int) -> SnapshotRecord:
        return replace(
            self.about, id=snapshot_id, sections={name: self.sections[name].hash for name in sorted(self.sections)}
        )
