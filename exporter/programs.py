"""Finds programs on PATH, and never in the folder that is analysed."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

KEEPING_FREED_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(16 << 20), "MALLOC_MMAP_THRESHOLD_": str(8 << 20)}
"""For the environment of git and the parsers. glibc would hand each file's memory back, and fault it in again."""


def path_folders() -> list[Path]:
    """A relative entry, such as `.` or an empty one, would let a repository bring its own program."""
    return [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]


def find_program(name: str, folders: Iterable[Path], barred: Path | None = None) -> Path | None:
    """Not `shutil.which(name)` or the bare name, with which Windows looks in the current folder first."""
    suffixes = os.environ.get("PATHEXT", ".EXE").upper().split(os.pathsep)
    if os.name != "nt" or Path(name).suffix.upper() in suffixes:
        suffixes = [""]
    found = (shutil.which(str(folder / (name + suffix))) for folder in folders for suffix in suffixes)
    programs = map(Path, filter(None, found))
    return next((program for program in programs if not (barred and program.resolve().is_relative_to(barred))), None)
