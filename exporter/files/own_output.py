"""Knows our own reports, sites and datasets by their first bytes, so that one lying in the tree is not analysed."""

import re
from pathlib import Path

from exporter.report.embedded import START as REPORT_START
from exporter.report.site import CHUNK_PATH, CHUNK_SIGNATURE, INDEX, NO_JEKYLL_SIGNATURE
from query_core.dataset.file import SIGNATURE as DATASET_SIGNATURE

_SIGNATURES = (DATASET_SIGNATURE, CHUNK_SIGNATURE, NO_JEKYLL_SIGNATURE)
_START = re.compile(b"|".join([REPORT_START.pattern, *map(re.escape, _SIGNATURES)]))

SNIFFED_BYTES = 64
MAP_FOLDER = ".codemap"


def is_own_output(start: bytes) -> bool:
    return _START.match(start) is not None


def is_own_file(file: Path) -> bool:
    """False for one that cannot be read."""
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
    return f"/{MAP_FOLDER}/" in f"/{path}"


def is_chunk_path(path: str) -> bool:
    """For a file that is gone, and has no bytes to be known by."""
    return CHUNK_PATH.fullmatch("/".join(path.split("/")[-2:])) is not None
