"""Runs the steps of action.yml as GitHub's runner would, with fakes for GitHub's own actions.

It knows only the syntax that action.yml uses, and fails on any other.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

TOKEN = "the-jobs-token"
REPOSITORY = "shop/shop"
_STEP_KEYS = {"id", "name", "if", "uses", "with", "run", "shell", "env", "continue-on-error"}


@dataclass
class Job:
    status: int = 0
    log: str = ""
    summary: str = ""
    steps: dict = field(default_factory=dict)
    outputs: dict = field(default_factory=dict)
    artifacts: dict = field(default_factory=dict)
    path: list = field(default_factory=list)

    def commands(self, name=None):
        """Return the workflow commands in the log. The older syntax, `##[...]`, counts anywhere in a line."""
        obeyed, resume = [], None
        for line in self.log.splitlines():
            if resume:
                resume = None if line == resume else resume
            elif line.startswith("::stop-commands::"):
                resume = f"::{line.removeprefix('::stop-commands::')}::"
            elif line.lstrip().startswith("::") or "##[" in line:
                obeyed.append(line)
        return [line for line in obeyed if name is None or line.startswith(f"::{name}")]


class Runner:
    def __init__(self, action, temp, cache, server=""):
        self.action, self.temp, self.cache, self.server = action, temp, cache, server
        self.has_room_for_artifacts = True
        self.environment = {}
        self._definition = yaml.safe_load((action / "action.yml").read_bytes())
        for folder in (temp, cache):
            folder.mkdir(parents=True, exist_ok=True)

    def run(self, workspace, event, commit, inputs=None, *, until=None):
        self._job = job = Job()
        self._context = {"github": {"token": TOKEN}, "steps": job.steps}
        declared = {name: self._filled(about["default"]) for name, about in self._definition["inputs"].items()}
        assert set(inputs or ()) <= set(declared)
        self._context["inputs"] = declared | {name: _text(value) for name, value in (inputs or {}).items()}
        (self.temp / "event.json").write_text(json.dumps(event))
        self._workspace = workspace
        self._variables = {
            "GITHUB_ACTION_PATH": self.action,
            "GITHUB_API_URL": f"{self.server}/api",
            "GITHUB_EVENT_PATH": self.temp / "event.json",
            "GITHUB_HEAD_REF": event.get("pull_request", {}).get("head", {}).get("ref", ""),
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_RUN_ID": "77",
            "GITHUB_SERVER_URL": self.server,
            "GITHUB_SHA": commit,
            "GITHUB_WORKSPACE": workspace,
            "PYTHONDONTWRITEBYTECODE": "",  # The action installs no byte code, so each run would compile anew.
            "RUNNER_TEMP": self.temp,
        }
        for step in self._definition["runs"]["steps"]:
            if until and step.get("id") == until:
                break
            self._take(step)
        job.outputs = {name: self._filled(about["value"]) for name, about in self._definition["outputs"].items()}
        return job

    def _take(self, step):
        assert set(step) <= _STEP_KEYS
        job, outcome, outputs = self._job, "skipped", {}
        if job.status == 0 and ("if" not in step or self._holds(step["if"])):
            status, outputs = self._shell(step) if "run" in step else self._stand_in(step)
            outcome = "failure" if status else "success"
            job.status = 0 if step.get("continue-on-error") else status
        job.steps[step.get("id")] = {"outcome": outcome, "outputs": outputs}

    def _shell(self, step):
        assert step["shell"] == "bash"
        folder = Path(tempfile.mkdtemp(dir=self.temp))
        files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.touch()
        (folder / "step.sh").write_text(self._filled(step["run"]))
        own = {name: self._filled(value) for name, value in step.get("env", {}).items()}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", folder / "step.sh"],
            cwd=self._workspace,
            env=os.environ | self.environment | self._variables | files | own,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        outputs, path, summary = (file.read_text(encoding="utf-8") for file in files.values())
        self._job.log += done.stdout
        self._job.summary += summary
        self._job.path += path.splitlines()
        return done.returncode, {name: text for name, _, text in re.findall(r"(?s)(\S+)<<(\S+)\n(.*?)\n\2\n", outputs)}

    def _stand_in(self, step):
        stand_ins = {
            "actions/setup-python": self._set_up_python,
            "actions/cache/restore": self._restore,
            "actions/cache/save": self._save,
            "actions/upload-artifact": self._upload,
        }
        return stand_ins[step["uses"].partition("@")[0]]({key: self._filled(v) for key, v in step["with"].items()})

    def _set_up_python(self, given):
        """Provide a Python that, as in a container job, starts only if LD_LIBRARY_PATH has its libpython."""
        assert given["update-environment"] == "false"
        python, libraries = self.temp / "tool cache/bin/python", self.temp / "tool cache/lib"
        python.parent.mkdir(parents=True, exist_ok=True)
        python.write_text(
            f'#!/bin/sh\ncase ":$LD_LIBRARY_PATH:" in *:{shlex.quote(str(libraries))}:*)\n'
            f'exec {shlex.quote(sys.executable)} "$@";; esac\necho "libpython is not found"; exit 127\n'
        )
        python.chmod(0o755)
        return 0, {"python-path": str(python)}

    def _restore(self, given):
        exact = self.cache / given["key"]
        similar = self.cache.glob(f"{given.get('restore-keys', given['key'])}*")
        found = exact if exact.exists() else max(similar, key=lambda entry: entry.stat().st_mtime, default=None)
        if found is None:
            return 0, {}
        shutil.copytree(found, given["path"], dirs_exist_ok=True)
        return 0, {"cache-hit": _text(found == exact)}

    def _save(self, given):
        shutil.copytree(given["path"], self.cache / given["key"])
        return 0, {}

    def _upload(self, given):
        file = Path(given["path"])
        assert (given["archive"], given["name"]) == ("false", file.name)
        if not self.has_room_for_artifacts:
            return 1, {}
        self._job.artifacts[file.name] = file.read_bytes()
        return 0, {"artifact-url": f"{self.server}/{REPOSITORY}/actions/runs/77/artifacts/5"}

    def _holds(self, condition):
        parts = (re.fullmatch(r"(\S+) ([=!])= '(\w*)'", part).groups() for part in condition.split(" && "))
        return all((self._value(name) == text) == (sign == "=") for name, sign, text in parts)

    def _filled(self, value):
        return re.sub(r"\$\{\{ (.*?) }}", lambda found: self._value(found[1]), _text(value))

    def _value(self, expression):
        if expression == "toJSON(inputs)":
            return json.dumps(self._context["inputs"], indent=2)
        *path, last = expression.split(".")
        if path[0] == "steps" and path[1] not in self._job.steps:
            assert path[1] in [step.get("id") for step in self._definition["runs"]["steps"]]
            return ""
        holder = self._context
        for name in path:
            holder = holder[name]
        return holder.get(last, "") if path[-1] == "outputs" else holder[last]


def _text(value):
    return json.dumps(value) if isinstance(value, bool) else str(value)
