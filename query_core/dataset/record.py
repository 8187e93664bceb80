"""Defines a snapshot's entry in the manifest."""

from msgspec import Struct


class SnapshotRecord(Struct):
    id: int
    digest: str
    ref: str
    commit: str | None
    dirty: bool
    time: int | None
    """The snapshot's time, in seconds since 1970. History windows end at this time."""
    index_version: str
    sections: dict[str, str]
    """Maps each section's name to the hash of its bytes."""
