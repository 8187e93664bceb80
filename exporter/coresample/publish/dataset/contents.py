"""Counts the source that a dataset carries, and lists the files that it withholds."""

from typing import NamedTuple

from query_core.dataset import columns
from query_core.dataset.chunks import ChunkSource
from query_core.dataset.text import TextIndex, TextPack
from query_core.model.snapshot import Snapshot


class CarriedSource(NamedTuple):
    lines: int
    files: int
    """Each version of a file counts, and equal files count once."""


def carried_source(dataset: ChunkSource) -> CarriedSource:
    lines = files = 0
    for pack in _text_index(dataset).packs:
        for text in columns.decode(dataset.section(pack), TextPack).texts:
            lines += sum(window.end_line - window.start_line + 1 for window in text.windows)
            files += bool(text.windows)
    return CarriedSource(lines, files)


def withheld_files(dataset: ChunkSource) -> dict[str, str]:
    """Return the reason for each file that some snapshot withholds, by id."""
    views = (Snapshot.load(dataset, record, []) for record in dataset.manifest.snapshots)
    return {view.tree.files.ids[file]: reason for view in views for file, reason in view.withheld.items()}


def _text_index(dataset: ChunkSource) -> TextIndex:
    name = dataset.manifest.text_index
    return columns.decode(dataset.section(name), TextIndex) if name else TextIndex([], [])
