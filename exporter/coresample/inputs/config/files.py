"""Parses `coresample.toml`, `[tool.coresample]` in `pyproject.toml`, and a rules file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from coresample.inputs.config.locating import OWN_FILE, PYPROJECT, config_files, start_of
from coresample.inputs.files.bounded import too_large
from coresample.inputs.files.content import LARGEST_FILE
from coresample.inputs.workspace import Workspace
from coresample.support.decoding import decode
from coresample.support.errors import bad_input, not_found
from coresample.support.toml import parse_toml
from query_core.contract.validation import normalize_keys


def config_table(workspace: Workspace, commit: str | None) -> tuple[str, Any]:
    """Return the name of the file that holds our settings, and the settings as they are written."""
    tables = {name: settings_in(name, data) for name, data in config_files(workspace, commit).items()}
    used = [name for name, table in tables.items() if _has_settings(table)]
    if len(used) > 1:
        raise bad_input(f"Both {used[0]} and {used[1]} have coresample settings. Move them all into one of the two.")
    name = used[0] if used else next((name for name in tables if tables[name]), None)
    return (name, tables[name]) if name else (OWN_FILE, {})


def settings_in(name: str, data: bytes) -> Any:
    """Return our settings in a config file. A pyproject.toml that does not mention us is not even parsed."""
    if name.lower() == PYPROJECT and "coresample" not in decode(data).lower():
        return {}
    return _own_table(name, _parsed(name, data, parse_toml))


def _has_settings(table: Any) -> bool:
    """Return whether a table sets anything. Keys that start with `$` are comments."""
    return not isinstance(table, dict) or any(not key.startswith("$") for key in table)


def rules_table(rules_file: Path) -> dict[str, Any]:
    if not rules_file.exists():
        raise not_found(f"There is no rules file {rules_file}.")
    document = _parsed(rules_file.name, start_of(rules_file), _parse_json)
    if not isinstance(document, dict) or [key.lower() for key in document if not key.startswith("$")] != ["rules"]:
        raise bad_input(f'{rules_file.name} must hold one object, {{"rules": [...]}}.')
    return document


def _parsed(origin: str, data: bytes, parse: Callable[[str], Any]) -> Any:
    if len(data) > LARGEST_FILE:
        raise too_large(origin, LARGEST_FILE, "Shorten it.")
    try:
        return parse(decode(data, errors="strict"))
    except UnicodeDecodeError as error:
        raise bad_input(f"{origin} is not UTF-8. Save it as UTF-8.") from error
    except RecursionError as error:
        raise bad_input(f"{origin} cannot be read: it is nested too deeply.") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise bad_input(f"{origin} cannot be read: {error}.") from error


def _parse_json(text: str) -> Any:
    """Parse with both libraries: `json` reports an error's line, and msgspec refuses NaN and lone surrogates."""
    json.loads(text)
    return msgspec.json.decode(text)


def _own_table(origin: str, document: dict[str, Any]) -> Any:
    """Return our table. A `[tool.coresample]` table that was pasted into coresample.toml counts too."""
    tools = normalize_keys(document, ["tool"]).get("tool")
    table = normalize_keys(tools, ["coresample"]).get("coresample") if isinstance(tools, dict) else None
    if origin.lower() == PYPROJECT:
        return {} if table is None else table
    return table if table is not None and len(document) == 1 else document
