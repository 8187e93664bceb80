"""The bytes of a file, from git's objects or from disk."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self

from msgspec import Struct

from exporter.git.objects import Blobs
from exporter.workspace import Workspace

LARGEST_FILE = 5_000_000
"""A larger file is listed, and not read beyond its hash."""

_PIECE = 1 << 20


class Location(Struct, array_like=True, frozen=True):
    key: str
    """A blob's id; or, for a file on disk, its SHA-256, which is empty if it could not be read."""
    disk_path: bytes | None = None

    def holds(self, content_hash: bytes) -> bool:
        """Whether what was read is what was listed. A file on disk may have been saved again since."""
        return self.disk_path is None or self.key == content_hash.hex()


class Content(NamedTuple):
    data: bytes
    """Only the start of a file that is too large."""
    sha256: bytes
    too_large: bool

    def text(self, path: str) -> str | None:
        return None if self.too_large else decode_text(path, self.data)


def decode_text(path: str, data: bytes) -> str:
    """Without a byte order mark, and with `\\n` for every line ending."""
    from exporter.languages import language_of  # A query that reads no source does without the extractors.

    language = language_of(path)
    return language.decode(data) if language else io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()


class ContentReader(ExitStack):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace

    def __enter__(self) -> Self:
        return self

    def read(self, location: Location) -> Content:
        """Raises `OSError`."""
        digest, kept, size = sha256(), [], 0
        for piece in self._pieces(location):
            digest.update(piece)
            if size <= LARGEST_FILE:
                kept.append(piece)
            size += len(piece)
        return Content(b"".join(kept), digest.digest(), size > LARGEST_FILE)

    def text(self, path: str, location: Location | None) -> str | None:
        """None if there is no such file, or none that can be read whole."""
        try:
            return self.read(location).text(path) if location else None
        except OSError:
            return None

    def _pieces(self, location: Location) -> Iterator[bytes]:
        if location.disk_path is None:
            yield from self._blobs.pieces(location.key)
            return
        with (self._workspace.location / os.fsdecode(location.disk_path)).open("rb") as file:
            yield from iter(lambda: file.read(_PIECE), b"")

    @cached_property
    def _blobs(self) -> Blobs:
        assert self._workspace.repository
        return self.enter_context(Blobs(self._workspace.repository))
