"""Lists the versions that an analysis depends on."""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import query_core
from coresample.extract.languages import LANGUAGES

INDEX_VERSION = "1"
"""Raise this when the same files would give other figures. Snapshots of different index versions are not compared."""

# These folders hold byte code and the report's built assets, on which no cached result depends.
_NOT_SOURCE = {"__pycache__", "assets"}
# These packages parse configs and front matter, so their versions affect cached results.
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
def source_fingerprint() -> str:
    """Hash all our source files.

    The hash is part of each cache key, so an edit of our code never gets a stale result.
    """
    digest = sha256(repr([versions(), *map(version, _READING_PACKAGES), sys.version_info[:2]]).encode())
    for package in (Path(__file__).parents[1], Path(query_core.__file__).parent):
        for folder, folders, names in os.walk(package):
            folders[:] = sorted(set(folders) - _NOT_SOURCE)
            for name in sorted(names):
                digest.update(name.encode() + Path(folder, name).read_bytes())
    return digest.hexdigest()[:12]
