"""Finds the project's name and its page on a forge. The folder's name is not used, so every clone gives one report."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec

from coresample.support.toml import parse_toml
from query_core.dataset.manifest import Project

_FORGES: tuple[Literal["github", "gitlab", "bitbucket"], ...] = ("github", "gitlab", "bitbucket")
_SCP_STYLE = re.compile(r"^(?:[^@/]+@)?([^:/\\]{2,}):(?!//)/?")
_NAMES: tuple[tuple[str, Callable[[str], Any], tuple[str, ...]], ...] = (
    ("pyproject.toml", parse_toml, ("project", "name")),
    ("Cargo.toml", parse_toml, ("package", "name")),
    ("go.mod", lambda text: re.findall(r"(?m)^module\s+(\S+)", text)[0], ()),
    ("composer.json", msgspec.json.decode, ("name",)),
    ("alire.toml", parse_toml, ("name",)),
    ("package.json", msgspec.json.decode, ("name",)),
)


def identify(name: str | None, remote: str | None, read_text: Callable[[str], str | None]) -> Project:
    hosted = _hosted_at(remote) if remote else None
    if hosted is None:
        return Project(name or _name_in_manifest(read_text) or "repository")
    host, path = hosted
    forge = next((forge for forge in _FORGES if forge in host), None)
    return Project(name or "/".join(path.split("/")[-2:]), f"https://{host}/{path}" if forge else None, forge)


def _hosted_at(remote: str) -> tuple[str, str] | None:
    """Return a remote's host and path without its credentials, or None for a remote on disk."""
    try:
        parts = urlsplit(_SCP_STYLE.sub(r"ssh://\1/", remote))
        port = f":{parts.port}" if parts.port and parts.scheme == "https" else ""
    except ValueError:
        return None
    path = parts.path.strip("/").removesuffix(".git")
    if parts.scheme == "file" or not parts.hostname or not re.fullmatch(r"[\w.~%/-]+", path):
        return None
    return parts.hostname + port, path


def _name_in_manifest(read_text: Callable[[str], str | None]) -> str | None:
    for manifest, parse, keys in _NAMES:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return msgspec.convert(reduce(getitem, keys, parse(read_text(manifest) or "")), str)
    return None
