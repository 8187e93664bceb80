"""Defines what is found out about each test file."""

from collections.abc import Sequence
from typing import NamedTuple


class Suite(NamedTuple):
    runner: str
    root: str
    """The folder in which the runner is configured."""
    apart: bool = False
    """Whether a run from a folder above leaves the suite out."""


class Member(NamedTuple):
    """A test file's place in a suite."""

    suite: Suite
    setup: Sequence[str] = ()
    """The files that the runner loads for it."""
    runs_anything: bool = False
    obstacle: str = ""
    """Why no list of files can stand for the suite."""
