"""Prepares the command and settings that start a server. No program comes from the project unless the user names it."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from coresample.enrich.language_servers.adapter import Adapter
from coresample.enrich.language_servers.degraded import Degraded
from coresample.support.programs import find_program, path_folders


class Launch(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    options: dict[str, Any]
    configuration: dict[str, Any]


def prepare(adapter: Adapter, root: Path, scratch: Path, chosen: Sequence[str] = ()) -> Launch:
    """Return how to start the server.

    `chosen` is the user's command, if any. If it is only a program, it gets the adapter's arguments.
    """
    folders = [folder for folder in path_folders() if not folder.resolve().is_relative_to(root)]
    command = _chosen(adapter, chosen) if chosen else _installed(adapter, root, folders)
    values = {"scratch": str(scratch), "python": sys.executable}
    if adapter.helper:
        helper = find_program(adapter.helper, [Path(command[0]).parent], None if chosen else root)
        helper = helper or find_program(adapter.helper, folders, root)
        if helper is None:
            raise _missing(adapter, [adapter.helper])
        values["helper"] = str(_script_behind(helper, adapter.helper))
    if copied := adapter.file_to_copy(root):
        shutil.copy(copied, scratch)
    environment = {**os.environ, "PATH": os.pathsep.join(map(str, folders))}
    added, options, configuration = _filled([adapter.environment, adapter.options, adapter.configuration], values)
    return Launch(_filled(command, values), environment | added, options, configuration)


def _chosen(adapter: Adapter, chosen: Sequence[str]) -> list[str]:
    named = Path(chosen[0])
    is_bare = named.name == chosen[0]
    if (program := find_program(named.name, path_folders() if is_bare else [named.parent.absolute()])) is None:
        raise Degraded("lsp-unavailable", f"{chosen[0]} is not a program that can be run.", "Correct --server.")
    return [str(program), *(chosen[1:] or adapter.commands[0][1:])]


def _installed(adapter: Adapter, root: Path, folders: list[Path]) -> list[str]:
    for name, *arguments in adapter.commands:
        if program := find_program(name, folders, root):
            return [str(program), *arguments]
    raise _missing(adapter, [command[0] for command in adapter.commands])


def _script_behind(program: Path, name: str) -> Path:
    """Find the script behind a program that npm installed.

    npm puts a link to the package's `bin` on PATH or, on Windows, a wrapper that sits beside `node_modules`.
    """
    packages = (program.resolve().parent.parent, *program.parent.glob("node_modules/*"))
    return next((script for folder in packages if (script := folder / "lib" / f"{name}.js").is_file()), program)


def _missing(adapter: Adapter, names: list[str]) -> Degraded:
    return Degraded(
        "lsp-unavailable",
        f"No {' or '.join(names)} is on PATH outside the project.",
        f"Install it (`{adapter.install}`), or name a server with --server.",
    )


def _filled(data: Any, values: dict[str, str]) -> Any:
    text = json.dumps(data)
    for name, value in values.items():
        text = text.replace(f"{{{name}}}", json.dumps(value)[1:-1])
    return json.loads(text)
