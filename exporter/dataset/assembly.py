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
    _compress_meanwhile(*reversed(ready))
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
    texts = [] if source == "none" else _text_sections(text, source, core.loaded, manifest)
    _compress_meanwhile(*texts)
    chunks = _section_chunks(snapshots, manifest) | {section.hash: section.chunk for section in texts}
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


def _compress_meanwhile(*sections: PackedSection) -> None:
    """Each keeps its chunk. zlib lets other threads run."""
    in_background(list, (section.chunk for section in sections))


def _text_sections(
    text: SourceText, source: SourceChoice, views: LoadedSnapshots, manifest: Manifest
) -> list[PackedSection]:
    """Of the head and the base. Their index is entered in the manifest."""
    head = views.snapshot(manifest.snapshots[-1], manifest)
    base = views.snapshot(find_snapshot(manifest, "base"), manifest) if "base" in manifest.refs else None
    text.gather(source, head, base, views.comparison(head, base) if base else None)
    sections = text.sections()
    manifest.text_index, manifest.whole_text = sections[-1].hash, source == "full"
    return sections


def _section_chunks(snapshots: list[PackedSnapshot], manifest: Manifest) -> dict[str, bytes]:
    """The head's sections are whole. An earlier one is a patch on the next snapshot's, where that is smaller."""
    whole: dict[str, PackedSection] = {}
    patches: dict[str, tuple[PackedSection, str]] = {}
    later: dict[str, PackedSection] = {}
    for snapshot in reversed(snapshots):
        for name, section in sorted(snapshot.sections.items(), key=lambda entry: (_is_late(entry[1]), entry[0])):
            if section.hash in whole:
                continue
            whole[section.hash] = section
            if _is_late(section):
                _compress_meanwhile(section)
            if name in later:
                patch = PackedSection.of(make_patch(later[name].encoded, section.encoded))
                patches[section.hash] = patch, later[name].hash
                _compress_meanwhile(patch)
        later = snapshot.sections
    chunks = {name: section.chunk for name, section in whole.items()}
    for name, (patch, patched) in patches.items():
        if len(patch.chunk) < len(chunks[name]):
            chunks[name], manifest.patched_from[name] = patch.chunk, patched
    return chunks
