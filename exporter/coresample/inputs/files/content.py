"""Reads the contents of a file, from git's objects or from disk."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self

from msgspec import Struct

from coresample.inputs.git.objects import Blobs
from coresample.inputs.workspace import Workspace
from coresample.support.decoding import decode
from coresample.support.notebooks import LARGEST_NOTEBOOK, is_notebook

LARGEST_FILE = 5_000_000
"""The size limit in bytes. A larger file is listed and hashed, but not analysed."""

_PIECE = 1 << 20


def size_limit(path: str) -> int:
    return LARGEST_NOTEBOOK if is_notebook(path) else LARGEST_FILE


class Location(Struct, array_like=True, frozen=True):
    key: str
    """A blob's id, or the SHA-256 of a file on disk. It is empty for a file that could not be read."""
    disk_path: bytes | None = None

    def holds(self, content_hash: bytes) -> bool:
        """Return whether the content that was read is the listed one.

        A file on disk may have been saved again since.
        """
        return self.disk_path is None or self.key == content_hash.hex()


class Content(NamedTuple):
    data: bytes
    """The file's bytes, or only their start if the file is too large."""
    sha256: bytes
    too_large: bool


class ContentReader(ExitStack):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.as_listed = True
        """This is False once `whole` has met a file that cannot be read, or that was saved again after the listing."""

    def __enter__(self) -> Self:
        return self

    def read(self, location: Location, limit: int = LARGEST_FILE) -> Content:
        """Read and hash a file. Raise `OSError` if it cannot be read."""
        digest, kept, size = sha256(), [], 0
        for piece in self._pieces(location):
            digest.update(piece)
            if size <= limit:
                kept.append(piece)
            size += len(piece)
        return Content(b"".join(kept), digest.digest(), size > limit)

    def whole(self, location: Location | None, limit: int = LARGEST_FILE) -> bytes | None:
        """Return None if there is no such file, or none that can be read whole."""
        try:
            content = self.read(location, limit) if location else None
        except OSError:
            self.as_listed = False
            return None
        if location and content:
            self.as_listed &= location.holds(content.sha256)
        return None if content is None or content.too_large else content.data

    def text(self, location: Location | None) -> str | None:
        """Return the text of a config file or a manifest.

        For code, `decode_source` also honours a declared encoding.
        """
        data = self.whole(location)
        return None if data is None else decode(data)

    def end_git(self) -> None:
        """Give back the memory of the git that serves blobs. A later read starts another."""
        if self._workspace.repository:
            self._blobs.close()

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
