"""Finds programs on PATH, and never in the folder that is being analysed."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

MALLOC_ENVIRONMENT = {"MALLOC_TRIM_THRESHOLD_": str(16 << 20), "MALLOC_MMAP_THRESHOLD_": str(8 << 20)}
"""Environment variables for git and the parsers that make glibc keep freed memory.

Otherwise glibc returns the memory to the system after each file, and page faults bring it back for the next.
"""


def path_folders() -> list[Path]:
    """Return the absolute entries of PATH. A relative one, such as `.`, would let a repository supply the program."""
    return [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]


def find_program(name: str, folders: Iterable[Path], barred: Path | None = None) -> Path | None:
    """Return the first program of this name in `folders` that is not inside `barred`.

    On Windows, both `shutil.which(name)` and running the bare name would search the current folder first.
    """
    suffixes = os.environ.get("PATHEXT", ".EXE").upper().split(os.pathsep)
    if os.name != "nt" or Path(name).suffix.upper() in suffixes:
        suffixes = [""]
    found = (shutil.which(str(folder / (name + suffix))) for folder in folders for suffix in suffixes)
    programs = map(Path, filter(None, found))
    return next((program for program in programs if not (barred and program.resolve().is_relative_to(barred))), None)
