"""Terminates a parser process that is stuck on one file. The pool then reports that file, as it does after a crash."""

import faulthandler
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

MAX_SECONDS = 120
"""The time limit for one file. Grammars take quadratic time on some broken code, even if its tree is shallow."""
# Rearming the timer starts a thread and joins the previous one, which on busy cores is slower than parsing most files.
_REARM_SECONDS = 1


def exit_if_stuck(steps: Iterable[T]) -> Iterator[T]:
    """Yield the steps, and exit the process if the caller spends over `MAX_SECONDS` on one of them.

    This uses `faulthandler`, because a grammar holds the GIL in C code, where no Python thread or signal handler runs.
    """
    with Path(os.devnull).open("wb") as nowhere:
        due = monotonic()
        try:
            for step in steps:
                if monotonic() >= due:
                    faulthandler.dump_traceback_later(MAX_SECONDS + _REARM_SECONDS, file=nowhere, exit=True)
                    due = monotonic() + _REARM_SECONDS
                yield step
        finally:
            faulthandler.cancel_dump_traceback_later()
