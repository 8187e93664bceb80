"""The warnings on new copies and forgotten twins, from a change to the verdict. The cases were worked by hand."""

import json
import random

import pytest

from query_core.comparison.copies.alignment import align
from query_core.comparison.copies.lexer import tokenize
from query_core.dataset.duplicates import Duplicates
from query_core.settings.rules import ForgottenTwin
from tests.helpers.cli import invoke
from tests.helpers.repository import Repository
from tests.query_core.copies.cases import CASES, files_of
from tests.query_core.helpers import Dataset, with_older_baseline

ALL = {"max_items": 1000, "max_bytes": 1 << 24}


def changed(folder, names):
    repo = Repository(folder / "repo")
    repo.commit(files=files_of(0, names))
    repo.git("checkout", "--quiet", "-b", "change")
    repo.commit(files=files_of(1, names))
    return repo


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("copies"), CASES)


@pytest.fixture(scope="module")
def ask(everything):
    return everything.export(base="main", source="none")


@pytest.fixture(scope="module")
def review(ask):
    return ask("review.get", baseline="base", **ALL)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("small"), ["two_twins", "pasted"])


@pytest.mark.parametrize("case", CASES)
def test_a_change_gets_its_warnings_without_any_source(review, case):
    def name(place):
        return place["path"].removeprefix(f"{case}/")

    found = [
        (
            row["kind"],
            name(row["copy"]),
            (row["edits"] or [row["copy"]])[0]["startLine"],
            list(map(name, row["others"])),
        )
        for row in review["copies"]["rows"]
        if row["copy"]["path"].startswith(f"{case}/")
    ]
    assert found == CASES[case][2]


@pytest.mark.parametrize("case", ["stubs", "moved", "moved_and_renamed", "all_fixed", "mended_later"])
def test_a_case_without_a_warning_does_have_copies(ask, case):
    assert ask("duplicates.list", scope=f"{case}/")["total"] > 0


def test_they_are_new_findings_that_do_not_fail(ask, review):
    findings = {row["id"]: row for row in review["findings"]["other"]}
    rows = review["copies"]["rows"]
    assert review["verdict"] == "passed"
    assert {(findings[row["findingId"]]["severity"], findings[row["findingId"]]["status"]) for row in rows} == {
        ("warning", "new")
    }
    assert ask("finding.get", id=rows[0]["findingId"], baseline="base")["copies"] == rows[0]
    assert ask("findings.list", rule=["new-copy", "forgotten-twin"])["total"] == 0


def test_an_export_does_not_guess_against_another_baseline(ask):
    backwards = ask("review.get", snapshot="base", baseline="head")
    assert (backwards["copies"]["measured"], backwards["copies"]["rows"]) == (False, [])
    assert backwards["copies"]["reason"] in backwards["remarks"]


def test_a_baseline_of_an_earlier_version_is_not_measured_and_passes_no_error_rule(ask):
    dataset = Dataset(ask)
    del dataset.manifest.snapshots[0].sections[Duplicates.name]
    dataset.manifest.rules = [ForgottenTwin(id="twins", severity="error")]
    review = dataset.open()("review.get", baseline="base")
    assert (review["verdict"], review["copies"]["measured"]) == ("unable", False)
    assert "not measured" in with_older_baseline(ask)("review.get", baseline="base")["copies"]["reason"]


def test_a_store_compares_any_two_snapshots(small):
    for revision in ("main", "change"):
        assert invoke("snapshot", "save", "--rev", revision, "--ref", revision, cwd=small.path).returncode == 0
    done = invoke("query", "review.get", json.dumps({"snapshot": "change", "baseline": "main"}), cwd=small.path)
    assert [row["message"] for row in json.loads(done.stdout)["data"]["copies"]["rows"]] == [
        "You changed this copy, and not its twins at "
        "two_twins/b.py:1-14 in sum_of and two_twins/c.py:1-14 in amount_of",
        "This new block copies pasted/b.py:1-14 in total_of",
    ]


def check(repo, config, *flags):
    repo.write({"coresample.toml": config})
    return invoke("check", "--base", "main", *flags, cwd=repo.path)


def test_a_check_annotates_the_edited_line(small):
    done = check(small, "", "--format", "github", "--output", "markdown=../summary.md")
    assert "This new block copies `pasted/b.py:1-14` in" in (small.path.parent / "summary.md").read_text()
    assert done.returncode == 0
    assert "::warning file=two_twins/a.py,line=4,endLine=4,title=forgotten-twin::total_of: You changed" in done.stdout
    assert "::warning file=pasted/a.py,line=5,endLine=18,title=new-copy::sum_of: This new block copies" in done.stdout


def test_the_rules_are_configured_and_waived_as_others_are(small):
    config = """
        rules = [{ id = "forgotten-twin", severity = "error" }]
        waivers = [
            { rule = "forgotten-twin", node = "two_twins/a.py", to = "two_twins/b.py", reason = "It is frozen." },
            { rule = "new-copy", node = "pasted/", reason = "It is a fork." },
        ]
    """
    done = check(small, config, "--format", "json")
    review = json.loads(done.stdout)
    review = review.get("data", review)
    assert done.returncode == 1
    assert [row["message"] for row in review["findings"]["failing"]] == [
        "You changed this copy, and not its twin at two_twins/c.py:1-14 in amount_of"
    ]
    assert (review["findings"]["other"], review["counts"]["waived"], review["staleWaivers"]) == ([], 1, [])


@pytest.mark.parametrize(
    ("language", "plain", "dressed"),
    [
        ("go", "x := f(a, '\"')", "x := f( // It's a call.\n\ta, /* \" */\n\t'\"',\n)"),
        ("rust", "fn f<'a>(x: &'a str) {}", "fn f<'a>(x: &'a str) { // It's empty.\n}"),
        ("typescript", "get('http://a');", '/** Fetch. */\nget("http://a")'),
        ("ruby", "puts '#1'", '=begin\nWhy.\n=end\nputs "#1" # First.'),
        ("php", "#[Pure] f($a);", "# Why.\n#[Pure] f($a); // How."),
        ("ada", "X := A'Length;", "X := A'Length; -- It's short."),
    ],
)
def test_comments_and_layout_are_no_tokens(language, plain, dressed):
    assert tokenize(dressed, language).texts == tokenize(plain, language).texts


def test_an_alignment_keeps_the_order_and_most_of_what_stayed():
    rng = random.Random(1)
    for _ in range(100):
        old = rng.choices(["a", "b", "c", "(", ")", "=", "if", "1"], k=rng.randrange(200))
        new = [word for word in old if rng.random() > 0.03]
        before, after = (tokenize(" ".join(words), "c") for words in (old, new))
        pairs = align(before, after)
        assert list(pairs.values()) == sorted(set(pairs.values()))
        assert all(before.shapes[i] == after.shapes[j] for i, j in pairs.items())
        assert len(pairs) >= 0.8 * len(new)
