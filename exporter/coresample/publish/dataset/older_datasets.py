"""Masks the credentials in a dataset of version 0.1.0, which was exported with them."""

from msgspec.structs import replace

from coresample.publish.dataset.chunked import Dataset
from coresample.publish.dataset.file_texts import masked_file
from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.patching import SectionChunks
from coresample.publish.dataset.redaction import Disclosure, Redactor
from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.support.credentials.masking import MASK
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.dataset.sections import Withheld
from query_core.dataset.text import TextIndex, TextPack
from query_core.model.snapshot import Snapshot


def with_credentials_masked(dataset: Dataset) -> Dataset:
    """Return the same dataset if it is of a later version, or has nothing to mask."""
    source, masks = dataset.source, Masks()
    manifest = source.manifest
    if manifest.gate is not None or manifest.masked_credentials:
        return dataset
    snapshots = []
    for record in manifest.snapshots:
        redactor = Redactor(Snapshot.load(source, record, []), Withheld([], []), Disclosure(masks=masks))
        sections = {name: PackedSection(source.section(held)) for name, held in record.sections.items()}
        snapshots.append(PackedSnapshot(record, redactor.sections(sections)))
    texts = _masked_texts(source, manifest.text_index, masks) if manifest.text_index else []
    project, waivers, rule_changes = manifest.project, manifest.waivers, manifest.rule_changes
    manifest = replace(
        manifest, project=masks.within(project), waivers=masks.within(waivers), rule_changes=masks.within(rule_changes)
    )
    if not masks.total and all(each.record(each.about.id) == each.about for each in snapshots):
        return dataset
    packer = SectionChunks()
    packer.add(snapshots)
    chunks, manifest.patched_from = packer.smallest()
    manifest.snapshots = [each.record(each.about.id) for each in snapshots]
    manifest.text_index, manifest.masked_credentials = texts[-1].hash if texts else None, masks.total
    return Dataset({MANIFEST: PackedSection.of(manifest).chunk, **chunks, **{each.hash: each.chunk for each in texts}})


def _masked_texts(source: ChunkSource, index_name: str, masks: Masks) -> list[PackedSection]:
    """Return the packs of text, and then their index."""
    index, packs = columns.decode(source.section(index_name), TextIndex), []
    for name in index.packs:
        texts = list(map(masked_file, columns.decode(source.section(name), TextPack).texts))
        masks.total += sum(window.text.count(MASK) for text in texts for window in text.windows)
        packs.append(PackedSection.of(TextPack(texts)))
    return [*packs, PackedSection.of(replace(index, packs=[pack.hash for pack in packs]))]
