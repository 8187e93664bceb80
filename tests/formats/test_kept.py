"""Checks that everything an earlier version stored still opens, and gives the answers that it gave then."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

import coresample
from coresample.operations.open_source import read_export
from coresample.store.reader import StoreReader
from query_core.dataset.chunks import ChunkSource
from query_core.dataset.policy import Section
from query_core.model.sections import Sections
from tests.formats.keep import CURRENT, KEPT
from tests.helpers.repository import Answers, Repository

QUOTE = "shop/pricing.py#quote"
# These need uncommitted files, missing git objects, or a change that the config hides.
OF_UNUSUAL_REPOSITORIES = {"uncommitted", "untracked", "history_gaps", "exclusions"}


@pytest.fixture(params=sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def kept(request):
    return request.param


@pytest.fixture
def restored(kept, tmp_path):
    """Restore the repository into a new folder, with the store and the config that it had."""
    Repository(tmp_path, init=False).git("clone", "--quiet", kept / "repository.bundle", "repo")
    repo = Repository(tmp_path / "repo", init=False)
    repo.write({".git/coresample/store.sqlite": (kept / "store.sqlite").read_bytes()})
    repo.write({".git/info/exclude": "coresample.toml", "coresample.toml": (kept / "coresample.toml").read_bytes()})
    return repo


def recorded(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def only_known_fields(known, answer):
    """Drop the fields that the recorded answer lacks. Adding fields is the only change that is allowed."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {key: only_known_fields(known[key], answer[key]) for key in known if key in answer}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(only_known_fields, known, answer))
    return answer


def assert_answers_as_recorded(answers, file):
    for command, args, known in recorded(file):
        # The first release did not record the ways that a walk cannot follow, so its walks are no longer complete.
        if file.parent.name == "dataset1-store1" and command in ("calls.callers", "entity.get", "snapshot.diff"):
            known.get("revalidate", known)["complete"] = False
        assert only_known_fields(known, json.loads(json.dumps(answers(command, **args)))) == known, (command, args)
    assert [answers.value(QUOTE, "symbol_cognitive", snapshot=ref) for ref in ("base", "head")] == [2, 5]


def test_the_current_formats_are_kept():
    assert CURRENT.is_dir(), "Run `python -m tests.formats.keep`."


@pytest.mark.parametrize("name", ["dataset.coresample", "report.html", "site.zip"])
def test_an_export_answers_as_it_did(kept, name, tmp_path):
    if name.endswith(".zip"):
        with zipfile.ZipFile(kept / name) as site:
            site.extractall(tmp_path)
    assert_answers_as_recorded(
        Answers(tmp_path if name.endswith(".zip") else kept / name), kept / "export-answers.jsonl"
    )


def test_the_first_datasets_keep_their_verdict_and_can_be_judged_by_a_tolerance():
    answers = Answers(KEPT / "dataset1-store1" / "report.html")
    review = answers("review.get", baseline="base")
    assert (review["gate"]["failOn"], review["message"]) == ("new", "2 new errors.")  # As its first screen says.
    assert answers("review.get", baseline="base", fail_on="regressed")["verdict"] == "failed"


def test_every_section_is_read(kept):
    source = ChunkSource(read_export(kept / "dataset.coresample").__getitem__)
    types = {section.name: section for section in Section.__subclasses__()}
    for record in source.manifest.snapshots:
        for name in record.sections:
            assert isinstance(Sections(source, record)[types[name]], types[name])


def test_the_current_fixtures_hold_every_section():
    exported = ChunkSource(read_export(CURRENT / "dataset.coresample").__getitem__).manifest.snapshots
    with closing(sqlite3.connect(f"{(CURRENT / 'store.sqlite').as_uri()}?immutable=1", uri=True)) as database:
        stored = StoreReader(database).manifest().snapshots
    held = {name for record in (*exported, *stored) for name in record.sections}
    assert {section.name for section in Section.__subclasses__()} - held == OF_UNUSUAL_REPOSITORIES


def test_a_dataset_is_rendered_anew(kept, tmp_path):
    site = coresample.render(kept / "dataset.coresample", tmp_path / "site")
    assert_answers_as_recorded(Answers(site), kept / "export-answers.jsonl")


def test_a_store_answers_as_it_did(kept, restored):
    assert_answers_as_recorded(Answers(restored.path), kept / "store-answers.jsonl")


def test_a_store_takes_a_new_export_and_keeps_what_was_saved(kept, restored):
    restored.commit(files={"shop/pricing.py": "def quote(x):\n    return x\n"})
    exported, store = restored.export(imports=[kept / "trace-links.toml"]), Answers(restored.path)
    assert [store.value(QUOTE, "symbol_cognitive", snapshot=ref) for ref in ("release", "head")] == [2, 0]
    assert [row["rule"] for row in exported.findings(tool=["trace"])] == ["missing"]
    assert exported("overview.get")["project"]["name"] == "Sample" and "vendor/other.py" not in exported.files()
    assert exported.files()["experiments/guess.py"]["role"] == "lab"
    assert exported("source.get", id="keys/sign.py")["missing"] == "withheld-by-config"


def test_a_rules_file_still_holds(kept, restored):
    findings = Answers(restored.path, rules=kept / "rules.json").findings(rule=["short"])
    assert [row["node"]["id"] for row in findings] == [QUOTE]
