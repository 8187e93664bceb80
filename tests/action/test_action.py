"""Runs the action's steps in a clone like that of actions/checkout.

The clone has no credentials and only one commit, which is GitHub's trial merge of the pull request.
"""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from threading import Thread

import pytest
import yaml

import coresample
from tests.action.github import BOT, GIT_HEADER, NUMBER, GitHub
from tests.action.runner import REPOSITORY, Runner
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository

MARKER = "<!-- coresample: coresample -->\n"
PERSON = {"login": "ann", "type": "User"}
TOO_COMPLEX = {"cart.py": function("total", 30)}


class Project:
    """A repository on the fake GitHub, whose main branch already has one error."""

    def __init__(self, repo, hub, runner):
        self.repo, self.hub, self.runner = repo, hub, runner
        repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
        repo.git("config", "uploadpack.allowFilter", "true")
        repo.commit("Start", {"legacy.py": function("old", 28)})
        self.base = self.head = repo.commit("Add a cart", {"cart.py": function("total", 2)})

    def propose(self, files, *, branch="topic", title="Change the cart"):
        """Push a commit to the pull request. As with a fork, the commit is on no branch of this repository."""
        self.repo.git("switch", "--quiet", "--detach", self.head)
        self.head = self.repo.commit(title, files)
        self.repo.git("switch", "--quiet", "--detach", "main")
        self.repo.git("merge", "--quiet", "--no-ff", "-m", "Trial merge", self.head)
        self.trigger = self.repo.git("rev-parse", "HEAD")
        self.repo.git("update-ref", f"refs/pull/{NUMBER}/merge", self.trigger)
        self.repo.git("switch", "--quiet", "main")
        sides = {"head": {"sha": self.head, "ref": branch}, "base": {"sha": self.base, "ref": "main"}}
        self.event = {"pull_request": {"number": NUMBER, "title": title, **sides}}
        self.check_out()

    def push(self):
        self.event, self.trigger = {"ref": "refs/heads/main"}, self.repo.git("rev-parse", "main")
        self.check_out()

    def check_out(self, *options):
        self.clone = Repository(tempfile.mkdtemp(dir=self.repo.path.parent))
        self.clone.git("remote", "add", "origin", f"{self.hub.url}/{REPOSITORY}")
        signed_in = "-c", f"http.extraheader={GIT_HEADER}"
        self.clone.git(*signed_in, "fetch", "--quiet", "--depth=1", *options, "origin", self.trigger)
        self.clone.git(*signed_in, "checkout", "--quiet", self.trigger)
        assert self.clone.git("rev-list", "--count", "HEAD") == "1"

    def run(self, **inputs):
        named = {name.replace("_", "-"): value for name, value in inputs.items()}
        return self.runner.run(self.clone.path, self.event, self.trigger, named)

    def example(self, built, name):
        """Return the steps that follow the checkout in the first job of an example workflow."""
        job = next(iter(yaml.safe_load((built.source / "examples" / name).read_bytes())["jobs"].values()))
        return job["steps"][1:]


@pytest.fixture(scope="module")
def runner_temp(tmp_path_factory):
    """Share one RUNNER_TEMP among the tests, as the steps of one job do, so that only the first installs."""
    return tmp_path_factory.mktemp("runner")


@pytest.fixture
def project(repo, built, runner_temp, tmp_path):
    with GitHub(repo.path / ".git") as hub:
        Thread(target=hub.serve_forever, args=[0.01]).start()
        try:
            cache = shutil.copytree(built.cache, tmp_path / "cache")
            yield Project(repo, hub, Runner(built.source, runner_temp, cache, hub.url))
        finally:
            hub.shutdown()


def test_a_pull_request_fails_with_all_published_and_then_passes_in_the_same_comment(project, built):
    for number in range(100):
        project.hub.add_comment(f"{MARKER}Pasted {number}", PERSON)
    inputs = project.example(built, "github-pull-requests.yml")[0]["with"]
    project.propose(TOO_COMPLEX)

    failed = project.run(**inputs)

    assert (failed.status, failed.outputs["verdict"]) == (1, "failed"), failed.log
    assert failed.steps["build"]["outcome"] == "skipped"
    [annotation] = failed.commands("error")
    assert annotation.startswith("::error file=cart.py,line=1,")
    assert "1 new error" in failed.summary
    assert f"[Open the report]({failed.outputs['report-url']})" in failed.summary
    assert failed.artifacts == {"coresample.html": Path(failed.outputs["report"]).read_bytes()}
    assert json.loads(Path(failed.outputs["sarif"]).read_bytes())["version"] == "2.1.0"
    assert project.hub.comments[100:] == [{"id": 100, "body": MARKER + failed.summary, "user": BOT}]

    project.propose({"cart.py": function("total", 3)})
    passed = project.run(**inputs)

    assert (passed.status, passed.outputs["verdict"]) == (0, "passed"), passed.log
    assert project.head[:7] in passed.summary
    assert project.hub.comments[100:] == [{"id": 100, "body": MARKER + passed.summary, "user": BOT}]
    assert project.hub.comments[0]["body"] == f"{MARKER}Pasted 0"
    assert passed.steps["store"]["outputs"] == {"cache-hit": "false"}
    assert len(list(project.runner.cache.glob("coresample-store-*/cache.sqlite"))) == 2


