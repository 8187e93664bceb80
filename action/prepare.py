"""Validates the inputs before any slow step, and computes the cache keys."""

import os
import shutil
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from job import PRODUCT_ROOT, STORE, WHEELS, BadInputError, read_event, read_inputs
from runner import annotate, set_outputs

_SOURCES = ("pyproject.toml", "build_tools", "exporter", "query_core", "web")
_BUILT = ("exporter/coresample/publish/report/assets", "web/src/generated", "web/node_modules")


def source_files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.name != "__pycache__" and path.relative_to(PRODUCT_ROOT).as_posix() not in _BUILT:
        for child in sorted(path.iterdir()):
            yield from source_files(child)


def product_digest() -> str:
    """Hash coresample's source files. A tag such as v1 can move, and the action's folder has no commit id to use."""
    digest = sha256()
    for name in _SOURCES:
        for file in source_files(PRODUCT_ROOT / name):
            digest.update(os.fsencode(file.relative_to(PRODUCT_ROOT)) + sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:20]


def main() -> None:
    try:
        read_inputs()
    except BadInputError as error:
        annotate("error", str(error))
        sys.exit(2)
    # An earlier use in this job may have been of another version.
    for folder in (WHEELS, STORE):
        shutil.rmtree(folder, ignore_errors=True)
    set_outputs(product=product_digest(), head=read_event().head, wheels=WHEELS, store=STORE)


if __name__ == "__main__":
    main()
