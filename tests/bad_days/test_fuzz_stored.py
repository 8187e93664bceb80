"""Whatever happens to the bytes that we stored, an answer is the right one or a typed error."""

import shutil
from contextlib import suppress
from functools import partial

import pytest

import coresample
from exporter.opening import read_export
from exporter.store.cache import Cache
from exporter.store.live import LiveSource
from exporter.store.writer import changing
from exporter.workspace import Workspace
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource, decompress
from query_core.dataset.manifest import decode_manifest
from query_core.dataset.patches import Patch
from query_core.dataset.sections import Section
from tests.bad_days.fuzzing import damaged, rounds, showing
from tests.formats.keep import without_runtime
from tests.formats.sample import QUOTE, export_sample, make_repository
from tests.support.repository import Answers

TYPED = {"corrupt_index", "incompatible_index", "missing_index", "unavailable_index"}
QUESTIONS = [("snapshot.list", {}), ("findings.list", {"baseline": "base"}), ("history.list", {"id": QUOTE})]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    repo = make_repository(tmp_path_factory.mktemp("fuzz") / "repo")
    repo.dataset = export_sample(repo, repo.path.parent / "sample.coresample")
    repo.store = repo.path / ".git" / "coresample"
    return repo


def ask(engine, questions=QUESTIONS):
    return [engine.query(command, args) for command, args in questions]


def refusals_among(envelopes, right):
    """How many differ from the right answers. Each must be a typed error."""
    assert all(envelope["ok"] for envelope in right)
    wrong = [envelope for envelope, expected in zip(envelopes, right, strict=True) if envelope != expected]
    assert [envelope for envelope in wrong if envelope.get("reason") not in TYPED] == []
    return len(wrong)


@pytest.mark.parametrize("name", ["a.coresample", "a.html", "site"])
def test_fuzz_an_export(sample, tmp_path, name):
    output, questions = coresample.render(sample.dataset, tmp_path / name), [*QUESTIONS, ("source.get", {"id": QUOTE})]
    page = output / "index.html" if output.is_dir() else output
    if page.suffix == ".html":
        page.write_bytes(without_runtime(page.read_bytes()))
    chunks = sorted(output.glob("*/*.js"))
    right, refused = ask(coresample.open(sample.dataset), questions), 0
    for chance in rounds(60):
        file = chance.choice(chunks) if chunks and chance.random() < 0.5 else page
        whole = file.read_bytes()
        file.write_bytes(damaged(chance, whole))
        refused += refusals_among(ask(coresample.open(output), questions), right)
        file.write_bytes(whole)
    assert refused


def test_a_site_whose_page_is_damaged_does_not_pass_for_a_plain_folder(sample, tmp_path):
    page = coresample.render(sample.dataset, tmp_path) / "index.html"
    page.write_bytes(page.read_bytes()[1:])
    assert Answers(tmp_path).failure("snapshot.list")["reason"] == "corrupt_index"


def patched(base, patch):
    return columns.decode(patch, Patch).apply(base)


def test_fuzz_the_codec_behind_its_hashes(sample):
    source = ChunkSource((chunks := read_export(sample.dataset)).__getitem__)
    types = {section.name: section for section in Section.__subclasses__()}
    readers = [(decompress(chunks[MANIFEST]), decode_manifest)]
    for name, held in source.manifest.snapshots[-1].sections.items():
        readers.append((source.section(held), partial(columns.decode, section_type=types[name])))
    for held, base in source.manifest.patched_from.items():
        readers.append((decompress(chunks[held]), partial(patched, source.section(base))))
    refused = 0
    for chance in rounds(2000):
        whole, read = chance.choice(readers)
        with showing(data := damaged(chance, whole)):
            try:
                read(data)
            except coresample.Error as error:
                assert error.reason in {"invalid_input", *TYPED}
                refused += 1
    assert refused


def with_damaged(chance, file, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / file.name).write_bytes(damaged(chance, file.read_bytes()))
    return folder / file.name


def test_fuzz_a_store(sample, tmp_path):
    """Writing to it must not make its damage look right either."""
    workspace, folder = Workspace.at(sample.path), tmp_path / "store"
    right, refused = ask(coresample.open(sample.path)), 0
    for chance in rounds(80):
        file = with_damaged(chance, sample.store / "store.sqlite", folder)
        before = file.read_bytes()
        refused += refusals_among(ask(coresample.Engine(LiveSource(folder, workspace))), right)
        assert file.read_bytes() == before
        with suppress(coresample.Error), changing(folder) as store:
            store.set_ref("release", store.manifest().refs.get("release", 1))
        refusals_among(ask(coresample.Engine(LiveSource(folder, workspace)), QUESTIONS[:1]), right[:1])
    assert refused


def test_fuzz_a_cache(tmp_path):
    results, folder = {f"key/{number}": bytes([number]) * number * 9 for number in range(1, 60)}, tmp_path / "store"
    Cache(tmp_path).put(results)
    for chance in rounds(100):
        with_damaged(chance, tmp_path / "cache.sqlite", folder)
        assert Cache(folder).get(results).items() <= results.items()
        Cache(folder).put(results)
        assert Cache(folder).get(results).items() <= results.items()


def test_a_damaged_cache_is_rebuilt_and_the_saved_snapshot_is_kept(sample, tmp_path):
    store = shutil.copytree(sample.store, tmp_path / "store")
    whole = (store / "cache.sqlite").read_bytes()
    (store / "cache.sqlite").write_bytes(whole[:4096] + bytes(len(whole) - 4096))
    assert sample.export(store=store).value(QUOTE, "symbol_cognitive") == 5
    assert Answers(sample.path, store=store).value(QUOTE, "symbol_cognitive", snapshot="release") == 2
    assert b"facts/" in (store / "cache.sqlite").read_bytes()
