"""Recognises coresample's reports, sites and datasets by their first bytes, so that they are not analysed."""

import re
from pathlib import Path

from query_core.dataset.file import SIGNATURE as DATASET_SIGNATURE

REPORT_SIGNATURE = b"<!doctype html>\n<!-- coresample report -->"
REPORT_START = re.compile(REPORT_SIGNATURE.replace(b"\n", b"\r?\n"))  # A checkout may have changed the line ending.
CHUNK_SIGNATURE = b"/* coresample chunk */"
NO_JEKYLL_SIGNATURE = b"Written by coresample, so that GitHub Pages does not run Jekyll."

INDEX = "index.html"
# Jekyll and upload-pages-artifact drop names that start with `_`, `.` or `#`.
CHUNK_FOLDER = "coresample-chunks"
CHUNK_PATH = re.compile(rf"{CHUNK_FOLDER}/[0-9a-f]{{32}}\.js")

_SIGNATURES = (DATASET_SIGNATURE, CHUNK_SIGNATURE, NO_JEKYLL_SIGNATURE)
_START = re.compile(b"|".join([REPORT_START.pattern, *map(re.escape, _SIGNATURES)]))

SNIFFED_BYTES = 64
MAP_FOLDER = ".codemap"


def is_own_output(start: bytes) -> bool:
    return _START.match(start) is not None


def is_own_file(file: Path) -> bool:
    """Return whether coresample wrote this file. Return False if it cannot be read."""
    try:
        if not file.is_file():
            return False
        with file.open("rb") as stream:
            return is_own_output(stream.read(SNIFFED_BYTES))
    except OSError:
        return False


def is_site(folder: Path) -> bool:
    return is_own_file(folder / INDEX)


def is_map_path(path: str) -> bool:
    """Return whether this is a language server's map, or the `.gitignore` beside it."""
    folder, _, name = f"/{path}".rpartition("/")
    return folder.endswith(f"/{MAP_FOLDER}") and name.endswith((".json", ".gitignore"))


def is_chunk_path(path: str) -> bool:
    return CHUNK_PATH.fullmatch("/".join(path.split("/")[-2:])) is not None
