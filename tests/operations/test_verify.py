"""`coresample verify`, and the other commands that need the repository."""

import json
import re
import sqlite3
from contextlib import closing
from threading import Event

import msgspec
import pytest

import coresample
from coresample.operations.verify.replay import OBSTACLES
from coresample.pipeline.snapshot_builder import digest_of
from coresample.store.cache import Cache
from coresample.store.packed import PackedSection
from query_core.dataset import columns
from query_core.dataset.calls import Calls
from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.dataset.file import dataset_file, read_dataset_file
from query_core.dataset.sections import Changes, Inputs, SymbolMetrics
from query_core.dataset.text import TextIndex
from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import invoke
from tests.helpers.repository import BOB, Answers, Repository, export_of
from tests.operations.shop import SHOP, edited


@pytest.fixture
def shop(repo):
    repo.commit(
        files=SHOP
        | {"coresample.toml": "exclude = ['*.log']\n", ".mailmap": "Ann <ann@example.test> <bob@example.test>\n"}
    )
    repo.move("shop/tax.py", "shop/vat.py")
    repo.commit(files=edited("shop/cart.py", "shop.tax", "shop.vat"), author=BOB)
    repo.commit(files={"run.py": SHOP["run.py"].replace("[1]", "[2] if checkout else []")})
    return repo


def verdict(repo, target=None):
    result = coresample.verify(getattr(target, "path", target), repo.path)
    return result["verdict"], result["reason"]


def forged(answers, section_type, edit, *, redigest=False):
    """Edits a section of an export's head, and mends the hashes, so that only a replay can tell."""
    chunks = dict(read_dataset_file(answers.path.read_bytes()))
    source = ChunkSource(chunks.__getitem__)
    record = source.manifest.snapshots[-1]
    section = columns.decode(source.section(record.sections[section_type.name]), section_type)
    edit(section)
    packed = PackedSection.of(section)
    chunks[packed.hash], record.sections[section_type.name] = packed.chunk, packed.hash
    if redigest:
        record.digest = digest_of(sorted(answers.files()), section)
    answers.path.write_bytes(dataset_file(chunks | {MANIFEST: PackedSection.of(source.manifest).chunk}))
    return answers.path


@pytest.mark.parametrize(
    "options", [{}, {"base": "HEAD~2", "trend": 2}, {"source": "full", "history": "all", "as_of": "2021-01-01"}]
)
def test_an_export_and_its_store_match_after_the_repository_moved_on(shop, options):
    shop.write({"untracked.log": "left out"})
    exported = shop.export(**options)
    shop.commit(files={"run.py": None, "coresample.toml": "exclude = ['shop/']\n", ".mailmap": None})
    assert verdict(shop, exported) == verdict(shop) == verdict(shop, "1") == ("matched", None)


def test_a_report_is_verified_in_another_clone_and_its_redactions_are_named(shop, tmp_path):
    invoke(
        "export", shop.path, "-o", tmp_path / "r.html", "--base", "HEAD~1", "--source", "none", "--authors", "hidden"
    )
    clone = shop.clone(tmp_path / "clone")
    done = invoke("verify", tmp_path / "r.html", cwd=clone.path)
    assert (done.returncode, done.stdout.partition(":")[0]) == (0, "matched")
    assert "Not replayed: author names" in done.stdout and "Not replayed: signatures" in done.stdout
    assert not (clone.path / ".git" / "coresample").exists()


FORGERIES = {
    "symbol_metrics.columns.symbol_cognitive: run.py#main: recorded 0, replayed 1": (
        SymbolMetrics, lambda section: section.columns["symbol_cognitive"].__setitem__(0, 0)),
    "calls.site_lines: row 1: recorded 99, replayed 6": (Calls, lambda section: section.site_lines.__setitem__(0, 99)),
    "changes.row_added: row 1: recorded 7, replayed 1": (Changes, lambda section: section.row_added.__setitem__(0, 7)),
    "snapshot.digest: it is not the hash": (Inputs, lambda section: section.content_hashes.reverse()),
}  # fmt: skip


@pytest.mark.parametrize("named", FORGERIES)
def test_a_forged_field_is_named(shop, named):
    done = invoke("verify", forged(shop.export(), *FORGERIES[named]), cwd=shop.path)
    assert (done.returncode, done.stdout.partition(":")[0]) == (1, "diverged")
    assert named in done.stdout


def test_forged_source_is_named(shop):
    path = shop.export(source="full").path
    chunks = dict(read_dataset_file(path.read_bytes()))
    source = ChunkSource(chunks.__getitem__)
    index = columns.decode(source.section(source.manifest.text_index), TextIndex)
    pack = PackedSection(source.section(index.packs[0]).replace(b"RATE = 20", b"RATE = 99"))
    index.packs[0] = pack.hash
    listed = PackedSection.of(index)
    source.manifest.text_index = listed.hash
    parts = {pack.hash: pack.chunk, listed.hash: listed.chunk, MANIFEST: PackedSection.of(source.manifest).chunk}
    path.write_bytes(dataset_file(chunks | parts))
    assert [row["field"] for row in coresample.verify(path, shop.path)["differences"]] == ["shop/vat.py"]


