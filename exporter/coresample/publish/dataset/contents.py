"""Counts the source that a dataset carries, and lists the files that it withholds."""

from typing import NamedTuple

from query_core.dataset import columns
from query_core.dataset.chunks import ChunkSource
from query_core.dataset.text import FileText, TextIndex, TextPack
from query_core.execution.context import find_snapshot
from query_core.metrics.columns import file_lengths
from query_core.model.snapshot import Snapshot
from query_core.support.content_kinds import content_kind


class CarriedSource(NamedTuple):
    lines: int = 0
    files: int = 0
    """Each version of a file counts, and equal files count once."""
    held_code: int = 0
    all_code: int = 0
    """The lines of the head's code that are not blank. Tests count, and fixtures and generated files do not."""


def carried_source(dataset: ChunkSource) -> CarriedSource:
    index = _text_index(dataset)
    texts: dict[bytes, FileText] = {}
    for pack, hashes in zip(index.packs, index.content_hashes, strict=True):
        texts |= zip(hashes, columns.decode(dataset.section(pack), TextPack).texts, strict=True)
    head = Snapshot.load(dataset, find_snapshot(dataset.manifest, None), [])
    files, held_code, all_code = head.tree.files, 0, 0
    for file, length in enumerate(file_lengths(head)):
        if length and content_kind(files.ids[file], files.roles[file], files.languages[file]) == "code":
            all_code += int(length)
            if file not in head.withheld and (text := texts.get(head.content_hash(file))):
                held_code += int(length) if _held_lines(text) == text.line_count else _lines_not_blank(text)
    lines = list(map(_held_lines, texts.values()))
    return CarriedSource(sum(lines), sum(map(bool, lines)), held_code, all_code)


def withheld_files(dataset: ChunkSource) -> dict[str, str]:
    """Return the reason for each file that some snapshot withholds, by id."""
    views = (Snapshot.load(dataset, record, []) for record in dataset.manifest.snapshots)
    return {view.tree.files.ids[file]: reason for view in views for file, reason in view.withheld.items()}


def _text_index(dataset: ChunkSource) -> TextIndex:
    name = dataset.manifest.text_index
    return columns.decode(dataset.section(name), TextIndex) if name else TextIndex([], [])


def _held_lines(text: FileText) -> int:
    return sum(window.end_line - window.start_line + 1 for window in text.windows)


def _lines_not_blank(text: FileText) -> int:
    return sum(bool(line.strip()) for window in text.windows for line in window.text.split("\n"))
