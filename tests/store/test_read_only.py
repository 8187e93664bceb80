"""A checkout that cannot be written keeps its store in the user's cache folder."""

import json
import os
import subprocess

import pytest

from tests.helpers.cli import COMMAND, invoke
from tests.helpers.code import function

# File permissions bind root only once it has given up these capabilities.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner"] if os.geteuid() == 0 else []


@pytest.fixture
def read_only(repo, tmp_path):
    """Returns a function that runs a command in the repository while it is read-only."""
    repo.commit(files={"a.py": function("f", 3)})

    def run(*arguments):
        subprocess.run(["chmod", "-R", "a-w", repo.path], check=True)
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        done = subprocess.run([*AS_A_USER, COMMAND, *arguments], cwd=repo.path, env=environment, capture_output=True)
        subprocess.run(["chmod", "-R", "u+w", repo.path], check=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return run


def commits_listed(answer):
    return [row["commit"] for row in json.loads(answer)["data"]["snapshots"]]


def test_a_later_command_finds_what_an_export_stored(repo, read_only, tmp_path):
    read_only("export", "-o", tmp_path / "out.coresample")

    assert commits_listed(read_only("query", "snapshot.list")) == [repo.git("rev-parse", "HEAD")]
    assert len(list(tmp_path.glob("cache/coresample/*/store.sqlite"))) == 1
    assert not (repo.path / ".git/coresample").exists()


def test_a_store_inside_the_read_only_git_folder_is_still_used(repo, read_only):
    first = repo.git("rev-parse", "HEAD")
    assert invoke("snapshot", "save", "--ref", "release", cwd=repo.path).returncode == 0
    assert commits_listed(read_only("query", "snapshot.list", "--from", ".git/coresample")) == [first]
    assert commits_listed(read_only("query", "snapshot.list")) == [first]

    second = repo.commit(files={"a.py": function("f", 4)})
    repo.export()
    assert set(commits_listed(read_only("query", "snapshot.list"))) == {first, second}
    assert "passed" in read_only("check", "--base", "@release").lower()
