"""Our paths: relative to the root, with `/`, and in UTF-8 as git has them, whatever the system and its locale."""

import os
import sys
from pathlib import Path


def decode_path(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape")


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def system_path(path: str) -> str:
    """A path of ours, which is UTF-8 in any locale, as the system's calls take it."""
    return path if sys.getfilesystemencoding() == "utf-8" else os.fsdecode(encode_path(path))


def our_path(path: str | Path) -> str:
    """The reverse of `system_path`."""
    return str(path) if sys.getfilesystemencoding() == "utf-8" else decode_path(os.fsencode(path))


def path_below(root: Path, file: Path) -> str | None:
    """Our path of a file on disk. None if it lies elsewhere."""
    return our_path(file.relative_to(root).as_posix()) if file.is_relative_to(root) else None
