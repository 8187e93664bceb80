"""Runs work on threads, each of which spends most of its time waiting for a subprocess."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Each parser process holds its own grammars and trees, so memory grows with their number.
_MAX_CORES = 16
# On Windows, Ctrl-C does not end a wait that has no time limit.
_POLL_SECONDS = 0.1


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MAX_CORES)


def wait_for(future: Future[R]) -> R:
    """Return a future's result, waiting in short steps so that Ctrl-C can interrupt the wait."""
    while not wait([future], _POLL_SECONDS).done:
        pass
    return future.result()


def in_background(work: Callable[[T], R], item: T) -> Future[R]:
    thread = ThreadPoolExecutor(1)
    future = thread.submit(work, item)
    thread.shutdown(wait=False)
    return future


def finished(result: R) -> Future[R]:
    future = Future[R]()
    future.set_result(result)
    return future


def split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_batches(work: Callable[[Sequence[T]], R], items: Sequence[T], size: int) -> Iterator[R]:
    """Run `work` on batches of the items in parallel, and yield the results in order.

    After a failure or Ctrl-C, no further batch is started, and the running ones are not waited for.
    """
    pool = ThreadPoolExecutor(core_count())
    try:
        pending = deque(pool.submit(work, batch) for batch in split(items, size))
        while pending:
            yield wait_for(pending.popleft())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
