"""Reads and writes the gzipped chunks of a dataset: the manifest, and sections named by the hash of their bytes."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from hashlib import sha256

from query_core.dataset import columns
from query_core.dataset.bounds import LARGEST_SECTION, check_size
from query_core.dataset.diff import Diff, DiffIndex, DiffPack, FileLines
from query_core.dataset.manifest import Manifest, decode_manifest
from query_core.dataset.patches import Patch
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import NoText
from query_core.dataset.text import FileText, TextIndex, TextPack
from query_core.errors import QueryError

MANIFEST = "manifest"
COMPRESSION_LEVEL = 6
_GZIP = 31
_MAX_PATCHES = 100
"""The longest chain of patches that is followed. An export needs one patch for each earlier snapshot."""


def section_hash(section: bytes) -> str:
    return sha256(section).hexdigest()[:32]


def compress(section: bytes) -> bytes:
    check_size(len(section))
    return zlib.compress(section, COMPRESSION_LEVEL, _GZIP)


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


def verify_hash(section: bytes, expected_hash: str) -> bytes:
    if section_hash(section) != expected_hash:
        raise QueryError("corrupt_index", "A part of the data does not match its hash.")
    return section


class ChunkSource:
    """Reads an export. `read_chunk` returns a chunk's gzipped bytes by name, or raises `KeyError`."""

    live = False

    def __init__(self, read_chunk: Callable[[str], bytes]) -> None:
        self._read_chunk = read_chunk
        self._pack = lru_cache(maxsize=8)(lambda name: columns.decode(self.section(name), TextPack))
        self._diff_pack = lru_cache(maxsize=8)(lambda name: columns.decode(self.section(name), DiffPack))

    @cached_property
    def manifest(self) -> Manifest:
        return decode_manifest(self._unpacked(MANIFEST))

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        yield self.manifest

    def section(self, name: str) -> bytes:
        chain = [name]
        while base := self.manifest.patched_from.get(chain[-1]):
            if len(chain) > _MAX_PATCHES:
                raise QueryError("corrupt_index", f"A part of the data lies under more than {_MAX_PATCHES} patches.")
            chain.append(base)
        section = self._unpacked(chain.pop())
        for patched in reversed(chain):
            section = columns.decode(self._unpacked(patched), Patch).apply(section)
        return verify_hash(section, name)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        if content_hash not in self._text_locations:
            raise NoText("not-in-export")
        pack, index = self._text_locations[content_hash]
        return self._pack(pack).texts[index]

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        index = self._diff_index
        if index is None or (index.head, index.base) != (head.id, base.id):
            raise NoText("not-in-export")
        if index.missing:
            raise NoText(index.missing)

        def lines(file: int) -> FileLines:
            pack = self._diff_pack(index.packs[bisect_right(index.first_files, file) - 1])
            return pack.lines[pack.files.index(file)]

        return Diff(index.files, index.moves, lines)

    @cached_property
    def _diff_index(self) -> DiffIndex | None:
        name = self.manifest.diff_index
        return columns.decode(self.section(name), DiffIndex) if name else None

    @cached_property
    def _text_locations(self) -> dict[bytes, tuple[str, int]]:
        if self.manifest.text_index is None:
            return {}
        index = columns.decode(self.section(self.manifest.text_index), TextIndex)
        return {
            content_hash: (pack, index)
            for pack, hashes in zip(index.packs, index.content_hashes, strict=True)
            for index, content_hash in enumerate(hashes)
        }

    def _unpacked(self, name: str) -> bytes:
        try:
            return decompress(bytes(self._read_chunk(name)))
        except KeyError as error:
            raise QueryError("corrupt_index", "A part of the dataset is missing. Was it cut short?") from error
