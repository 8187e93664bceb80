"""Logs how long each stage took, and the traceback of each bug that was caught, to the `coresample` logger."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

LOGGER = logging.getLogger("coresample")


def is_debugging() -> bool:
    return os.environ.get("CORESAMPLE_DEBUG", "") not in ("", "0")


def log_bug(activity: str, error: BaseException) -> None:
    """Log an exception that costs only one file or one answer.

    Its text may quote private source, so it is shown only under `CORESAMPLE_DEBUG=1`.
    """
    LOGGER.log(logging.ERROR if is_debugging() else logging.DEBUG, "%s failed.", activity, exc_info=error)


@contextmanager
def timed(stage: str) -> Iterator[None]:
    start = perf_counter()
    yield
    LOGGER.info("%7.2f s  %s", perf_counter() - start, stage)


@contextmanager
def verbose_output() -> Iterator[None]:
    """Print the stage timings to standard error, and then the total."""
    handler, level = logging.StreamHandler(), LOGGER.level
    LOGGER.addHandler(handler)
    LOGGER.setLevel(logging.INFO)
    start = perf_counter()
    try:
        yield
    finally:
        LOGGER.info("%7.2f s  In all", perf_counter() - start)
        LOGGER.setLevel(level)
        LOGGER.removeHandler(handler)
