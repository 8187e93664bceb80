import os
import re
import shutil
import subprocess

import yaml

from tests.action.tools import tool
from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import invoke

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_bytes())


def actionlint(repo):
    program = tool("bin/actionlint")
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"  # actionlint runs shellcheck if it is on PATH.
    done = subprocess.run([program], cwd=repo.path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_the_workflows_pass_actionlint_which_holds_them_to_the_actions_inputs(repo):
    shutil.copy(CHECKOUT / "action.yml", repo.path)
    invoke("init", repo.path, "--action=./", "--workflow=github", "--workflow=pages", "--workflow=evidence")
    assert len(list(repo.path.glob(".github/workflows/*"))) == 3

    assert actionlint(repo) == (0, "")

    workflow = repo.path / ".github/workflows/coresample.yml"
    workflow.write_text(workflow.read_text().replace("comment: true", "remark: true"))
    assert 'input "remark" is not defined' in actionlint(repo)[1]


def test_our_own_workflow_passes_actionlint(repo):
    shutil.copytree(CHECKOUT / ".github", repo.path / ".github")

    assert actionlint(repo) == (0, "")


def test_the_actions_steps_pass_actionlint(repo):
    """actionlint does not read the steps of a composite action, so this test copies them into a workflow."""
    outputs = {name: about["value"] for name, about in ACTION["outputs"].items()}
    workflow = {
        "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}},
        "jobs": {"action": {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": ACTION["runs"]["steps"]}},
    }
    repo.write({".github/workflows/action.yml": yaml.safe_dump(workflow)})

    assert actionlint(repo) == (0, "")


def test_no_expression_is_spliced_into_a_script():
    workflows = [yaml.safe_load(file.read_bytes()) for file in CHECKOUT.glob("examples/github-*.yml")]
    jobs = [ACTION["runs"], *(job for workflow in workflows for job in workflow["jobs"].values())]
    scripts = [step["run"] for job in jobs for step in job["steps"] if "run" in step]

    assert scripts
    assert [script for script in scripts if "${{" in script] == []


def test_every_action_of_others_is_pinned_to_one_commit_with_its_version():
    files = [CHECKOUT / "action.yml", *CHECKOUT.glob("examples/github-*.yml"), *CHECKOUT.glob(".github/workflows/*")]
    used = {line for file in files for line in re.findall(r"uses: (?!YOUR_ORG)(.*)", file.read_text())}
    pins = [re.fullmatch(r"(actions/[\w-]+)(?:/\w+)?@([0-9a-f]{40}) # v\d+\.\d+\.\d+", line) for line in used]

    assert pins and all(pins), used
    assert len({pin.groups() for pin in pins}) == len({pin[1] for pin in pins})


def test_every_workflow_that_checks_pull_requests_also_runs_in_a_merge_queue():
    # YAML 1.1 reads `on` as true.
    triggers = [yaml.safe_load(file.read_bytes())[True] for file in CHECKOUT.glob("examples/github-*.yml")]

    assert ["merge_group" in events for events in triggers if "pull_request" in events] == [True, True]


def test_the_manual_lists_every_input_and_output():
    manual = (CHECKOUT / "docs/ci.md").read_text()

    for heading in ("Inputs", "Outputs"):
        section = manual.partition(f"### {heading}\n")[2].partition("\n#")[0]
        first_cells = " ".join(re.findall(r"(?m)^\|([^|]*)", section))
        assert set(re.findall("`(.*?)`", first_cells)) == set(ACTION[heading.lower()])