def test_the_head_is_judged_against_its_merge_base_and_the_checkout_is_left_alone(project):
    # The branch contains an error from main that is newer than the event's base. Main has moved on since.
    project.head = merge_base = project.repo.commit("Tax", {"tax.py": function("tax", 30)})
    project.repo.commit("Ship", {"ship.py": function("ship", 30)})
    project.propose({"cart.py": function("total", 3)})

    job = project.run()

    assert job.status == 0, job.log
    report = Answers(job.outputs["report"])
    assert set(report.files()) == {"cart.py", "legacy.py", "tax.py"}
    assert {row["commit"] for row in report("snapshot.list")["snapshots"]} == {merge_base, project.head}
    assert report.completeness()["history"]["reasons"] == []
    assert project.clone.git("rev-parse", "HEAD") == project.trigger
    assert project.clone.git("status", "--porcelain", "--ignored") == ""
    assert "extraheader" not in project.clone.git("config", "--list")
    assert project.hub.comments == []


def test_a_fork_with_a_read_only_token_and_hostile_names_gets_a_notice_and_runs_nothing(project, tmp_path):
    trap = tmp_path / "ran"
    attack = f"$(touch${{IFS}}{trap})`touch${{IFS}}{trap}`\";touch${{IFS}}{trap};'"
    modules = dict.fromkeys(["json.py", "runner.py", "sitecustomize.py", "click.py"], f"open({str(trap)!r}, 'w')\n")
    title = f"{attack}\n::error::forged\n${{{{ github.token }}}}"
    project.propose(modules | {"a\n::error::forged.py": function("f", 30)}, branch=attack, title=title)
    project.hub.answers_writes_with = 403

    job = project.run(comment=True, fail_on="none")

    assert job.status == 0, job.log
    assert not trap.exists()
    assert "read-only" in job.commands("notice")[-1]
    assert job.commands("error") == []
    assert "Open the report" in job.summary
    assert project.hub.comments == []


def test_outages_of_the_upload_and_the_api_do_not_change_the_verdict(project):
    project.propose({"cart.py": function("total", 3)})
    project.hub.answers_writes_with, project.runner.has_room_for_artifacts = 502, False

    job = project.run(comment=True)

    assert job.status == 0, job.log
    assert "could not be uploaded" in job.summary
    assert "502" in job.commands("warning")[-1]


def test_a_passing_check_fails_the_job_if_its_comment_still_shows_another_verdict(project):
    project.hub.add_comment(f"{MARKER}### Failed", BOT)
    project.propose({"cart.py": function("total", 3)})
    project.hub.answers_writes_with = 502

    job = project.run(comment=True)

    assert (job.status, job.outputs["verdict"]) == (69, "passed"), job.log
    assert "shows an outdated verdict" in job.commands("error")[-1]
    assert "shows an outdated verdict" in job.summary


@pytest.mark.parametrize(
    ("files", "inputs", "said"),
    [
        ({"coresample.toml": "[[rules"}, {}, "cannot be read"),
        ({"broken.py": "def (:\n"}, {"require_complete": True}, "incomplete"),
        ({}, {"path": "elsewhere"}, "actions/checkout"),
    ],
)
def test_a_check_that_cannot_judge_fails_and_replaces_the_earlier_verdict(project, files, inputs, said):
    project.hub.token_owner = PERSON
    project.hub.add_comment(f"{MARKER}Another's", BOT)
    earlier = project.hub.add_comment(f"{MARKER}Passed", PERSON)
    project.propose(files)

    job = project.run(comment=True, **inputs)

    assert (job.status, job.outputs["verdict"]) == (69, "unable"), job.log
    assert "could not judge" in job.summary
    assert said in job.summary
    assert said in job.commands("error")[-1]
    assert earlier["body"] == MARKER + job.summary


def test_a_refused_fetch_is_not_a_pass(project):
    project.propose({})

    job = project.run(token="expired")

    assert job.status == 69
    assert "could not be fetched" in job.summary


def test_a_bad_input_is_refused_at_once(project):
    project.push()

    job = project.run(name="../x\n::notice::forged")

    assert job.status == 2
    [command] = job.commands()
    assert command.startswith("::error title=coresample::`name` takes")
    assert job.steps["install"]["outcome"] == "skipped"


def test_a_push_is_not_failed_by_old_errors_even_from_a_partial_clone_that_kept_its_credentials(project):
    project.repo.commit("Rework", {"cart.py": function("total", 3)})
    project.push()
    project.check_out("--filter=blob:none")
    project.clone.git("config", f"http.{project.hub.url}/.extraheader", GIT_HEADER)

    job = project.run(comment=True, require_complete=True, rules_from="base", upload=False)

    assert job.status == 0, job.log
    assert "legacy.py" in job.summary
    assert (project.hub.comments, job.artifacts) == ([], {})


