"""Handles one agent's queries: it picks the snapshot, warns if that is stale, and limits the size of each answer."""

import json
from collections.abc import Mapping
from threading import Event, Lock
from typing import Any, NamedTuple

import msgspec

from coresample.operations.host import Host
from coresample.operations.open_source import SourceAt
from coresample.operations.shared_engine import SharedEngine
from coresample.surfaces.mcp.staleness import Staleness
from coresample.surfaces.mcp.tools import default_max_bytes, tool_name
from query_core.errors import QueryError, invalid_arguments
from query_core.execution.context import find_snapshot
from query_core.registry import COMMANDS

Envelope = dict[str, Any]

_SAVE = "snapshot.save"
_NOTHING_INDEXED = f"Nothing is indexed yet. Call {tool_name(_SAVE)} with no arguments, and then ask again."
_ROOM_FOR_WARNINGS = 2000
_NARROWING = ("limit", "max_items", "depth", "scope", "root", "metrics", "lenses", "paths", "context_lines")


class _Choice(NamedTuple):
    """The snapshot that answers this agent by default.

    The store's own default would be wrong, because a save does not move `head`, and a saved baseline becomes the
    newest.
    """

    snapshot_id: int
    store_default: int | None
    """The store's default when the choice was made. The choice expires when that changes, as it does on an export."""


class Session:
    """Answers an agent's calls from any thread. A save or a verify does not block the other commands."""

    def __init__(self, source: SourceAt, max_bytes: int) -> None:
        self._source = source
        self._max_bytes = max_bytes
        self._engine = SharedEngine(Host(source, for_agent=True))
        self._staleness = Staleness(source)
        self._saving = Lock()
        self._choice: _Choice | None = None

    def ask(self, name: str, args: Mapping[str, Any], cancel: Event) -> Envelope:
        wanted, most = args.get("max_bytes"), self._max_bytes - _ROOM_FOR_WARNINGS
        lowered = isinstance(wanted, int) and wanted > most
        if "max_bytes" in _fields(name) and (lowered or "max_bytes" not in args):
            args = {**args, "max_bytes": most if lowered else default_max_bytes(self._max_bytes)}
        envelope = self._live(name, args, cancel) if self._source.live else self._query(name, args, cancel)
        if lowered and envelope.get("data", {}).get("cuts"):
            envelope = _warned(envelope, f"max_bytes was lowered to {most}, the most that this server gives.")
        size = len(msgspec.json.encode(envelope))
        return envelope if size <= self._max_bytes else self._too_large(name, size)

    def _query(self, name: str, args: Mapping[str, Any], cancel: Event) -> Envelope:
        return msgspec.json.decode(self._engine.query_json(name, json.dumps(args), cancel), type=Envelope)

    def _live(self, name: str, args: Mapping[str, Any], cancel: Event) -> Envelope:
        if name == _SAVE:
            return self._save(args, cancel)
        current = self._current()
        by_default = "snapshot" in _fields(name) and args.get("snapshot") is None
        envelope = self._query(name, {**args, "snapshot": current} if by_default else args, cancel)
        if envelope.get("reason") == "missing_index":
            return {**envelope, "error": _NOTHING_INDEXED}
        if current is None:
            return _warned(envelope, _NOTHING_INDEXED)
        if name in self._engine.host_commands:
            return envelope
        return self._with_staleness(envelope, current if by_default else None)

    def _save(self, args: Mapping[str, Any], cancel: Event) -> Envelope:
        with self._saving:
            before = self._current()
            envelope = self._query(_SAVE, args, cancel)
            if envelope["ok"]:
                chosen = before if args.get("rev") and before else envelope["data"]["snapshotId"]
                self._choice = _Choice(chosen, self._stored()[0])
            return envelope

    def _current(self) -> int | None:
        default, ids = self._stored()
        choice = self._choice
        if choice and choice.store_default == default and choice.snapshot_id in ids:
            return choice.snapshot_id
        return default

    def _stored(self) -> tuple[int | None, set[int]]:
        """Return the store's default snapshot and all of its ids. Errors are ignored, as the query will report them."""
        try:
            with self._source.reading() as manifest:
                return find_snapshot(manifest, None).id, {record.id for record in manifest.snapshots}
        except (QueryError, OSError):
            return None, set()

    def _with_staleness(self, envelope: Envelope, default: int | None) -> Envelope:
        """Add a notice if the snapshot is stale. A `not_found` error gets it too, since the missing node may be new."""
        missed = envelope.get("reason") == "not_found"
        snapshot_id = default if missed else envelope.get("data", {}).get("snapshotId")
        if not (notice := snapshot_id and self._staleness.notice(snapshot_id)):
            return envelope
        if default:
            notice += f" Call {tool_name(_SAVE)} to catch up."
        return {**envelope, "error": f"{envelope['error']} {notice}"} if missed else _warned(envelope, notice)

    def _too_large(self, name: str, size: int) -> Envelope:
        if name == "source.get":
            remedy = f"ask for one symbol, with an id from {tool_name('file.outline')}"
        elif narrowing := [f"`{field}`" for field in _NARROWING if field in _fields(name)]:
            remedy = f"ask for less with {' or '.join(narrowing)}"
        else:
            remedy = "ask for less, or start the server with a larger --max-bytes"
        problem = f"the answer takes {size} bytes, and this server's limit is {self._max_bytes}"
        return invalid_arguments(problem, remedy).envelope()


def _fields(name: str) -> tuple[str, ...]:
    return COMMANDS[name].arguments.__struct_fields__ if name in COMMANDS else ()


def _warned(envelope: Envelope, warning: str) -> Envelope:
    return {**envelope, "warnings": [*envelope.get("warnings", []), warning]} if envelope["ok"] else envelope
