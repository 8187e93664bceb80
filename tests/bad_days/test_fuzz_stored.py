"""Damages stored data, and checks that every answer is either correct or a typed error."""

import shutil
from contextlib import suppress
from functools import partial

import pytest

import coresample
from coresample.inputs.workspace import Workspace
from coresample.operations.live_source import LiveSource
from coresample.operations.open_source import read_export
from coresample.store.cache import Cache
from coresample.store.writer import writing_store
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource, decompress
from query_core.dataset.manifest import decode_manifest
from query_core.dataset.patches import Patch
from query_core.dataset.policy import Section
from tests.bad_days.fuzzing import damaged, note_input_on_failure, rounds
from tests.formats.keep import without_runtime
from tests.formats.sample import QUOTE, export_sample, make_repository
from tests.helpers.repository import Answers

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


def count_refusals(envelopes, right):
    """Count the answers that differ from the correct ones, and assert that each of them is a typed error."""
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
    for rng in rounds(60):
        file = rng.choice(chunks) if chunks and rng.random() < 0.5 else page
        whole = file.read_bytes()
        file.write_bytes(damaged(rng, whole))
        refused += count_refusals(ask(coresample.open(output), questions), right)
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
    for rng in rounds(2000):
        whole, read = rng.choice(readers)
        with note_input_on_failure(data := damaged(rng, whole)):
            try:
                read(data)
            except coresample.Error as error:
                assert error.reason in {"invalid_input", *TYPED}
                refused += 1
    assert refused


def damaged_copy(rng, file, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / file.name).write_bytes(damaged(rng, file.read_bytes()))
    return folder / file.name


def test_fuzz_a_store(sample, tmp_path):
    """A write to a damaged store must not make the damaged data look valid."""
    workspace, folder = Workspace.at(sample.path), tmp_path / "store"
    right, refused = ask(coresample.open(sample.path)), 0
    for rng in rounds(80):
        file = damaged_copy(rng, sample.store / "store.sqlite", folder)
        before = file.read_bytes()
        refused += count_refusals(ask(coresample.Engine(LiveSource(folder, workspace))), right)
        assert file.read_bytes() == before
        with suppress(coresample.Error), writing_store(folder) as store:
            store.set_ref("release", store.manifest().refs.get("release", 1))
        count_refusals(ask(coresample.Engine(LiveSource(folder, workspace)), QUESTIONS[:1]), right[:1])
    assert refused


def test_fuzz_a_cache(tmp_path):
    results, folder = {f"key/{number}": bytes([number]) * number * 9 for number in range(1, 60)}, tmp_path / "store"
    Cache(tmp_path).put(results)
    for rng in rounds(100):
        damaged_copy(rng, tmp_path / "cache.sqlite", folder)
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
