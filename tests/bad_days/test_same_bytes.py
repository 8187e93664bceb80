"""The same inputs give the same bytes, wherever and however they are exported."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import coresample
from tests.helpers.code import function
from tests.helpers.repository import BOB, Repository

EVERY_LANGUAGE = Path(__file__).parents[1] / "extract/conformance/samples"
FLAGS = ("--base", "HEAD~1", "--trend", "2", "--source", "full")
WITH_CORES = """
import os, sys
cores = int(sys.argv.pop(1))
os.sched_getaffinity, os.cpu_count = lambda _: range(cores), lambda: cores
from coresample.surfaces.cli.main import main
main()
"""
# Without the last two variables, Python would use UTF-8 in the C locale too.
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
UNCOMMITTED = {"größe/maß.py": function("maß", 4), "größe/neu ü.py": function("neu", 2), "größe/alt.py": None}


def notes(count):
    return {
        f"docs/é{n}.md": f"# Note {n}\n\n[On](é{(n * 7 + 1) % count}.md), [up](é{n // 2}.md)\n" for n in range(count)
    }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Build a repository with every language, linked notes, a rename, uncommitted work and commits near midnight."""
    repo = Repository(tmp_path_factory.mktemp("original") / "repo")
    shutil.copytree(EVERY_LANGUAGE, repo.path / "code")
    settings = {".mailmap": "Zoë <ann@example.test>\n", "größe/.gitattributes": "alt.py linguist-generated\n"}
    code = {"größe/mass.py": function("maß", 2), "größe/alt.py": function("alt", 1)}
    repo.commit("Größe", settings | code | notes(30), date="2023-06-30T23:30:00-11:00")
    repo.move("größe/mass.py", "größe/maß.py")
    repo.commit("Rename", author=BOB, date="2023-12-31T23:59:59Z")
    repo.commit("Grow", {"größe/maß.py": function("maß", 3)} | notes(33), date="2024-03-31T00:30:00+13:00")
    repo.write(UNCOMMITTED)
    return repo


def exported(folder, output, *flags, cores, **environment):
    command = [sys.executable, "-P", "-c", WITH_CORES, str(cores), "export", "-o", output, *flags]
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return output.read_bytes()


def test_in_another_folder_zone_locale_and_hash_seed_with_other_workers_cold_or_warm(original, tmp_path):
    clone = original.clone(tmp_path / "some where/élse")
    clone.git("remote", "remove", "origin")
    clone.write(UNCOMMITTED)
    here = {"cores": 1, "TZ": "UTC", "PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"}
    there = {"cores": 3, "TZ": "FAR-14", "PYTHONHASHSEED": "2", **ASCII}

    expected = exported(original.path, tmp_path / "here.html", *FLAGS, **here)
    cold = exported(clone.path, tmp_path / "cold.html", *FLAGS, **there)
    # This export reads the cache that was filled in the other locale.
    warm = coresample.export(clone.path, tmp_path / "warm.html", base="HEAD~1", trend=2, source="full").read_bytes()

    assert [cold == expected, warm == expected] == [True, True]
    answer = coresample.open(tmp_path / "cold.html").query("node.resolve", query="neu")
    assert answer["data"]["candidates"][0]["node"]["path"] == "größe/neu ü.py"


def test_a_plain_folder_in_another_locale(tmp_path):
    folder = Repository(tmp_path / "plain", init=False)
    folder.write({"größe/maß.py": function("f", 1), "größe/weg ü.py": "", "größe/.gitignore": "weg ü.py\n"})

    elsewhere = exported(folder.path, tmp_path / "ascii.coresample", "--store", tmp_path / "store", cores=1, **ASCII)

    answers = folder.export()
    assert sorted(row["path"] for row in answers.files().values()) == ["größe/.gitignore", "größe/maß.py"]
    assert elsewhere == answers.path.read_bytes()
