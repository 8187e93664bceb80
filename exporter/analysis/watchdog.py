"""Ends a parser process that one file holds for too long. The pool then names that file, as after a crash."""

import faulthandler
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

MOST_SECONDS = 120
"""Some broken code takes a grammar quadratic time, however shallow its tree."""
# Each winding starts a thread and waits for the last one, which on busy cores takes longer than most files do.
_WOUND_EVERY_SECONDS = 1


def ending_if_stuck(steps: Iterable[T]) -> Iterator[T]:
    """A grammar runs in C and holds the interpreter's lock, so no thread or signal handler of Python's could do it."""
    with Path(os.devnull).open("wb") as nowhere:
        due = monotonic()
        try:
            for step in steps:
                if monotonic() >= due:
                    faulthandler.dump_traceback_later(MOST_SECONDS + _WOUND_EVERY_SECONDS, file=nowhere, exit=True)
                    due = monotonic() + _WOUND_EVERY_SECONDS
                yield step
        finally:
            faulthandler.cancel_dump_traceback_later()
