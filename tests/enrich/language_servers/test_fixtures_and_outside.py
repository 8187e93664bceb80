"""Tests what the real pyright adds for pytest's fixtures, and for calls that leave the repository."""

import shutil

import pytest

import coresample
from tests.enrich.language_servers.mapping import build, edges, resolved_by_server, written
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
CONFTEST = """\
import pytest
from jobs import Job


@pytest.fixture(scope="module")
def job(request):
    return Job()
"""
NEARER = """\
import pytest


class Local:
    def run(self): ...


@pytest.fixture
def job():
    yield Local()
"""
TEST = 'def test_plain(job):\n    assert "é😀", job.run()\n'
NOT_THE_FIXTURE = """

@pytest.mark.parametrize("job", [1])
def test_parametrized(job):
    job.run()


def test_rebound(job, other):
    job = other
    job.run()


def test_shadowed(job):
    return lambda job: job.run()


def helper(job):
    job.run()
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
    "label.py": "from jobs import LABEL\n\n\ndef shout():\n    LABEL.upper()\n",
    "tests/conftest.py": CONFTEST,
    "tests/test_top.py": f"import pytest\n{TEST}{NOT_THE_FIXTURE}",
    "tests/deep/test_deep.py": TEST,
    "tests/near/conftest.py": NEARER,
    "tests/near/test_near.py": TEST,
    "tests/test_imported.py": f"from elsewhere import job\n{TEST}",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, servers_on_path):
    repo = Repository(tmp_path_factory.mktemp("fixtures") / "un dépôt")
    repo.commit(files=FILES)
    assert not build(repo)["degraded"]
    return repo


def test_a_parameter_holds_what_the_nearest_fixture_gives(built):
    assert {edge for edge in edges(written(built, "python")) if edge[1].endswith(".run")} == {
        ("tests.test_top.test_plain", "jobs.Job.run"),
        ("tests.deep.test_deep.test_plain", "jobs.Job.run"),
        ("tests.near.test_near.test_plain", "tests.near.conftest.Local.run"),
    }
    assert built.git("status", "--porcelain") == ""


def test_a_call_is_outside_only_if_the_server_says_so_and_nothing_could_override_it(built):
    outside = written(built, "python")["files"]["leaving.py"]["outside"]
    assert [site for site in outside if site[2] != "isinstance"] == [
        [6, 10, "upper"],
        [11, 10, "write"],
        [15, 14, "upper"],
    ]
    before = built.export().completeness()["calls"]
    with_map = built.export(map=True)
    assert resolved_by_server(with_map, "tests/test_top.py#test_plain") == {"jobs.py#Job.run"}
    after = with_map.completeness()["calls"]
    assert {state: after[state] - before[state] for state in before} == {
        "in_tree": 3,
        "outside": 1,
        "unresolved": 0,
        "undetermined": -4,
    }
    assert coresample.verify(with_map.path, built.path)["verdict"] == "matched"


def test_a_refresh_follows_fixtures_and_variables(built, tmp_path):
    copy = Repository(shutil.copytree(built.path, tmp_path / "copy"), init=False)
    copy.write({"jobs.py": JOBS.replace('"a"', "1"), "tests/near/conftest.py": None, "tests/deep/conftest.py": NEARER})
    summary = build(copy, refresh=True)
    refreshed = written(copy, "python")
    assert summary["skipped"] >= 1
    assert refreshed["files"]["label.py"]["outside"] == []
    assert {
        ("tests.near.test_near.test_plain", "jobs.Job.run"),
        ("tests.deep.test_deep.test_plain", "tests.deep.conftest.Local.run"),
    } <= edges(refreshed)
    build(copy)
    assert refreshed | {"built_at": ""} == written(copy, "python") | {"built_at": ""}
