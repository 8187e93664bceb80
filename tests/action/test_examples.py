"""Runs the example GitLab job's script and the example pre-commit hook in real repositories."""

import json
import os
import shutil
import subprocess

import pytest
import yaml

from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import COMMAND
from tests.helpers.code import function


@pytest.fixture(autouse=True)
def command_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(COMMAND.parent), prepend=os.pathsep)


def test_the_gitlab_job_judges_the_source_branch_and_passes_the_default_one(repo, tmp_path):
    job = yaml.safe_load((CHECKOUT / "examples/gitlab.yml").read_bytes())["coresample"]
    base = repo.commit(files={"old.py": function("old", 26)})
    repo.git("switch", "-qc", "topic")
    head = repo.commit(files={"topic.py": function("new", 27)})
    repo.git("switch", "-q", "main")
    repo.commit(files={"main.py": function("others", 28)})
    repo.git("merge", "-q", "--no-edit", "topic")
    clone = repo.clone(tmp_path / "clone")
    merge = clone.git("rev-parse", "HEAD")

    def pipeline(**variables):
        variables["CI_DEFAULT_BRANCH"] = "main"
        done = subprocess.run(["sh", "-ec", "\n".join(job["script"])], cwd=clone.path, env=os.environ | variables)
        for name in [*job["artifacts"]["paths"], *job["cache"]["paths"]]:
            assert (clone.path / name).exists()
        issues = json.loads((clone.path / job["artifacts"]["reports"]["codequality"]).read_bytes())
        return done.returncode, {issue["location"]["path"] for issue in issues}

    request = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": head}
    assert pipeline(CI_COMMIT_SHA=merge, **request) == (1, {"old.py", "topic.py"})
    assert pipeline(CI_COMMIT_SHA=merge, CI_COMMIT_BRANCH="main") == (0, {"old.py", "topic.py", "main.py"})

    # The remaining pipelines are branch pipelines, which run before the merge.
    clone.git("update-ref", "refs/remotes/origin/main", f"{merge}^")
    assert pipeline(CI_COMMIT_SHA=head, CI_COMMIT_BRANCH="topic") == (1, {"old.py", "topic.py"})
    clone.git("switch", "-qc", "stacked", head)
    stacked = {"CI_COMMIT_SHA": clone.commit(files={"small.py": function("small", 1)}), "CI_COMMIT_BRANCH": "stacked"}
    assert pipeline(**stacked, CORESAMPLE_TARGET_BRANCH="topic")[0] == 0


def test_the_hook_judges_what_is_staged(repo):
    (repo.path / ".git/hooks").mkdir(exist_ok=True)
    shutil.copy(CHECKOUT / "examples/pre-commit", repo.path / ".git/hooks")
    repo.commit("The first commit has no base", {"old.py": function("old", 26), "cart.py": function("total", 1)})
    repo.write({"cart.py": function("total", 2)})
    repo.git("add", "cart.py")
    repo.write({"cart.py": function("total", 30)})

    repo.git("commit", "-m", "The error is not staged")
    with pytest.raises(AssertionError, match="1 new error"):
        repo.git("commit", "--all", "-m", "Now it is")

    assert repo.git("log", "-1", "--format=%s") == "The error is not staged"
