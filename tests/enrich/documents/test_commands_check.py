"""Broken links as findings, and what an export gives away of a document."""

import json

import pytest
from click.testing import CliRunner

import coresample
from coresample.surfaces.cli.app import app
from tests.enrich.tool_findings.shapes import all_bytes
from tests.helpers.repository import Repository

PROSE = "".join(f"Line {number} of the guide.\n" for number in range(20))
SECRET = """---
title: Hushtitle
summary: Hushsummary
tags: [Hushtag]
aliases: [Hushalias]
type: hushtype
status: hushstatus
relevance: hushrelevance
updated: hushdate
---
# Hushheading
**Hushbold** HUSHACR and HUSHACR [hushlabel](../open.md) [gone](hushtarget.md) [[Hushwiki]] [x](../open.md#hushanchor)
"""
OPEN = "---\ntitle: Opentitle\nsummary: Opensummary\n---\n**Openbold** [[plan]]\n"


def check(folder, *flags):
    done = CliRunner().invoke(app, ["check", str(folder), "--format", "json", *flags], catch_exceptions=False)
    return done.exit_code, json.loads(done.stdout)["data"]


def listed(findings):
    return [(finding["node"]["id"], finding["message"], finding.get("status")) for finding in findings]


@pytest.fixture
def project(repo):
    repo.commit(files={"app.py": "x = 1\n", "guide.md": f"{PROSE}[code](app.py#L1)\n\n[old](gone.md)\n"})
    repo.git("checkout", "-q", "-b", "topic")
    return repo


def test_moving_a_linked_file_fails_the_branch_and_shows_the_link(project):
    project.move("app.py", "src/app.py")
    project.commit()
    status, review = check(project.path, "--base", "main")
    assert status == 1
    assert listed(review["findings"]["failing"]) == [("guide.md", "The link to app.py#L1 leads to no file", "new")]
    (finding,) = review["findings"]["failing"]
    assert finding["range"]["startLine"] == 21
    assert "[code](app.py#L1)" in json.dumps(project.export(base="main")("finding.get", id=finding["id"]))


def test_an_old_broken_link_is_carried_through_a_rename_and_a_shift(project):
    project.commit(files={"guide.md": None, "manual.md": f"More.\n\n{PROSE}[code](app.py#L1)\n\n[old](gone.md)\n"})
    status, review = check(project.path, "--base", "main")
    assert (status, review["counts"]["new"], review["counts"]["resolved"]) == (0, 0, 0)
    assert listed(review["findings"]["open"]) == [("manual.md", "The link to gone.md leads to no file", "carryover")]


def test_a_waiver_covers_one_target_and_no_other(project):
    waiver = "[[waivers]]\nrule = 'broken-link'\nnode = 'new.md'\nto = 'built.html'\nreason = 'The build writes it.'\n"
    project.commit(files={"coresample.toml": waiver, "new.md": "[a](built.html)\n[b](guide.md#nope)\n"})
    review = project.export(base="main")("review.get", baseline="base")
    assert listed(review["findings"]["failing"]) == [("new.md", "The link to guide.md#nope leads to no heading", "new")]
    assert review["counts"]["waived"] == 1


def test_a_waiver_finds_its_target_in_a_withheld_document(repo):
    config = (
        "no_source = 'a.md'\n[[waivers]]\nrule = 'broken-link'\nnode = 'a.md'\nto = 'built.md'\nreason = 'Built.'\n"
    )
    repo.commit(files={"coresample.toml": config, "a.md": "[a](built.md)\n[b](gone.md)\n"})
    assert [row["range"]["startLine"] for row in repo.export().findings()] == [2]


def test_a_target_is_one_finding_however_it_is_written(repo):
    repo.commit(files={"a/twin.md": "", "b/twin.md": "", "c/from.md": "[[twin]] [[twin]]\n\n[x](twin)\n"})
    assert [(row["id"], row["range"]["startLine"]) for row in repo.export().findings()] == [
        ("broken-link|c/from.md|twin", 1)
    ]


def test_a_vault_with_no_code_and_no_git_passes_and_fails(tmp_path):
    vault = Repository(tmp_path / "vault", init=False)
    vault.write({"a.md": "[[b]] ![](p.png)\n", "b.md": "", "p.png": b"\0", ".obsidian/app.json": "{}"})
    assert check(vault.path)[0] == 0
    vault.write({"b.md": None})
    status, review = check(vault.path)
    assert (status, listed(review["findings"]["failing"])) == (1, [("a.md", "The link to b leads to no file", None)])


def test_a_readme_does_not_pass_a_project_in_an_unknown_language(repo):
    repo.commit(files={"README.md": "[main](Main.hs)\n", "Main.hs": 'main = putStrLn "hi"\n'})
    status, review = check(repo.path)
    assert (status, review["verdict"]) == (69, "unable")


@pytest.mark.parametrize("source", ["full", "none"])
def test_a_withheld_document_leaves_no_word_and_still_verifies(repo, source):
    repo.commit(files={"private/plan.md": SECRET, "open.md": OPEN, "coresample.toml": "no_source = 'private/'"})
    repo.commit(files={"private/plan.md": SECRET + "More.\n"})
    ask = repo.export(source=source, base="HEAD~")
    content = all_bytes(ask)
    assert b"hush" not in content.lower()
    assert b"Opentitle" in content
    assert (b"Opensummary" in content, b"Openbold" in content) == (source != "none",) * 2
    nodes = ask("docs.walk", path="private/plan.md")["nodes"]
    summary = None if source == "none" else "Opensummary"
    assert [(node["title"], node["summary"]) for node in nodes] == [("plan", None), ("Opentitle", summary)]
    assert [row["status"] for row in ask.findings(baseline="base")] == ["carryover"] * 3
    assert coresample.verify(ask.path, repo.path)["verdict"] == "matched"


def test_an_export_without_source_verifies(repo):
    repo.commit(files={"private/plan.md": SECRET, "open.md": OPEN})
    ask = repo.export(source="none")
    assert b"summary" not in all_bytes(ask) and b"Hushtitle" in all_bytes(ask)
    assert coresample.verify(ask.path, repo.path)["verdict"] == "matched"
