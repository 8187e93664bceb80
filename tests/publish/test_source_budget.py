"""Tests which source a default export holds, that it keeps to its budget, and what it says about the rest."""

import gzip
import random

import msgspec
import pytest

import coresample
from coresample.inputs.sizes import bytes_of
from query_core.dataset.file import read_dataset_file
from query_core.support.content_kinds import content_kind
from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.repository import Repository
from tests.helpers.unpacking import everything_in, found

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
NOT_FILLED = {
    "people.csv": "CANARY_DATA\n",
    "settings.yml": "CANARY_CONFIG: 1\n",
    "locales/de.js": "// CANARY_TRANSLATION\n",
    "tests/fixtures/sample.py": "from core import helper\n" + "\n" * 20 + "# CANARY_FIXTURE\n",
    "schema.gen.py": "# CANARY_GENERATED\n",
}


def filler(seed, size):
    """Return comment lines that take about `size` bytes when compressed, since each byte of them is random."""
    generator = random.Random(seed)
    return "".join(f"# {generator.randbytes(25).hex(' ', 5)}\n" for _ in range(size // 32))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Each file has 10 kB that only its own tier wants. `caller.py` calls `helper` on line 316."""
    repo = Repository(tmp_path_factory.mktemp("budget") / "repo")
    files = {
        "flagged.py": function("knot", 30) + filler(1, 10_000),
        "changed.py": filler(2, 10_000),
        "core.py": filler(3, 10_000) + "def helper():\n    pass\n",
        "caller.py": "from core import helper\ndef run():\n    pass\n" + filler(4, 10_000) + "    helper()\n",
        "guide.md": "# Guide\n\n" + filler(5, 10_000).replace("# ", "") + "\n[The core](core.py)\n",
        "tests/test_core.py": filler(6, 10_000) + "from core import helper\n",
        "keys/sign.py": "# CANARY_NO_SOURCE\nfrom core import helper\n",
        "client.py": f"# Use {TOKEN} here.\n",
        "coresample.toml": 'no_source = "keys/"\n',
    }
    repo.commit(files=files | NOT_FILLED)
    repo.commit(files={"changed.py": files["changed.py"] + "# One more line.\n"})
    repo.write({"draft.py": "# CANARY_UNTRACKED\nfrom core import helper\n"})
    return repo


@pytest.fixture(scope="module")
def exports(project):
    return {budget: project.export(base="HEAD~1", source_budget=budget) for budget in (0, "16kB", "30kB", "61kB", None)}


def whole(answers):
    files = ("flagged.py", "changed.py", "core.py", "caller.py", "guide.md", "tests/test_core.py")
    return {file for file in files if answers("source.get", id=file)["complete"]}


def line(answers, file, number):
    windows = answers("source.get", id=file)["windows"]
    return {n: text for w in windows for n, text in enumerate(w["text"].split("\n"), w["startLine"])}.get(number)


def stored_source(path):
    """Add up the chunks that hold text or its index, which are told by their own fields."""
    chunks = read_dataset_file(path.read_bytes()).values()
    fields = (set(msgspec.msgpack.decode(gzip.decompress(chunk))) for chunk in chunks)
    return sum(len(c) for c, own in zip(chunks, fields, strict=True) if own in ({"texts"}, {"packs", "content_hashes"}))


def test_a_budget_of_nothing_keeps_the_findings(exports):
    assert exports[0]("source.get", id="flagged.py#knot")["complete"]
    assert whole(exports[0]) == set()
    assert line(exports[0], "caller.py", 316) is None


def test_changed_files_and_then_linked_lines_come_before_other_code(exports):
    answers = exports["30kB"]
    assert whole(exports["16kB"]) == {"changed.py"}
    assert line(answers, "caller.py", 316) == "    helper()"
    assert line(answers, "core.py", 313) == "def helper():"
    assert line(answers, "tests/test_core.py", 313) == "from core import helper"
    assert line(answers, "guide.md", 316) == "[The core](core.py)"
    assert whole(answers) <= {"changed.py", "flagged.py"}


def test_tests_come_last(exports):
    assert whole(exports["61kB"]) >= {"changed.py", "flagged.py", "core.py", "caller.py"}
    assert whole(exports[None]) - whole(exports["61kB"]) >= {"tests/test_core.py"}
    assert len(whole(exports[None])) == 6


def test_the_stored_bytes_keep_to_the_budget(exports):
    for budget, size in (("16kB", 16_000), ("30kB", 30_000), ("61kB", 61_000)):
        assert size - 12_000 < stored_source(exports[budget].path) <= size


def test_the_default_budget_is_nearly_filled_and_not_exceeded(repo, tmp_path):
    repo.commit(files={f"part{n}.sh": filler(n, 50_000) for n in range(60)})
    summary = invoke("export", repo.path, "-o", tmp_path / "a.coresample").stdout
    assert 2_300_000 < stored_source(tmp_path / "a.coresample") <= 2_500_000
    answers = coresample.open(tmp_path / "a.coresample")
    held = sum(answers.query("source.get", id=f"part{n}.sh")["data"]["complete"] for n in range(60))
    assert f"{100 * held // 60}% of the code. The budget of 2.5 MB is spent" in summary


def test_an_estimate_that_was_too_low_is_corrected(project, monkeypatch):
    monkeypatch.setattr("coresample.publish.dataset.chosen_lines.ChosenLines.estimate_stored", lambda _: 1)
    assert 18_000 < stored_source(project.export(source_budget="30kB").path) <= 30_000


def test_private_files_and_those_that_are_not_code_stay_out(exports):
    content = everything_in(exports[None].path)
    assert found({"CANARY", TOKEN, "Use [masked] here."}, content) == {"Use [masked] here."}
    assert line(exports[None], "tests/fixtures/sample.py", 1) == "from core import helper"


def test_a_partly_filled_export_verifies_and_is_the_same_from_a_cold_cache(project, exports, tmp_path):
    warm = exports["30kB"].path
    assert coresample.verify(warm, project.path)["verdict"] == "matched"
    cold = project.export(base="HEAD~1", source_budget="30kB", store=tmp_path).path
    assert cold.read_bytes() == warm.read_bytes()


@pytest.mark.parametrize(
    ("budget", "file", "advice"),
    [
        ("30kB", "core.py", "budget of 30 kB. Export with a larger `--source-budget`"),
        (None, "people.csv", "does not fill in data"),
        (None, "locales/de.js", "does not fill in translations. Export with `--source full`"),
        (None, "tests/fixtures/sample.py", "does not fill in fixtures"),
    ],
)
def test_missing_lines_are_explained(exports, budget, file, advice):
    assert advice in exports[budget]("source.get", id=file)["advice"]


def test_a_folder_without_git_has_its_linked_lines_and_is_not_filled_in(tmp_path):
    folder = Repository(tmp_path / "folder", init=False)
    folder.write({"a.py": "import b\n", "b.py": "# CANARY\n"})
    answers = folder.export()
    assert line(answers, "a.py", 1) == "import b"
    assert "never committed" in answers("source.get", id="b.py")["advice"]


@pytest.mark.parametrize(
    ("path", "role", "kind"),
    [
        ("src/i18n/pt-BR/index.ts", "barrel", "translation"),
        ("src/i18n/index.ts", "barrel", "code"),
        ("src/i18n/api.ts", "source", "code"),
        ("pkg/testdata/case.ts", "test", "fixture"),
    ],
)
def test_code_is_told_from_what_only_looks_like_it(path, role, kind):
    assert content_kind(path, role, "typescript") == kind


def test_sizes_are_read_as_people_write_them():
    sizes = {"0": 0, "2.5MB": 2_500_000, " 2.5 mb": 2_500_000, ".5M": 500_000, "800k": 800_000, "1MiB": 1 << 20}
    sizes |= {"1GB": 10**9, "2,500,000": 2_500_000, "40000": 40_000, "500B": 500, 7: 7}
    assert {written: bytes_of(written, "It") for written in sizes} == sizes


@pytest.mark.parametrize(
    "written", ["", "lots", "-1MB", "2,5MB", "1e6", "5 MBs", "50%", "nan", "5", "2.5", -1, 2.5, True]
)
def test_nonsense_is_no_size(written):
    with pytest.raises(coresample.Error, match=r"It (takes a size|needs a unit)"):
        bytes_of(written, "It")


def test_a_bad_budget_is_refused_by_export_and_check(project, tmp_path):
    done = invoke("export", project.path, "-o", tmp_path / "a.html", "--source", "full", "--source-budget", "1MB")
    assert (done.returncode, "--source full has no budget" in done.stderr) == (65, True)
    assert "--source-budget needs a unit, as in 5MB" in invoke("check", project.path, "--source-budget", "5").stderr
