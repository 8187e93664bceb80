"""Ends a parser process that one file holds for too long. The pool then names that file, as after a crash."""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MOST_SECONDS = 120
"""Some broken code takes a grammar quadratic time, however shallow its tree."""


@contextmanager
def ending_if_stuck() -> Iterator[None]:
    """A grammar runs in C and holds the interpreter's lock, so no thread or signal handler of Python's could do it."""
    with Path(os.devnull).open("wb") as nowhere:
        faulthandler.dump_traceback_later(MOST_SECONDS, file=nowhere, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
