"""Reads from a lock file what manifests do not say: which packages others need as peers, and their commands."""

import json
import re
from posixpath import join
from typing import NamedTuple

from coresample.extract.languages.resolution import folders_above
from coresample.resolve.unused.javascript.sources import MANIFEST, Sources

_INDENTED_PEERS = re.compile(r"^( +)peerDependencies(?:Meta)?:\n((?:\1 +.*\n)*+)", re.MULTILINE)
_INDENTED_KEY = re.compile(r"""^ +["']?([@\w./-]+)["']?:""", re.MULTILINE)
_INLINE_PEERS = re.compile(r'"peerDependencies": \{([^}]*)\}')
_PNPM_WITH_COMMAND = re.compile(r"^  '?/?(@?[\w./-]+?)[@/]\d.*:\n(?:    .*\n){0,6}?    hasBin: true", re.MULTILINE)
_YARN_COMMANDS = re.compile(r'^"(@?[\w./-]+)@.*:\n(?:  .*\n){0,200}?  bin:\n((?:    .*\n)*+)', re.MULTILINE)


class Locked(NamedTuple):
    peers: frozenset[str] | None = None
    """The packages that some installed package wants beside it. It is None if no lock file says."""
    commands: dict[str, list[str]] = {}
    """The commands of each package that has some. The list is empty if the lock file does not name them."""


def lock_file_of(sources: Sources, package: str) -> str | None:
    names = ("pnpm-lock.yaml", "package-lock.json", "npm-shrinkwrap.json", "bun.lock", "yarn.lock")
    paths = (join(folder, name) for folder in folders_above(join(package, MANIFEST)) for name in names)
    return next((path for path in paths if path in sources.files), None)


def read_lock_file(path: str, text: str) -> Locked:
    text = text.replace("\r\n", "\n")
    if path.endswith(".json"):
        return _read_npm(text)
    if path.endswith("bun.lock"):
        return Locked(frozenset(re.findall(r'"([@\w./-]+)":', "".join(_INLINE_PEERS.findall(text)))) or None)
    peers = frozenset(name for _, block in _INDENTED_PEERS.findall(text) for name in _INDENTED_KEY.findall(block))
    if path.endswith(".yaml"):
        return Locked(peers or None, {name: [] for name in _PNPM_WITH_COMMAND.findall(text)})
    found = _YARN_COMMANDS.findall(text) if peers else []
    return Locked(peers or None, {name: _INDENTED_KEY.findall(block) for name, block in found})


def _read_npm(text: str) -> Locked:
    try:
        packages = json.loads(text)["packages"]
        installed = {place.rpartition("node_modules/")[2]: each for place, each in packages.items() if place}
        peers = frozenset(
            name
            for each in packages.values()
            for name in (*each.get("peerDependencies", ()), *each.get("peerDependenciesMeta", ()))
        )
        return Locked(peers, {name: list(map(str, each["bin"])) for name, each in installed.items() if "bin" in each})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Locked()
