"""Tests which pipelines GitLab creates once the job is included, using a model of the rules in GitLab's source.

The model follows lib/gitlab/ci: a job without rules runs for branches and tags unless there are workflow rules
(config/entry/processable.rb), .pre and .post always exist (config/edge_stages_injector.rb), and a pipeline with jobs in
those two alone is not created (pipeline/chain/populate.rb).
"""

import re

import pytest
import yaml

from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import invoke

INCLUDED = yaml.safe_load((CHECKOUT / "examples/gitlab.yml").read_bytes())
EDGES = {".pre", ".post"}
PUSH = {"CI_PIPELINE_SOURCE": "push"}
EVENTS = {
    "request": {"CI_PIPELINE_SOURCE": "merge_request_event", "CI_OPEN_MERGE_REQUESTS": "shop!7"},
    "source branch": PUSH | {"CI_COMMIT_BRANCH": "topic", "CI_OPEN_MERGE_REQUESTS": "shop!7"},
    "main": PUSH | {"CI_COMMIT_BRANCH": "main"},
}
FOR_REQUESTS = {"if": '$CI_PIPELINE_SOURCE == "merge_request_event"'}
FOR_MAIN = {"if": '$CI_COMMIT_BRANCH == "main"'}
FOR_BRANCHES = {"if": "$CI_COMMIT_BRANCH"}


def holds(condition, variables):
    terms = (re.fullmatch(r'\$(\w+)(?: == "(.*)")?', term).groups() for term in condition.split(" && "))
    return all(variables.get(name) == value if value else name in variables for name, value in terms)


def allows(rules, variables):
    first = next((rule for rule in rules if "if" not in rule or holds(rule["if"], variables)), None)
    return first is not None and first.get("when") != "never"


def pipelines(config):
    """Return the names of the jobs in each pipeline that is created."""
    jobs = {name: job for name, job in config.items() if name not in ("include", "stages", "workflow")}
    stages = {name: job.get("stage", "test") for name, job in jobs.items()}
    assert set(stages.values()) <= EDGES.union(config.get("stages", ["build", "test", "deploy"]))
    workflow, created = config.get("workflow", {}).get("rules"), {}
    for event, variables in EVENTS.items():
        default = [{}] if workflow else [FOR_BRANCHES]
        names = {name for name, job in jobs.items() if allows(job.get("rules", default), variables)}
        if allows(workflow or [{}], variables) and {stages[name] for name in names} - EDGES:
            created[event] = names
    return created


def including(project):
    return project | {"coresample": INCLUDED["coresample"] | project.get("coresample", {})}


@pytest.mark.parametrize(
    ("project", "events"),
    [
        ({"tests": {}}, ["source branch", "main"]),
        ({"stages": ["verify"], "tests": {"stage": "verify"}}, ["source branch", "main"]),
        ({"tests": {"rules": [FOR_REQUESTS, FOR_MAIN]}}, ["request", "main"]),
        ({"tests": {"rules": [FOR_REQUESTS, FOR_BRANCHES]}}, ["request", "source branch", "main"]),
        ({"workflow": {"rules": [FOR_REQUESTS, FOR_MAIN]}, "tests": {}}, ["request", "main"]),
        ({"workflow": {"rules": [FOR_BRANCHES]}, "tests": {}}, ["source branch", "main"]),
        ({"workflow": {"rules": [{}]}, "tests": {"rules": [FOR_BRANCHES]}}, ["source branch", "main"]),
    ],
)
def test_the_job_joins_every_pipeline_of_the_project_and_makes_none_of_its_own(project, events):
    assert list(INCLUDED) == ["coresample"]
    assert pipelines(project) == {event: {"tests"} for event in events}
    assert pipelines(including(project)) == {event: {"tests", "coresample"} for event in events}


def test_a_project_without_a_pipeline_gets_one_in_which_later_tests_run_too(tmp_path):
    arguments = ["init", tmp_path, "--workflow=gitlab", "--package=./coresample"]
    assert "Wrote .gitlab-ci.yml" in invoke(*arguments).stdout
    project = yaml.safe_load((tmp_path / ".gitlab-ci.yml").read_bytes())

    assert [(tmp_path / file["local"]).is_file() for file in project["include"]] == [True]
    assert pipelines(including(project)) == {"request": {"coresample"}, "main": {"coresample"}}
    assert pipelines(including(project | {"tests": {}}))["request"] == {"coresample", "tests"}

    (tmp_path / ".gitlab-ci.yml").write_text("mine")
    assert "Add `include: [{local: .gitlab/coresample.yml}]`" in invoke(*arguments).stdout
    assert (tmp_path / ".gitlab-ci.yml").read_text() == "mine"
