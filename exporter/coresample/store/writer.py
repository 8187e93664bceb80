"""Writes to the store. All changes inside one `with writing_store(...)` block are committed together."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from coresample.store.database import writing
from coresample.store.packed import PackedSnapshot
from coresample.store.reader import StoreReader
from coresample.store.schema import SCHEMA
from query_core.dataset import columns
from query_core.dataset.manifest import Project

KEPT_EXPORTS = 5


class StoreWriter(StoreReader):
    def describe_repository(self, project: Project, location: Path) -> None:
        row = [columns.encode(project), os.fsencode(location)]
        self.database.execute("INSERT OR REPLACE INTO repository VALUES (1, ?, ?)", row)

    def add_export(self, snapshots: list[PackedSnapshot], keep: Sequence[int] = ()) -> list[int]:
        """Store an export's snapshots, remove those that have expired, and return the ids of the former.

        The last snapshot is the head, and must end up as the newest record. A snapshot that is already stored is
        reused. Those in `keep` count as a part of this export.
        """
        run, ids = self._last_run() + 1, []
        self.database.execute("DELETE FROM refs WHERE name = 'base'")
        for snapshot in snapshots:
            records = self.records()
            reusable = [r for r in records[-1:] if r.ref == "head"] if snapshot is snapshots[-1] else records
            same = [record.id for record in reusable if record == replace(snapshot.record(record.id), ref=record.ref)]
            snapshot_id = same[-1] if same else self._insert(snapshot, saved=False)
            self._add_sections(snapshot)
            ids.append(snapshot_id)
            if snapshot.about.ref in ("head", "base"):
                self.set_ref(snapshot.about.ref, snapshot_id)
        self.database.executemany("UPDATE snapshots SET last_run = ? WHERE id = ?", [(run, n) for n in (*ids, *keep)])
        self.remove(self.expired_snapshots(KEPT_EXPORTS))
        return ids

    def save(self, snapshot: PackedSnapshot) -> int:
        self._add_sections(snapshot)
        return self._insert(snapshot, saved=True)

    def set_ref(self, name: str, snapshot_id: int) -> None:
        self.database.execute("INSERT OR REPLACE INTO refs VALUES (?, ?)", [name, snapshot_id])

    def delete_ref(self, name: str) -> bool:
        return bool(self.database.execute("DELETE FROM refs WHERE name = ?", [name]).rowcount)

    def expired_snapshots(self, kept_exports: int) -> list[int]:
        """Return the ids of the snapshots that are not saved, have no ref, and belong to none of the last exports."""
        query = "SELECT id FROM snapshots WHERE NOT saved AND last_run <= ? AND id NOT IN (SELECT snapshot FROM refs)"
        return [row[0] for row in self.database.execute(query, [self._last_run() - kept_exports])]

    def remove(self, snapshot_ids: list[int]) -> None:
        """Delete these snapshots, along with the sections that no other snapshot uses."""
        if snapshot_ids:
            listed = "IN (SELECT value FROM json_each(?))"
            self.database.execute(f"DELETE FROM snapshots WHERE id {listed}", [json.dumps(snapshot_ids)])
            used = json.dumps([held for record in self.records() for held in record.sections.values()])
            self.database.execute(f"DELETE FROM sections WHERE hash NOT {listed}", [used])

    def update_checksum(self) -> None:
        self.database.execute("UPDATE checksum SET crc = ?", [self._checksum()])

    def _last_run(self) -> int:
        return int(self.database.execute("SELECT coalesce(max(last_run), 0) FROM snapshots").fetchone()[0])

    def _insert(self, snapshot: PackedSnapshot, *, saved: bool) -> int:
        row = [columns.encode(snapshot.record(0)), saved]
        inserted = self.database.execute("INSERT INTO snapshots (record, saved, last_run) VALUES (?, ?, 0)", row)
        return inserted.lastrowid or 0

    def _add_sections(self, snapshot: PackedSnapshot) -> None:
        """Insert a snapshot's sections.

        An existing row is rewritten only if it differs, which repairs a damaged one.
        """
        self.database.executemany(
            "INSERT INTO sections VALUES (?, ?) "
            "ON CONFLICT (hash) DO UPDATE SET chunk = excluded.chunk WHERE chunk != excluded.chunk",
            [(section.hash, section.chunk) for section in snapshot.sections.values()],
        )


@contextmanager
def writing_store(folder: Path) -> Iterator[StoreWriter]:
    with writing(folder, SCHEMA) as database:
        writer = StoreWriter(database)
        yield writer
        writer.update_checksum()
