"""The versions that an analysis depends on."""

import os
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from exporter.languages import LANGUAGES

INDEX_VERSION = "1"
"""Raised when the same files would give other figures. Snapshots of two index versions are not compared."""

_MAKERS = (
    *(f"exporter/{part}" for part in ("analysis", "calls", "files", "git", "history", "languages", "markdown")),
    *(f"query_core/{part}" for part in ("comparison", "dataset")),
)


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
    digest = sha256(repr(versions()).encode())
    for part in _MAKERS:
        for folder, folders, names in os.walk(home / part):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                digest.update(Path(folder, name).read_bytes())
    digest.update((home / "query_core/names.py").read_bytes())
    return digest.hexdigest()[:12]
