"""Reads the action's inputs and its event, and names the folders that it uses."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

PRODUCT_ROOT = Path(__file__).resolve().parents[1]
_HOME = Path(os.environ["RUNNER_TEMP"], "coresample")
WHEELS, STORE, INSTALLED, RESULTS = (_HOME / name for name in ("wheels", "store", "installed", "results"))
GIT_CONFIG = _HOME / "gitconfig"
COULD_NOT_JUDGE = 69

_SWITCHES = ("require-complete", "comment", "upload")
_CHOICES = {
    "fail-on": ("regressed", "new", "worsened", "any", "none", ""),
    "rules-from": ("head", "base"),
    "source": ("windows", "full", "none"),
    "authors": ("names", "hidden"),
} | dict.fromkeys(_SWITCHES, ("true", "false"))
_FORMS = {
    "name": (r"[A-Za-z0-9][\w.-]{0,79}", "up to 80 letters, digits, dots, dashes and underscores"),
    "trend": (r"\d+", "a whole number"),
    "retention-days": (r"\d*", "a whole number"),
}


class BadInputError(Exception):
    pass


def read_inputs() -> dict[str, str]:
    inputs = {name.lower(): str(value).strip() for name, value in json.loads(os.environ["INPUTS"]).items()}
    for name, choices in _CHOICES.items():
        if inputs[name].lower() not in choices:
            raise BadInputError(f"`{name}` takes one of {', '.join(filter(None, choices))}; not {inputs[name]!r}.")
        inputs[name] = inputs[name].lower()
    for name, (form, meaning) in _FORMS.items():
        if not re.fullmatch(form, inputs[name], re.ASCII):
            raise BadInputError(f"`{name}` takes {meaning}; not {inputs[name]!r}.")
    return inputs


@dataclass(frozen=True)
class Event:
    """The commit ids and the pull request's number. Branch names and titles are untrusted, and never read."""

    head: str
    trigger: str
    """The commit that the workflow runs on: for a pull request, GitHub's trial merge."""
    base: str | None = None
    pull_request: int | None = None


def read_event() -> Event:
    event, trigger = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes()), os.environ["GITHUB_SHA"]
    if request := event.get("pull_request"):
        return Event(request["head"]["sha"], trigger, request["base"]["sha"], request["number"])
    if group := event.get("merge_group"):
        return Event(group["head_sha"], trigger, group["base_sha"])
    return Event(trigger, trigger)


def command_folder(product: str) -> Path:
    """Return the folder to put on PATH. It holds only `coresample`, so that it does not shadow the job's Python."""
    return INSTALLED / product / "command"
