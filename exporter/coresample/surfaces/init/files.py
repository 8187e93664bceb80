"""Writes the config and the workflows from their templates, without ever overwriting a file."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from coresample.inputs.config.settings import load_config
from coresample.inputs.git.repository import Repository
from coresample.inputs.workspace import Workspace
from coresample.support.errors import bad_input
from coresample.support.progress import Progress
from coresample.surfaces.init.config_text import config_text
from coresample.surfaces.init.proposal import Proposals
from coresample.surfaces.init.survey import survey
from query_core.errors import QueryError
from query_core.support.formatting import counted

_CONFIG = "coresample.toml"
_GITLAB_PIPELINE = ".gitlab-ci.yml"
_ACTION = re.compile(r"[\w.-]+(/[\w.-]+)+@[\w./+-]+|\./[\w./-]*", re.ASCII)
# Each template is a complete example, in which these values are replaced by the user's.
_EXAMPLE_ACTION = "YOUR_ORG/coresample@v1"
_EXAMPLE_PACKAGE = '"git+https://example.com/YOUR_ORG/coresample.git@v1"'
_EXAMPLE_BRANCH = '["main"]'
_EXAMPLE_VALUES = re.compile("|".join(map(re.escape, [_EXAMPLE_ACTION, _EXAMPLE_PACKAGE, _EXAMPLE_BRANCH])))


class Workflow(NamedTuple):
    template: str
    path: str
    next_step: str = ""


WORKFLOWS = {
    "github": Workflow("github-pull-requests.yml", ".github/workflows/coresample.yml"),
    "pages": Workflow(
        "github-pages.yml",
        ".github/workflows/coresample-pages.yml",
        'Set Settings > Pages > Source to "GitHub Actions". The site is public by default.',
    ),
    "evidence": Workflow("github-evidence.yml", ".github/workflows/coresample-evidence.yml"),
    "gitlab": Workflow("gitlab.yml", ".gitlab/coresample.yml"),
}


def write_files(
    path: Path, names: Sequence[str], action: str | None, package: str | None, progress: Progress
) -> Iterator[str]:
    """Write the files, and yield a message about each. Bad input is refused before anything is written."""
    workspace = Workspace.at(path)
    if workspace.root is None:
        raise bad_input("A bare repository has no working tree for these files.")
    values = _values(names, action, package) | {_EXAMPLE_BRANCH: _branch_filter(workspace.repository)}
    if existing := _existing_config(workspace.root):
        yield f"Kept the config in {existing}."
    else:
        yield _create_config(workspace.root, progress)
    for name in dict.fromkeys(names):
        workflow = WORKFLOWS[name]
        text = _EXAMPLE_VALUES.sub(lambda found: values[found[0]], _template(workflow.template))
        yield _create(workspace.root, workflow.path, text, workflow.next_step)
    if "gitlab" in names:
        yield _set_up_gitlab_pipeline(workspace.root)


def _create_config(root: Path, progress: Progress) -> str:
    try:
        proposals = survey(root, progress)
    except QueryError as error:
        progress.warn(f"The config proposes nothing, as the code could not be analysed. {error.message}")
        proposals = Proposals([], [], [])
    guesses = sum(each.is_guess for each in (*proposals.vendored, *proposals.entry_points))
    guesses += sum(each.is_guess for each in proposals.layers)
    counts = {
        "vendored folder": sum(not each.is_guess for each in proposals.vendored),
        "layer rule": sum(not each.is_guess for each in proposals.layers),
    }
    in_force = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    sentences = [f"It has {in_force}."] if in_force else []
    if guesses:
        sentences.append(f"Review the {counted(guesses, 'guess', 'guesses')} that it has as comments.")
    return _create(root, _CONFIG, config_text(_template(_CONFIG), proposals), " ".join(sentences))


def _set_up_gitlab_pipeline(root: Path) -> str:
    """Create `.gitlab-ci.yml` if there is none, because the job only joins pipelines that other jobs start."""
    include = f"`include: [{{local: {WORKFLOWS['gitlab'].path}}}]`"
    if os.path.lexists(root / _GITLAB_PIPELINE):
        return f"Kept {_GITLAB_PIPELINE}. Add {include} to it. The job runs in each pipeline that has one of your own."
    elsewhere = f"If your pipeline is defined elsewhere, delete this file and add {include} there."
    return _create(root, _GITLAB_PIPELINE, _template("gitlab-ci.yml"), elsewhere)


def _values(names: Sequence[str], action: str | None, package: str | None) -> dict[str, str]:
    if unknown := [name for name in names if name not in WORKFLOWS]:
        raise bad_input(f"--workflow takes {', '.join(WORKFLOWS)}; not {unknown[0]!r}.")
    if not names and (action or package):
        raise bad_input(f"Name a workflow to write, with --workflow: {', '.join(WORKFLOWS)}.")
    values = {}
    if set(names) - {"gitlab"}:
        if not _ACTION.fullmatch(action or ""):
            raise bad_input("A GitHub workflow needs --action: where your copy of coresample is, as OWNER/REPO@REF.")
        values[_EXAMPLE_ACTION] = str(action)
    if "gitlab" in names:
        # A bare name would install whichever package has that name on the index.
        if not package or "/" not in package or package.startswith("-") or not package.isprintable():
            raise bad_input(
                "The GitLab job needs --package: the address or path from which pip installs your copy of coresample, "
                "such as git+https://HOST/GROUP/coresample.git@REF."
            )
        values[_EXAMPLE_PACKAGE] = json.dumps(package, ensure_ascii=False)
    return values


def _branch_filter(repository: Repository | None) -> str:
    """Return a workflow's filter for the default branch, escaping `+` and `!`, which are special there."""
    branch = _default_branch(repository) if repository else "main"
    return json.dumps([re.sub(r"[+!]", r"\\\g<0>", branch)], ensure_ascii=False)


def _default_branch(repository: Repository) -> str:
    if remote := repository.git.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return remote.removeprefix("refs/remotes/origin/")
    usual = (name for name in ("main", "master") if repository.commit_of(f"refs/heads/{name}"))
    return next(usual, None) or repository.git.ask("branch", "--show-current") or "main"


def _existing_config(root: Path) -> str | None:
    """Return the name of the file that already holds a config. A new coresample.toml would override pyproject.toml."""
    found = {file.name.lower(): file for file in root.iterdir()}
    if _CONFIG in found:
        return found[_CONFIG].name
    return "pyproject.toml" if any(load_config(Workspace(root, None), None).consulted.values()) else None


def _template(name: str) -> str:
    return (files("coresample.surfaces.init") / "templates" / name).read_text(encoding="utf-8")


def _create(root: Path, path: str, text: str, next_step: str = "") -> str:
    file = root / path
    if os.path.lexists(file):
        return f"Kept {path}, which is there already."
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as created:
        created.write(text.encode(errors="replace"))
    return f"Wrote {path}. {next_step}".strip()
