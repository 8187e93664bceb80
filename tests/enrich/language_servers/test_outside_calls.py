"""Tests what the real pyright adds for calls that leave the repository."""

import shutil

import pytest

import coresample
from tests.enrich.language_servers.mapping import build, written
from tests.helpers.repository import Repository

JOBS = """\
import io

LABEL = "a"


class Job:
    def run(self): ...


class Other:
    def run(self): ...


class Log(io.StringIO):
    def write(self, text): ...
"""
LEAVING = """\
import io


def leaves(x):
    if isinstance(x, str):
        x.upper()


def overridden(x):
    if isinstance(x, io.StringIO):
        x.write("")


def unanswered(x):
    return "".upper(), x.upper()
"""
FILES = {
    "pyproject.toml": "",
    "jobs.py": JOBS,
    "leaving.py": LEAVING,
    "main.py": "from jobs import Job\n\n\ndef main():\n    Job().run()\n",
    "label.py": "from jobs import LABEL\n\n\ndef shout():\n    LABEL.upper()\n",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, servers_on_path):
    repo = Repository(tmp_path_factory.mktemp("outside") / "un dépôt")
    repo.commit(files=FILES)
    assert not build(repo)["degraded"]
    return repo


def test_a_call_is_outside_only_if_the_server_says_so_and_nothing_could_override_it(built):
    outside = written(built, "python")["files"]["leaving.py"]["outside"]
    assert [site for site in outside if site[2] != "isinstance"] == [
        [6, 10, "upper"],
        [11, 10, "write"],
        [15, 14, "upper"],
    ]
    before = built.export().completeness()["calls"]
    with_map = built.export(map=True)
    after = with_map.completeness()["calls"]
    assert {state: after[state] - before[state] for state in before} == {
        "in_tree": 0,
        "outside": 1,
        "unresolved": 0,
        "undetermined": -1,
    }
    assert coresample.verify(with_map.path, built.path)["verdict"] == "matched"


def test_a_refresh_follows_variables(built, tmp_path):
    copy = Repository(shutil.copytree(built.path, tmp_path / "copy"), init=False)
    copy.write({"jobs.py": JOBS.replace('"a"', "1")})
    summary = build(copy, refresh=True)
    refreshed = written(copy, "python")
    assert summary["skipped"] >= 1
    assert refreshed["files"]["label.py"]["outside"] == []
    build(copy)
    assert refreshed | {"built_at": ""} == written(copy, "python") | {"built_at": ""}
