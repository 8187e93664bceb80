"""Tests what the terminal and the static first screen say about a folder of notes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.publish.report.sample import MARKUP, make_notes


def exported(folder):
    out = folder.parent / "notes.html"
    command = ["export", folder, "-o", out, "--no-engine", "--store", folder.parent / "store"]
    run = subprocess.run(
        [Path(sys.executable).with_name("coresample"), *command], capture_output=True, text=True, check=True
    )
    screen = out.read_text(encoding="utf-8").partition("<main>")[2]
    return run.stdout, " ".join(re.sub("<[^>]*>", " ", screen).split())


def test_notes_are_described_by_their_links_and_not_as_code(tmp_path):
    folder = make_notes(tmp_path / "notes")
    (folder / "tools/Hoe.md").write_text(f"---\ntitle: '{MARKUP}'\n---\n")

    printed, screen = exported(folder)

    assert printed.splitlines()[1:3] == [
        "7 documents, with 7 links between them",
        "Problems: 1 broken link, 1 orphan, 4 unreachable from README.md",
    ]
    assert "Documents 7" in screen
    assert "Quinces Apples.md, line 9" in screen
    assert "&lt;img src=x" in screen
    assert not re.search("hotspot|import|code|complex", printed + screen, re.IGNORECASE)


@pytest.mark.parametrize(
    ("files", "said"), [(1, "Not analysed: 1 other text file."), (3, "No file in a supported language was analysed.")]
)
def test_code_that_cannot_be_read_is_reported(tmp_path, files, said):
    folder = make_notes(tmp_path / "notes")
    for number in range(files):
        (folder / f"main{number}.hs").write_text('main = putStrLn "hello"\n')

    for text in exported(folder):
        assert said in text
