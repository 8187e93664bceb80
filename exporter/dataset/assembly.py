"""Puts snapshots, rules and source together as the chunks of a dataset."""

from typing import Literal

from msgspec.structs import replace

from exporter.dataset.chunked import Dataset
from exporter.dataset.memory import MemorySource, loaded
from exporter.dataset.redaction import drop_unneeded_matching, hide_authors, without_descriptions
from exporter.dataset.source_text import SourceChoice, SourceText
from exporter.dataset.withholding import choose_withheld, withhold
from exporter.indexing import Index
from exporter.packed import LateSection, PackedSection, PackedSnapshot
from exporter.parallel import in_background
from query_core.context import find_snapshot
from query_core.dataset.chunks import MANIFEST
from query_core.dataset.manifest import Manifest
from query_core.dataset.patches import make_patch
from query_core.engine import Engine
from query_core.loaded import LoadedSnapshots

AuthorsChoice = Literal["names", "hidden"]


def assemble(index: Index, source: SourceChoice, authors: AuthorsChoice) -> Dataset:
    """The index may have late sections, which are read last. One engine chooses the source and answers afterwards."""
    ready = [one for snapshot in index.snapshots for one in snapshot.sections.values() if not _is_late(one)]
    in_background(_compress, ready[::-1])
    snapshots, barred = _disclosed(index, source, authors)
    draft = MemorySource(*snapshots)
    manifest = draft.manifest = Manifest(
        project=index.project,
        snapshots=draft.manifest.snapshots,
        refs={record.ref: record.id for record in draft.manifest.snapshots if record.ref in ("base", "head")},
        rules=index.config.rules,
        waivers=index.config.waivers,
        rule_changes=index.rule_changes,
    )
    core = Engine(draft)
    text = SourceText(index.workspace, barred, index.secrets)
    text_chunks = {} if source == "none" else _text_chunks(text, source, core.loaded, manifest)
    chunks = _section_chunks(snapshots, manifest) | text_chunks
    records = [snapshot.record(number) for number, snapshot in enumerate(snapshots, 1)]
    dataset = Dataset({MANIFEST: PackedSection.of(replace(manifest, snapshots=records)).chunk, **chunks})
    dataset.core, draft.texts = core, dataset.source
    return dataset


def _disclosed(index: Index, source: SourceChoice, authors: AuthorsChoice) -> tuple[list[PackedSnapshot], set[bytes]]:
    """The snapshots as an export shows them, and the hashes of the contents that it must not carry."""
    views = [loaded(snapshot, index.config.rules, index.config.waivers) for snapshot in index.snapshots]
    snapshots = [PackedSnapshot(snapshot.about, dict(snapshot.sections)) for snapshot in index.snapshots]
    drop_unneeded_matching(snapshots, views)
    withheld = choose_withheld(
        index.snapshots, views, index.config.no_source, index.secrets, mailmap=authors == "hidden"
    )
    for snapshot, view, own in zip(snapshots, views, withheld, strict=True):
        if own.files:
            withhold(snapshot, view, own)
        if source == "none":
            without_descriptions(snapshot)
        if authors == "hidden":
            hide_authors(snapshot, view)
    return snapshots, {view.content_hash(file) for view, own in zip(views, withheld, strict=True) for file in own.files}


def _is_late(section: PackedSection) -> bool:
    return isinstance(section, LateSection)


def _compress(sections: list[PackedSection]) -> list[bytes]:
    """Each keeps its chunk. zlib lets other threads run meanwhile."""
    return [section.chunk for section in sections]


def _text_chunks(
    text: SourceText, source: SourceChoice, views: LoadedSnapshots, manifest: Manifest
) -> dict[str, bytes]:
    """Of the head and the base. Their index is entered in the manifest."""
    head = views.snapshot(manifest.snapshots[-1], manifest)
    base = views.snapshot(find_snapshot(manifest, "base"), manifest) if "base" in manifest.refs else None
    text.gather(source, head, base, views.comparison(head, base) if base else None)
    sections = text.sections()
    manifest.text_index, manifest.whole_text = sections[-1].hash, source == "full"
    return {section.hash: section.chunk for section in sections}


def _section_chunks(snapshots: list[PackedSnapshot], manifest: Manifest) -> dict[str, bytes]:
    """The head's sections are whole. An earlier one is a patch on the next snapshot's, where that is smaller."""
    chunks: dict[str, bytes] = {}
    later: dict[str, PackedSection] = {}
    for snapshot in reversed(snapshots):
        for name, section in sorted(snapshot.sections.items(), key=lambda entry: (_is_late(entry[1]), entry[0])):
            if section.hash in chunks:
                continue
            chunks[section.hash] = section.chunk
            if name in later:
                patch = PackedSection.of(make_patch(later[name].encoded, section.encoded)).chunk
                if len(patch) < len(section.chunk):
                    chunks[section.hash], manifest.patched_from[section.hash] = patch, later[name].hash
        later = snapshot.sections
    return chunks