def test_imports_reach_the_check_with_a_warning_that_they_are_of_the_trial_merge(project):
    def log(tool, *rules):
        location = {"physicalLocation": {"artifactLocation": {"uri": "cart.py"}, "region": {"startLine": 1}}}
        results = [{"ruleId": r, "level": "error", "message": {"text": r}, "locations": [location]} for r in rules]
        return json.dumps({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": tool}}, "results": results}]})

    project.propose({"cart.py": function("total", 3)})
    project.clone.write({"a b.sarif": log("one", "old", "added"), "-c.sarif": log("two", "other")})
    project.clone.write({"base/a.sarif": log("one", "old"), "base/c.sarif": log("two")})

    project.clone.write({"lcov.info": "SF:cart.py\nDA:999,1\nend_of_record\n"})
    coverage = {"coverage": "lcov.info", "base_coverage": "lcov.info"}

    job = project.run(imports="a b.sarif\n-c.sarif\n", base_imports="base/a.sarif\nbase/c.sarif", **coverage)

    assert job.status == 1, job.log
    assert "2 new errors" in job.summary
    assert "trial merge" in job.commands("warning")[0]
    assert ("Its coverage is stale" in job.summary, "At the baseline: The coverage" in job.log) == (True, True)


def test_a_merge_queue_is_judged_against_the_entry_before_it_and_gets_no_comment(project, built):
    project.repo.git("switch", "--quiet", "--create", "gh-readonly-queue/main/pr-7")
    ahead = project.repo.commit("The entry ahead", {"tax.py": function("tax", 30)})
    project.trigger = project.repo.commit("This entry", TOO_COMPLEX)
    project.event = {"merge_group": {"head_sha": project.trigger, "base_sha": ahead, "base_ref": "refs/heads/main"}}
    project.check_out()

    job = project.run(**project.example(built, "github-pull-requests.yml")[0]["with"])

    assert job.status == 1, job.log
    assert "1 new error" in job.summary
    assert job.commands("error")[0].startswith("::error file=cart.py,")
    assert project.hub.comments == []


def test_the_evidence_example_verifies_the_report_with_the_installed_command_in_a_container(project, built, tmp_path):
    action, verify = project.example(built, "github-evidence.yml")
    project.propose(TOO_COMPLEX)
    # The action must keep the job's global git config, without which this remote's URL does not resolve.
    own_config = f'[url "{project.hub.url}/"]\ninsteadOf = hub:\n'
    (tmp_path / "gitconfig").write_text(own_config)
    project.clone.git("remote", "set-url", "origin", f"hub:{REPOSITORY}")
    # The product removes git's test variables from the environment, so a wrapper around git sets this one.
    git = tmp_path / "bin/git"
    git.parent.mkdir()
    git.write_text(f'#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec {shlex.quote(shutil.which("git"))} "$@"\n')
    git.chmod(0o755)
    path = f"{git.parent}{os.pathsep}{os.environ['PATH']}"
    container = {"PATH": path, "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig")}
    refused = subprocess.run(["git", "status"], cwd=project.clone.path, env=os.environ | container, capture_output=True)
    assert b"safe.directory" in refused.stderr
    project.runner.environment = container

    job = project.run(**action["with"])

    assert job.status == 0, job.log
    assert (tmp_path / "gitconfig").read_text() == own_config
    (tmp_path / "sitecustomize.py").write_text("import os, sys; print(os.getenv('LD_LIBRARY_PATH'), file=sys.stderr)")
    variables = container | {
        "PATH": os.pathsep.join([*job.path, path]),
        "REPORT": job.outputs["report"],
        "PYTHONPATH": str(tmp_path),
    }

    done = subprocess.run(
        verify["run"], shell=True, cwd=project.clone.path, env=os.environ | variables, capture_output=True, text=True
    )

    assert (done.returncode, done.stdout.split(":")[0]) == (0, "matched"), done
    assert done.stderr.startswith(str(project.runner.temp / "tool cache/lib"))
    assert [file.name for file in Path(*job.path).iterdir()] == ["coresample"]


def test_the_pages_example_writes_a_site_with_a_trend(project, built):
    action, upload = project.example(built, "github-pages.yml")
    project.repo.commit("Much later", {"cart.py": function("total", 3)}, date="2020-09-01T12:00:00Z")
    project.push()

    job = project.run(**action["with"] | {"source": "none", "authors": "hidden"})

    assert job.status == 0, job.log
    site = coresample.open(project.clone.path / upload["with"]["path"])
    assert len(site.query("snapshot.list")["data"]["snapshots"]) > 1
    assert "Ann" not in json.dumps(site.query("ownership.get", id="cart.py")["data"])
