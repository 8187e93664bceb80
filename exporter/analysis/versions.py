"""The versions that an analysis depends on."""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from exporter.languages import LANGUAGES

INDEX_VERSION = "1"
"""Raised when the same files would give other figures. Snapshots of two index versions are not compared."""

_MAKING_FOLDERS = (
    *(
        f"exporter/{part}"
        for part in ("analysis", "calls", "files", "git", "history", "languages", "linking", "markdown")
    ),
    *(f"query_core/{part}" for part in ("comparison", "dataset")),
)
_MAKING_FILES = (
    *(f"exporter/{name}.py" for name in ("packed", "paths", "toml")),
    *(f"query_core/{name}.py" for name in ("ids", "names", "prose")),
)
# These read configs and front matter.
_READING_PACKAGES = ("json5", "pyyaml")


@cache
def versions() -> dict[str, str]:
    packages = sorted(
        {
            "coresample",
            "markdown-it-py",
            "networkx",
            "tree-sitter",
            *(language.grammar_package for language in LANGUAGES),
        }
    )
    return {"index": INDEX_VERSION, **{package: version(package) for package in packages}}


@cache
def extractor_fingerprint() -> str:
    """Part of each cache key. It covers the source of all that makes a result, so no edit meets a stale one."""
    home = Path(__file__).parents[2]
    digest = sha256(repr([versions(), *map(version, _READING_PACKAGES), sys.version_info[:2]]).encode())
    for part in _MAKING_FOLDERS:
        for folder, folders, names in os.walk(home / part):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                digest.update(Path(folder, name).read_bytes())
    for name in _MAKING_FILES:
        digest.update((home / name).read_bytes())
    return digest.hexdigest()[:12]
