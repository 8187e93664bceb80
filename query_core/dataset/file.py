"""Reads and writes a `.coresample` file: a signature, followed by the dataset's chunks as one msgpack map."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import msgspec

from query_core.errors import QueryError

if TYPE_CHECKING:
    from query_core.dataset.chunks import ChunkSource

SIGNATURE = b"\x89coresample dataset\r\n\0"


def dataset_file(chunks: Mapping[str, bytes]) -> bytes:
    return SIGNATURE + msgspec.msgpack.encode(chunks, order="sorted")


def read_dataset_file(data: bytes) -> Mapping[str, bytes]:
    try:
        return msgspec.msgpack.decode(data[len(SIGNATURE) :], type=dict[str, bytes])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise QueryError(
            "corrupt_index", "The dataset is damaged or cut short. Download or export it again."
        ) from error


def dataset_source(data: bytes) -> "ChunkSource":
    """Open the bytes of a `.coresample` file as a source for an engine."""
    # This import is deferred, so that a caller that needs only the signature does not load the manifest's types.
    from query_core.dataset.chunks import ChunkSource

    if not data.startswith(SIGNATURE):
        raise QueryError("corrupt_index", "This is not a coresample dataset, or its start is damaged.")
    return ChunkSource(read_dataset_file(data).__getitem__)
