"""The versions that an analysis depends on."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from exporter.languages import LANGUAGES
from query_core import names
from query_core.comparison import sketches

INDEX_VERSION = "1"
"""Raised when the same files would give other figures. Snapshots of two index versions are not compared."""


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
    """Part of each cache key. It covers the extractors' own source, so no edit to them can meet stale facts."""
    here = Path(__file__).parent
    extractors = (
        file
        for part in ("languages", "markdown", "calls")
        for file in (here.parent / part).rglob("*.*")
        if file.suffix != ".pyc"
    )
    digest = sha256(repr(versions()).encode())
    for file in [
        *sorted(extractors),
        here / "file_facts.py",
        here / "calls_job.py",
        here / "symbol_edits.py",
        here.parent / "files" / "content.py",
        Path(sketches.__file__),
        Path(names.__file__),
    ]:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
