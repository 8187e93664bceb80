import os
import re
import shutil
import subprocess

import yaml

from tests.action.tools import CHECKOUT, tool
from tests.support.cli import invoke

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_bytes())


def actionlint(repo):
    program = tool("bin/actionlint")
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"  # It runs shellcheck, if that is there.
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


def test_the_actions_steps_pass_actionlint(repo):
    """It reads no composite action's steps, so they go into a workflow."""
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


def test_the_manual_lists_every_input_and_output():
    manual = (CHECKOUT / "docs/pull-requests.md").read_text()

    for heading in ("Inputs", "Outputs"):
        section = manual.partition(f"### {heading}\n")[2].partition("\n#")[0]
        first_cells = " ".join(re.findall(r"(?m)^\|([^|]*)", section))
        assert set(re.findall("`(.*?)`", first_cells)) == set(ACTION[heading.lower()])
