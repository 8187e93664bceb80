"""What an export carries, and how it is written."""

import os
import zlib

import pytest

import coresample
from query_core.dataset.file import read_dataset_file
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers, Repository, day


def unpacked(answers):
    return b"".join(zlib.decompress(chunk, 31) for chunk in read_dataset_file(answers.path.read_bytes()).values())


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("project") / "repo")
    documented = 'def quiet(password="hunter2"):\n    """Guards the vault."""\n'
    knotty = lines(100) + function("knot", 30) + lines(100, "tail")
    repo.commit(files={"quiet.py": documented, "knotty.py": knotty}, date=day(-400))
    repo.git("remote", "add", "origin", "https://someone:s3cret@github.com/org/repo.git")
    hot = {f"hot{n}.py": function("f", 31 + n) for n in range(6)}
    repo.commit("Thanks to helper@example.test", files=hot, author="odd@example.test <odd@example.test>")
    repo.commit(files={path: text + "# edited\n" for path, text in hot.items()}, date=day(20))
    repo.write({"notes.env": "TOKEN=untracked-secret\n", "draft.py": "DRAFT = 1\n"})
    return repo


def test_with_no_budget_the_source_of_findings_is_carried_and_no_other(project):
    answers = project.export(source_budget=0)
    assert answers("source.get", id="hot5.py")["complete"]
    assert answers("source.get", id="knotty.py#knot")["complete"]
    assert answers("source.get", id="knotty.py")["missing"] == "not-in-export"
    assert answers("source.get", id="quiet.py")["windows"] == []


@pytest.mark.parametrize("context_lines", [0, 20])
def test_every_excerpt_of_an_export_is_that_of_the_store(project, context_lines):
    exported, live = project.export(source_budget=0), Answers(project.path)
    assert len(exported.findings()) == 7
    for finding in exported.findings():
        here, there = (
            source("finding.get", id=finding["id"], context_lines=context_lines) for source in (exported, live)
        )
        assert here["excerpt"] == {**there["excerpt"], "origin": "export"}


def test_full_source_has_everything_but_untracked_files(project):
    answers = project.export(source="full")
    assert [path for path in answers.files() if not answers("source.get", id=path)["complete"]] == [
        "draft.py",
        "notes.env",
    ]
    assert b"untracked-secret" not in unpacked(answers)


def test_no_source_also_drops_signatures_and_doc_strings(project):
    assert project.export()("node.get", id="quiet.py#quiet")["node"]["purpose"] == "Guards the vault."
    answers = project.export(source="none")
    assert not {"signature", "purpose"} & answers("node.get", id="quiet.py#quiet")["node"].keys()
    assert not [text for text in (b"hunter2", b"vault", b"if x ==") if text in unpacked(answers)]


def test_metadata_holds_no_address_credential_or_absolute_path(project):
    data = unpacked(project.export())
    assert b"Thanks to" in data
    assert not [text for text in (b"example.test", b"s3cret", b"someone", bytes(project.path.parent)) if text in data]


def test_hidden_authors_are_numbered_and_subjects_dropped(project):
    answers = project.export(authors="hidden")
    assert not [text for text in (b"Ann", b"odd@", b"Thanks") if text in unpacked(answers)]
    assert answers.value("", "churn_30d_authors") == 2


def test_a_report_and_a_dataset_answer_alike(project, tmp_path):
    report = Answers(coresample.export(project.path, tmp_path / "new" / "folder" / "Report.HTML"))
    assert report("overview.get") == project.export()("overview.get")


def test_a_failed_export_leaves_the_earlier_file_whole_and_nothing_beside_it(repo, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    repo.commit(files={"a.py": function("f", 1)})
    output = coresample.export(repo.path, tmp_path / "out" / "report.html")
    earlier = output.read_bytes()
    repo.commit(files={"a.py": function("f", 2)})
    monkeypatch.setattr(os, "fsync", full_disk)
    for options, cause in (({"rev": "no-such"}, "no commit 'no-such'"), ({}, "No space left")):
        with pytest.raises(coresample.Error, match=cause):
            coresample.export(repo.path, output, **options)
        assert output.read_bytes() == earlier
        assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("suffix", [".coresample", ".html"])
def test_a_cut_or_damaged_export_gives_a_typed_error(project, tmp_path, suffix):
    output = coresample.export(project.path, tmp_path / f"out{suffix}")
    whole = output.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:5], b"", b"hello"):
        output.write_bytes(damaged)
        assert Answers(output).failure("overview.get")["reason"] == "corrupt_index"
