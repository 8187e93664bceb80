"""Finds all that can be reached in a graph whose nodes are any hashable values."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def reachable(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> set[T]:
    """The result includes the starts."""
    seen = set(starts)
    pending = list(seen)
    while pending:
        fresh = set(following(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return seen
