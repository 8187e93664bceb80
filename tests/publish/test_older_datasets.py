from msgspec.structs import replace

import coresample
from coresample.store.packed import PackedSection
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.dataset.file import dataset_file, read_dataset_file
from query_core.dataset.sections import Descriptions
from query_core.dataset.text import FileText, TextIndex, TextPack
from query_core.model.snapshot import Snapshot
from tests.formats.keep import KEPT
from tests.helpers.repository import Answers
from tests.helpers.unpacking import everything_in, found

IN_SOURCE, IN_DOC_STRING = (f"ghp_{'a1B2c3D4e5' * 3}F6g7H{end}" for end in "89")


def test_rendering_masks_what_version_0_1_0_did_not(tmp_path):
    chunks = dict(read_dataset_file((KEPT / "dataset1-store1/dataset.coresample").read_bytes()))
    source = ChunkSource(chunks.__getitem__)
    manifest, record = source.manifest, source.manifest.snapshots[-1]
    head = Snapshot.load(source, record, [])
    described = columns.decode(source.section(record.sections[Descriptions.name]), dict)
    leaky = PackedSection.of(Descriptions(**{name: [IN_DOC_STRING] * len(rows) for name, rows in described.items()}))
    pack = PackedSection.of(TextPack([FileText.whole(f'token = "{IN_SOURCE}"\n', "commit")]))
    index = PackedSection.of(TextIndex([pack.hash], [[head.content_hash(head.tree.file_rows["shop/pricing.py"])]]))
    record.sections[Descriptions.name] = leaky.hash
    chunks |= {each.hash: each.chunk for each in (leaky, pack, index)}
    chunks[MANIFEST] = PackedSection.of(replace(manifest, text_index=index.hash)).chunk
    old = tmp_path / "old.coresample"
    old.write_bytes(dataset_file(chunks))
    assert found([IN_SOURCE, IN_DOC_STRING], everything_in(old)) == {IN_SOURCE, IN_DOC_STRING}

    new = coresample.render(old, tmp_path / "new.coresample")

    assert found([IN_SOURCE, IN_DOC_STRING], everything_in(new)) == set()
    assert Answers(new)("source.get", id="shop/pricing.py")["windows"][0]["text"] == 'token = "[masked]"'
    assert Answers(new).findings() == Answers(old).findings()
