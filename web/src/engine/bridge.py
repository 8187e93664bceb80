"""Connects the worker's JavaScript to the query core."""

import gc
from collections.abc import Callable
from typing import Any

import msgspec

from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.dataset.manifest import Manifest
from query_core.engine import Engine


class ChunkWanted(BaseException):
    """Aborts a query that needs a missing chunk. It is not an `Exception`, so the core does not catch it."""


def connect(find_chunk: Callable[[str], Any], want: Callable[[str], None]) -> Callable[[str, str], str | None]:
    """Return the function that answers a query.

    `find_chunk` returns a JavaScript byte array, or None for a chunk that has not been loaded yet. A query that needs
    such a chunk calls `want` with a JSON list of names, the needed one first, and returns None. The page then sends
    the query again with those chunks.
    """

    def read_chunk(name: str) -> bytes:
        chunk = find_chunk(name)
        if chunk is None:
            raise ChunkWanted(name)
        return chunk.to_bytes()

    # The core builds large tables that hold no cycles, and the collector would walk them again and again.
    gc.set_threshold(1_000_000)
    source = ChunkSource(read_chunk)
    engine = Engine(source)

    def answer(command: str, arguments_json: str) -> str | None:
        try:
            return engine.query_json(command, arguments_json)
        except ChunkWanted as wanted:
            [name] = wanted.args
            names = [name] if name == MANIFEST else [name, *other_versions(source.manifest, name)]
            want(msgspec.json.encode(names).decode())
            return None

    return answer


def other_versions(manifest: Manifest, name: str) -> list[str]:
    """Return the other snapshots' versions of an earlier snapshot's section.

    Such a section is a patch on the next snapshot's, so all versions are fetched together and not one by one.
    """
    if name in manifest.snapshots[-1].sections.values():
        return []
    kinds = {kind for record in manifest.snapshots for kind, held in record.sections.items() if held == name}
    versions = {held for record in manifest.snapshots for kind, held in record.sections.items() if kind in kinds}
    return sorted(versions - {name})
