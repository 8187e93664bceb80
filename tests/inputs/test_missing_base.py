"""A clone that lacks the base names one command, and running that command is enough."""

import re
import shlex

import pytest

from coresample.inputs.git.repository import Repository as GitRepository
from query_core.errors import QueryError
from tests.helpers.cli import invoke
from tests.helpers.repository import Repository


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`pr` has three commits since it left `main`, which has moved on."""
    repo = Repository(tmp_path_factory.mktemp("server"))
    repo.commit(files={"a.py": "A = 1\n"})
    repo.fork = repo.commit(files={"a.py": "A = 2\n"})
    repo.git("switch", "--quiet", "--create", "pr")
    for number in range(3):
        repo.commit(files={"b.py": f"B = {number}\n"})
    repo.git("switch", "--quiet", "main")
    repo.main = repo.commit(files={"a.py": "A = 3\n"})
    repo.git("tag", "--annotate", "--message=Release", "v1.0")
    repo.git("branch", "release/1")
    return repo


def merge_base(clone, base):
    return GitRepository(clone.path / ".git", clone.path).merge_base(base, clone.git("rev-parse", "HEAD"))


def follow(clone, message):
    (command,) = re.findall("`(.*?)`", message)
    clone.git(*shlex.split(command)[1:])


BASES = "{remote}/main origin/main {remote}/HEAD refs/remotes/{remote}/main main main~1 release/1 refs/heads/main v1.0"


@pytest.mark.parametrize(("remote", "depth"), [("origin", ["--depth=1"]), ("up", ["--depth=1"]), ("up", [])])
@pytest.mark.parametrize("written", [*BASES.split(), "tags/v1.0", "{hash}", "{hash:.8}"])
def test_the_advice_gets_the_base(server, tmp_path, remote, depth, written):
    clone = server.clone(tmp_path / "clone", "--single-branch", "--branch=pr", f"--origin={remote}", *depth)
    base = written.format(remote=remote, hash=server.main)
    with pytest.raises(QueryError) as refusal:
        merge_base(clone, base)
    follow(clone, refusal.value.message)
    assert merge_base(clone, base) == server.fork


def test_check_exits_69_until_a_detached_checkout_is_deepened(server, tmp_path):
    clone = server.clone(tmp_path / "clone", "--branch=pr", "--origin=up", "--depth=1")
    clone.git("switch", "--quiet", "--detach")
    refused = invoke("check", "--base", "HEAD~3", cwd=clone.path)
    assert refused.returncode == 69
    follow(clone, refused.stderr)
    assert invoke("check", "--base", "HEAD~3", cwd=clone.path).returncode == 0


def test_no_command_is_offered_where_no_fetch_can_help(server, tmp_path):
    with pytest.raises(QueryError, match=r"no commit 'HEAD~30'\.$"):
        merge_base(server.clone(tmp_path / "clone"), "HEAD~30")


def test_an_older_common_ancestor_is_not_taken_for_the_merge_base(repo, tmp_path):
    """Both tips merged `old`, so a clone of depth 2 has it, but not the later commit at which they parted."""
    old = repo.commit()
    fork = repo.commit()
    for branch in ("pr", "target"):
        repo.git("switch", "--quiet", "--create", branch, fork)
        own = repo.commit(branch)
        repo.git("reset", "--quiet", repo.git("commit-tree", "-p", own, "-p", old, "-m", "Merge", "HEAD^{tree}"))
    clone = repo.clone(tmp_path / "clone", "--depth=2", "--no-single-branch", "--branch=pr")
    assert clone.git("merge-base", "HEAD", "origin/target") == old
    with pytest.raises(QueryError) as refusal:
        merge_base(clone, "origin/target")
    follow(clone, refusal.value.message)
    assert merge_base(clone, "origin/target") == fork