def test_a_poisoned_cache_is_found_out_as_the_replay_has_none(shop):
    shop.export()
    store, head = shop.path / ".git" / "coresample", shop.git("rev-parse", "HEAD")
    with closing(sqlite3.connect(store / "cache.sqlite")) as database:
        rows = database.execute("SELECT key, value FROM results WHERE key LIKE 'lines/%'").fetchall()
        # Otherwise no commit's changes would be read again.
        database.executescript("PRAGMA foreign_keys = ON; DELETE FROM results WHERE key LIKE 'history/%'")
    key, changes = next((key, found) for key, value in rows if head in (found := msgspec.msgpack.decode(value)))
    changes[head][0][2] = 500
    Cache(store).put({key: msgspec.msgpack.encode(changes)})
    shop.export()
    assert [(row["section"], row["field"]) for row in coresample.verify(None, shop.path)["differences"]] == [
        ("changes", "row_added")
    ]


def test_uncommitted_content_is_replayed_only_while_it_is_there(shop):
    shop.write({"draft.py": "def draft():\n    pass\n", "notes.txt": None})
    exported = shop.export()
    assert verdict(shop, exported) == ("matched", None)
    shop.write({"draft.py": "other = 1\n"})
    done = invoke("verify", "--json", cwd=shop.path)
    result = json.loads(done.stdout)["data"]
    assert (done.returncode, result["verdict"], result["reason"]) == (69, "not_attempted", "uncommitted_content")
    assert "draft.py" in result["message"]


def test_missing_commits_are_no_match_and_a_deepened_clone_is_one(shop, tmp_path):
    full, shallow = shop.export(), shop.clone(tmp_path / "shallow", "--depth=2")
    other = Repository(tmp_path / "other")
    other.commit(files=SHOP)
    assert verdict(shallow, full) == verdict(other, full) == ("not_attempted", "missing_commit")
    assert verdict(Repository(tmp_path, init=False), full) == ("not_attempted", "no_repository")
    assert verdict(shop, shallow.export()) == ("matched", None)


def test_a_config_that_is_gone(shop):
    shop.write({"coresample.toml": "exclude = ['run.py']\n"})
    exported = shop.export(rev="HEAD")
    assert verdict(shop, exported) == ("matched", None)
    shop.git("checkout", "coresample.toml")
    assert verdict(shop, exported) == ("not_attempted", "config_gone")


def test_another_version_is_not_replayed(shop):
    path = forged(shop.export(), Inputs, lambda inputs: inputs.versions.update(coresample="0.0.1"), redigest=True)
    assert verdict(shop, path) == ("not_attempted", "other_version")


def test_a_plain_folder(tmp_path):
    folder = Repository(tmp_path / "plain", init=False)
    folder.write(SHOP)
    exported = export_of(folder.path)
    assert verdict(folder, exported) == ("matched", None)
    folder.write({"run.py": None})
    assert verdict(folder, exported) == ("not_attempted", "uncommitted_content")


def test_a_cancelled_replay_is_no_match(shop):
    cancel = Event()
    cancel.set()
    result = coresample.verify(shop.export(base="HEAD~1").path, shop.path, cancel=cancel)
    assert (result["verdict"], result["reason"]) == ("not_attempted", "cancelled")


def test_every_obstacle_is_documented():
    documented = re.findall(r"^\| `(\w+)`", (CHECKOUT / "docs" / "publishing.md").read_text(), re.MULTILINE)
    assert set(OBSTACLES) <= set(documented)


def test_freshness_lists_what_differs_and_says_that_nothing_was_replayed(shop):
    shop.export()
    store = Answers(shop.path)
    shop.commit("Nothing")
    shop.write({"run.py": (shop.path / "run.py").read_text(), "new.log": "excluded"})
    fresh = store("snapshot.freshness")
    assert (fresh["fresh"], fresh["replayed"], fresh["commit"] == fresh["commitNow"]) == (True, "nothing", False)
    shop.write({"run.py": "", "notes.txt": None, "é#.py": "", "coresample.toml": "exclude = ['*.log', '*.tmp']\n"})
    stale = store("snapshot.freshness")
    assert [stale[key] for key in ("fresh", "changed", "added", "removed", "configChanged")] == [
        False, ["coresample.toml", "run.py"], ["é%23.py"], ["notes.txt"], True,
    ]  # fmt: skip


def test_the_host_commands_answer_from_a_repository_and_not_from_an_export(shop):
    store = Answers(shop.path)
    assert store.failure("snapshot.verify")["reason"] == "missing_index"
    assert store("snapshot.save", ref="v1", rev="HEAD~1")["snapshot"]["refs"] == ["v1"]
    assert (
        json.loads(invoke("query", "snapshot.verify", '{"snapshot": "v1"}', cwd=shop.path).stdout)["data"]["verdict"]
        == "matched"
    )
    for command in ("snapshot.save", "snapshot.verify", "snapshot.freshness"):
        assert shop.export().failure(command, max_items="bad")["reason"] == "not_served"
