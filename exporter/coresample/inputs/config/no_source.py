"""Reads the `no_source` patterns of a working tree or a commit. They hold even when another config is in force."""

import re
from collections.abc import Callable

from coresample.inputs.config.files import settings_in
from coresample.inputs.config.locating import config_files
from coresample.inputs.config.settings import path_patterns
from coresample.inputs.workspace import Workspace
from coresample.support.decoding import decode
from query_core.contract.validation import normalize_keys
from query_core.errors import QueryError

_KEY = "no_source"
_MENTION = re.compile(r"no[-_ ]?source", re.IGNORECASE)


def no_source_of(workspace: Workspace, commit: str | None, warn: Callable[[str], None]) -> list[list[str]]:
    """Return one list of patterns for each config of the working tree, or of the commit if there is no working tree.

    A config that mentions `no_source` and cannot be read covers every file.
    """
    found = []
    for name, data in config_files(workspace, commit).items():
        if not _MENTION.search(decode(data)):
            continue
        try:
            table = settings_in(name, data)
            written = normalize_keys(table, [_KEY]).get(_KEY, []) if isinstance(table, dict) else []
            found.append([str(pattern.pattern) for pattern in path_patterns(name, _KEY, written).patterns])
        except QueryError as error:
            where = "the working tree" if workspace.root else f"commit {(commit or '')[:12]}"
            warn(f"All source is withheld, because the no_source of {where} is unknown. {error.message}")
            found.append(["*"])
    return list(filter(None, found))


def no_source_if_present(workspace: Workspace, commit: str | None) -> list[list[str]]:
    """Do the same for an old commit, and return nothing if the clone lacks its config."""
    try:
        return no_source_of(Workspace(None, workspace.repository), commit, lambda _: None)
    except QueryError:
        return []
