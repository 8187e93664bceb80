"""A dataset is a set of gzipped chunks: the manifest, and sections named by the hash of their bytes."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from hashlib import sha256

from query_core.dataset import columns
from query_core.dataset.bounds import LARGEST_SECTION, check_size
from query_core.dataset.manifest import Manifest, decode_manifest
from query_core.dataset.patches import Patch
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.text import FileText, TextIndex, TextPack
from query_core.errors import QueryError
from query_core.source import NoText

MANIFEST = "manifest"
_GZIP = 31
_MOST_PATCHES = 100
"""In a row. An export has one for each earlier snapshot."""


def section_hash(section: bytes) -> str:
    return sha256(section).hexdigest()[:32]


def compress(section: bytes) -> bytes:
    check_size(len(section))
    return zlib.compress(section, 6, _GZIP)


def decompress(chunk: bytes) -> bytes:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        section = unpacker.decompress(chunk, LARGEST_SECTION + 1)
    except zlib.error as error:
        raise QueryError("corrupt_index", "A part of the data is damaged.") from error
    check_size(len(section))
    if not unpacker.eof:
        raise QueryError("corrupt_index", "A part of the data is cut short.")
    return section


def checked(section: bytes, expected_hash: str) -> bytes:
    if section_hash(section) != expected_hash:
        raise QueryError("corrupt_index", "A part of the data does not match its hash.")
    return section


class ChunkSource:
    """An export. `read_chunk` gives a chunk's gzipped bytes by name, and raises `KeyError` if there is none."""

    live = False

    def __init__(self, read_chunk: Callable[[str], bytes]) -> None:
        self._read_chunk = read_chunk
        self._pack = lru_cache(maxsize=8)(lambda name: columns.decode(self.section(name), TextPack))

    @cached_property
    def manifest(self) -> Manifest:
        return decode_manifest(self._unpacked(MANIFEST))

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        yield self.manifest

    def section(self, name: str) -> bytes:
        chain = [name]
        while base := self.manifest.patched_from.get(chain[-1]):
            if len(chain) > _MOST_PATCHES:
                raise QueryError("corrupt_index", f"A part of the data lies under more than {_MOST_PATCHES} patches.")
            chain.append(base)
        section = self._unpacked(chain.pop())
        for patched in reversed(chain):
            section = columns.decode(self._unpacked(patched), Patch).apply(section)
        return checked(section, name)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        if content_hash not in self._text_places:
            raise NoText("not-in-export")
        pack, place = self._text_places[content_hash]
        return self._pack(pack).texts[place]

    @cached_property
    def _text_places(self) -> dict[bytes, tuple[str, int]]:
        if self.manifest.text_index is None:
            return {}
        index = columns.decode(self.section(self.manifest.text_index), TextIndex)
        return {
            content_hash: (pack, place)
            for pack, hashes in zip(index.packs, index.content_hashes, strict=True)
            for place, content_hash in enumerate(hashes)
        }

    def _unpacked(self, name: str) -> bytes:
        try:
            return decompress(bytes(self._read_chunk(name)))
        except KeyError as error:
            raise QueryError("corrupt_index", "A part of the dataset is missing. Was it cut short?") from error
