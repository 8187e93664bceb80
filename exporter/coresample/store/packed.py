"""Snapshots whose sections are encoded, as the store and a dataset hold them."""

from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset import columns
from query_core.dataset.chunks import compress, decompress, section_hash
from query_core.dataset.policy import Section
from query_core.dataset.record import SnapshotRecord


@dataclass
class PackedSection:
    encoded: bytes
    _chunk: bytes = field(default=b"", compare=False)
    _compressing: Lock = field(default_factory=Lock, compare=False)

    @classmethod
    def of(cls, section: Struct) -> "PackedSection":
        return cls(columns.encode(section))

    @classmethod
    def of_chunk(cls, chunk: bytes) -> "PackedSection":
        """Unpack a chunk that this code compressed, and keep it so that it is not compressed again."""
        return cls(decompress(chunk), chunk)

    @cached_property
    def hash(self) -> str:
        return section_hash(self.encoded)

    @property
    def chunk(self) -> bytes:
        """Before Python 3.12, `cached_property` would let only one thread compress at a time."""
        with self._compressing:
            self._chunk = self._chunk or compress(self.encoded)
        return self._chunk


def pack(*sections: Section) -> dict[str, PackedSection]:
    return {section.name: PackedSection.of(section) for section in sections}


@dataclass
class PackedSnapshot:
    about: SnapshotRecord
    """The snapshot's record, whose id and sections are filled in by `record`."""
    sections: dict[str, PackedSection]

    def add(self, *sections: Section) -> None:
        self.sections |= pack(*sections)

    def record(self, snapshot_id: int) -> SnapshotRecord:
        return replace(
            self.about, id=snapshot_id, sections={name: self.sections[name].hash for name in sorted(self.sections)}
        )
