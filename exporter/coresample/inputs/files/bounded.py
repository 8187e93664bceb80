"""Reads a whole file, up to a size limit."""

import os
from pathlib import Path
from typing import BinaryIO

from coresample.support.errors import bad_input
from query_core.errors import QueryError

_PIECE = 1 << 20


def read_bounded(file: Path, limit: int, advice: str) -> bytes:
    """Return a file's bytes.

    Raise `QueryError` with `advice` if it is over `limit`, and `OSError` if it is unreadable.
    """
    with file.open("rb") as stream:
        return read_stream(stream, limit, advice)


def read_stream(stream: BinaryIO, limit: int, advice: str) -> bytes:
    """Read a stream up to a limit. A pipe reports no size, so the bytes are also counted as they arrive."""
    size = os.fstat(stream.fileno()).st_size
    pieces = [stream.read(size)] if size <= limit else []
    while size <= limit and (piece := stream.read(_PIECE)):
        pieces.append(piece)
        size += len(piece)
    if size > limit:
        raise too_large(Path(stream.name).name, limit, advice)
    return b"".join(pieces)


def too_large(name: str, limit: int, advice: str) -> QueryError:
    return bad_input(f"{name} is over the limit of {limit // 1_000_000:,} MB. {advice}")
