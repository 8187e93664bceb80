"""Decodes each section of a snapshot when it is first needed."""

from typing import Any, TypeVar

from query_core.dataset import columns
from query_core.dataset.policy import Section
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import Source
from query_core.errors import QueryError

S = TypeVar("S", bound=Section)


class Sections:
    def __init__(self, source: Source, record: SnapshotRecord) -> None:
        self._source = source
        self._hashes = record.sections
        self._decoded: dict[str, Any] = {}

    def __contains__(self, section_type: type[Section]) -> bool:
        return section_type.name in self._hashes

    def get(self, section_type: type[S]) -> S | None:
        return self[section_type] if section_type.name in self._hashes else None

    def __getitem__(self, section_type: type[S]) -> S:
        name = section_type.name
        if name not in self._decoded:
            if name not in self._hashes:
                raise QueryError("not_computed", f"This snapshot holds no {name.replace('_', ' ')}.")
            self._decoded[name] = columns.decode(self._source.section(self._hashes[name]), section_type)
        section: S = self._decoded[name]
        return section
