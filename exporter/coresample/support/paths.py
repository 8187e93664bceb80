"""Converts between internal paths and the operating system's.

An internal path is relative to the repository's root, uses `/`, and is decoded as UTF-8 whatever the locale.
"""

import os
import sys
from pathlib import Path


def decode_path(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape")


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def system_path(path: str) -> str:
    """Convert an internal path to the form that system calls take in the current locale."""
    return path if sys.getfilesystemencoding() == "utf-8" else os.fsdecode(encode_path(path))


def from_system_path(path: str | Path) -> str:
    """Convert a path from the operating system to the internal encoding."""
    return str(path) if sys.getfilesystemencoding() == "utf-8" else decode_path(os.fsencode(path))


def path_below(root: Path, file: Path) -> str | None:
    """Return the internal path of a file on disk, or None if the file is outside `root`."""
    return from_system_path(file.relative_to(root).as_posix()) if file.is_relative_to(root) else None
