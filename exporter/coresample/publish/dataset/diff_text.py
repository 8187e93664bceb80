"""Redacts and packs the diff between the base and the head, which an export carries whatever its source budget."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from pathspec import GitIgnoreSpec

from coresample.enrich.diff.reader import read_diff
from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.run_result import RunResult
from coresample.publish.dataset.withheld_files import no_source_in
from coresample.store.packed import PackedSection
from coresample.support.credentials.masking import MASK, masked
from query_core.dataset import columns
from query_core.dataset.chunks import ChunkSource
from query_core.dataset.diff import NO_SOURCE, SUBMODULE, SYMLINK, ChangedFile, Diff, DiffIndex, DiffPack, Uncommitted
from query_core.dataset.sections import BY_CONFIG
from query_core.dataset.source import NoText
from query_core.diffs.withheld import without_withheld
from query_core.model.snapshot import Snapshot
from query_core.support.ids import real_path

_PACK_SIZE = 200_000


def diff_sections(
    run: RunResult, stored: Sequence[Snapshot], redacted: Sequence[Snapshot], masks: Masks | None
) -> list[PackedSection]:
    """Return the packs of lines and then their index.

    Both sequences hold the head and the base. Without `masks`, the files are listed and no line is carried.
    """

    def mask(text: str) -> str:
        safe = masked(text)
        if not run.secrets.are_in(text):
            return safe
        lines = zip(text.split("\n"), safe.split("\n"), strict=True)
        return "\n".join(MASK if run.secrets.are_in(plain) else line for plain, line in lines)

    head, base = redacted
    index = DiffIndex(head.record.id, base.record.id, uncommitted=any(Uncommitted in view.sections for view in stored))
    try:
        diff = read_diff(run.workspace, stored[0], stored[1], run.config.excludes, mask if masks else None)
    except NoText as missing:
        return [PackedSection.of(replace(index, missing=missing.reason))]
    no_source = [patterns for view in stored for patterns in no_source_in(view)]
    diff = without_private_links(without_withheld(diff, head, base), no_source)
    if masks is None:
        diff = diff.without(lambda _: NO_SOURCE)
    packs = list(_packs(diff))
    if masks:
        masks.total += sum(lines.masked for pack in packs for lines in pack.lines)
    packed = list(map(PackedSection.of, packs))
    index.files, index.moves = diff.files, diff.moves
    index.packs, index.first_files = [section.hash for section in packed], [pack.files[0] for pack in packs]
    return [*packed, PackedSection.of(index)]


def carried_diff(dataset: ChunkSource) -> list[ChangedFile]:
    """Return the changed files whose lines a dataset carries."""
    name = dataset.manifest.diff_index
    files = columns.decode(dataset.section(name), DiffIndex).files if name else []
    return [file for file in files if not (file.missing or file.same_content)]


def without_private_links(diff: Diff, no_source: Sequence[GitIgnoreSpec]) -> Diff:
    """Apply `no_source` to symbolic links and submodules, which no snapshot lists and so none withholds."""

    def reason(file: ChangedFile) -> str | None:
        sides = ((file.old_id, file.old_mode), (file.new_id, file.new_mode))
        links = [real_path(link) for link, mode in sides if mode in (SYMLINK, SUBMODULE)]
        return BY_CONFIG if any(patterns.match_file(path) for patterns in no_source for path in links) else None

    return diff.without(reason)


def _packs(diff: Diff) -> Iterator[DiffPack]:
    pack, size = DiffPack([], []), 0
    for index, file in enumerate(diff.files):
        if not (file.missing or file.same_content):
            pack.files.append(index)
            pack.lines.append(diff.lines(index))
            size += sum(len(hunk.text) for hunk in pack.lines[-1].hunks)
        if size >= _PACK_SIZE:
            yield pack
            pack, size = DiffPack([], []), 0
    if pack.files:
        yield pack
