"""Puts snapshots, rules and source together as the chunks of a dataset."""

from typing import Literal

from exporter.dataset.chunked import Dataset
from exporter.dataset.memory import loaded
from exporter.dataset.redaction import drop_unneeded_matching, hide_authors, without_descriptions
from exporter.dataset.source_text import SourceChoice, SourceText
from exporter.dataset.withholding import choose_withheld, withhold
from exporter.indexing import Index
from exporter.packed import LateSection, PackedSection, PackedSnapshot
from exporter.parallel import in_background
from query_core.dataset.chunks import MANIFEST
from query_core.dataset.manifest import Manifest
from query_core.dataset.patches import make_patch
from query_core.dataset.sections import Withheld
from query_core.model.snapshot import Snapshot

AuthorsChoice = Literal["names", "hidden"]


def assemble(index: Index, source: SourceChoice, authors: AuthorsChoice) -> Dataset:
    """The index may have late sections. They are read last."""
    ready = [one for snapshot in index.snapshots for one in snapshot.sections.values() if not _is_late(one)]
    in_background(_compress, ready[::-1])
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

    refs = {one.about.ref: number for number, one in enumerate(snapshots, 1) if one.about.ref in ("base", "head")}
    manifest = Manifest(
        project=index.project,
        snapshots=[],
        refs=refs,
        rules=index.config.rules,
        waivers=index.config.waivers,
        rule_changes=index.rule_changes,
    )
    text = {} if source == "none" else _text_chunks(index, source, views, withheld, manifest)
    chunks = _section_chunks(snapshots, manifest) | text
    manifest.snapshots = [snapshot.record(number) for number, snapshot in enumerate(snapshots, 1)]
    return Dataset({MANIFEST: PackedSection.of(manifest).chunk, **chunks})


def _is_late(section: PackedSection) -> bool:
    return isinstance(section, LateSection)


def _compress(sections: list[PackedSection]) -> list[bytes]:
    """Each keeps its chunk. zlib lets other threads run meanwhile."""
    return [section.chunk for section in sections]


def _text_chunks(
    index: Index, source: SourceChoice, views: list[Snapshot], withheld: list[Withheld], manifest: Manifest
) -> dict[str, bytes]:
    """Of the head and the base. Their index is entered in the manifest."""
    barred = {view.content_hash(file) for view, own in zip(views, withheld, strict=True) for file in own.files}
    text = SourceText(index.workspace, barred, index.secrets)
    text.gather(source, views[-1], views[manifest.refs["base"] - 1] if "base" in manifest.refs else None)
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
