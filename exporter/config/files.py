"""Finds and parses `coresample.toml`, `[tool.coresample]` in `pyproject.toml`, and a rules file."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from exporter.errors import bad_input, not_found
from exporter.files.bounded import too_large
from exporter.files.content import LARGEST_FILE, ContentReader, Location
from exporter.git.objects import list_tree
from exporter.toml import parse_toml
from exporter.workspace import Workspace
from query_core.contract.validation import respelled

CONFIG_NAMES = _OWN_FILE, _PYPROJECT = "coresample.toml", "pyproject.toml"


def config_table(workspace: Workspace, commit: str | None) -> tuple[str, Any]:
    """The name of the file that holds our settings, and those as they are written."""
    for name in CONFIG_NAMES:
        data = _read(workspace, commit, name)
        # Whatever else is wrong with a project's pyproject.toml is not ours to refuse.
        if data is not None and (name == _OWN_FILE or b"coresample" in data.lower()):
            return name, _own_table(name, _parsed(name, data, parse_toml))
    return _OWN_FILE, {}


def rules_table(rules_file: Path) -> dict[str, Any]:
    if not rules_file.exists():
        raise not_found(f"There is no rules file {rules_file}.")
    document = _parsed(rules_file.name, _start_of(rules_file), _parse_json)
    if not isinstance(document, dict) or [key.lower() for key in document if not key.startswith("$")] != ["rules"]:
        raise bad_input(f'{rules_file.name} must hold one object, {{"rules": [...]}}.')
    return document


def config_texts(workspace: Workspace, rules_file: Path | None) -> dict[Path, bytes | None]:
    """Whatever on disk the config is read from, to tell whether it changed."""
    try:
        files = _files_in(workspace.root) if workspace.root else []
    except OSError:
        files = []
    return {file: _start_if_readable(file) for file in [*files, *filter(None, [rules_file])]}


def _files_in(root: Path) -> list[Path]:
    # Not `iterdir`: a server does this for each request, and a path for every name would cost more than the rest.
    return [root / name for name in os.listdir(root) if name.lower() in CONFIG_NAMES]  # noqa: PTH208


def _read(workspace: Workspace, commit: str | None, name: str) -> bytes | None:
    """Only the start of a file that is too large."""
    if workspace.root:
        file = max((file for file in _files_in(workspace.root) if file.name.lower() == name), default=None)
        return _start_of(file) if file and file.is_file() and not file.is_symlink() else None
    blob = list_tree(workspace.repository, commit, name).blobs.get(name) if workspace.repository and commit else None
    with ContentReader(workspace) as reader:
        return reader.read(Location(blob)).data if blob else None


def _start_of(file: Path) -> bytes:
    """All of it, or else enough to tell that it is too large."""
    with file.open("rb") as stream:
        return stream.read(LARGEST_FILE + 1)


def _start_if_readable(file: Path) -> bytes | None:
    try:
        return _start_of(file) if file.is_file() else None
    except OSError:
        return None


def _parsed(origin: str, data: bytes, parse: Callable[[str], Any]) -> Any:
    if len(data) > LARGEST_FILE:
        raise too_large(origin, LARGEST_FILE, "Shorten it.")
    try:
        return parse(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise bad_input(f"{origin} is not UTF-8. Save it as UTF-8.") from error
    except RecursionError as error:
        raise bad_input(f"{origin} cannot be read: it is nested too deeply.") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise bad_input(f"{origin} cannot be read: {error}.") from error


def _parse_json(text: str) -> Any:
    """`json` names the line of a slip, where msgspec names a byte. msgspec refuses NaN and halves of a character."""
    json.loads(text)
    return msgspec.json.decode(text)


def _own_table(origin: str, document: dict[str, Any]) -> Any:
    """A `[tool.coresample]` table that was pasted into our own file counts there too."""
    tools = respelled(document, ["tool"]).get("tool")
    table = respelled(tools, ["coresample"]).get("coresample") if isinstance(tools, dict) else None
    if origin == _PYPROJECT:
        return {} if table is None else table
    return table if table is not None and len(document) == 1 else document
