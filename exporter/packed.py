"""Snapshots whose sections are encoded, on their way to the store and into a dataset."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset import columns
from query_core.dataset.chunks import compress, section_hash
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Section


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


class LateSection(PackedSection):
    """One that another process is still working on. Reading it waits for that, so all else is best done first."""

    def __init__(self, make: Callable[[], Struct]) -> None:
        self._make = make

    @cached_property
    def encoded(self) -> bytes:  # type: ignore[override]
        encoded = columns.encode(self._make())
        del self._make  # It holds a whole analysis.
        return encoded


@dataclass
class PackedSnapshot:
    about: SnapshotRecord
    """Without an id or sections."""
    sections: dict[str, PackedSection]
    former_paths: dict[str, set[str]] = field(default_factory=dict)
    """By id, the paths that a renamed file has had. They are not stored."""

    def add(self, *sections: Section) -> None:
        self.sections |= {section.name: PackedSection.of(section) for section in sections}

    def add_late(self, section_type: type[Section], make: Callable[[], Section]) -> None:
        self.sections[section_type.name] = LateSection(make)

    def wait(self) -> None:
        """Until it has its late sections."""
        self.record(0)

    def record(self, snapshot_id: int) -> SnapshotRecord:
        return replace(
            self.about, id=snapshot_id, sections={name: self.sections[name].hash for name in sorted(self.sections)}
        )
