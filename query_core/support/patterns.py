"""Matches node ids against the patterns and prefixes of rules."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}


@lru_cache(maxsize=512)
def _glob(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"(\*\*/|\*\*|\*)", re.sub(r"\*{3,}", "**", pattern))
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts), re.DOTALL)


def matches_whole(pattern: str, node_id: str) -> bool:
    """Match a glob against a whole id. `*` stays within one path segment, and `**` crosses segments."""
    return _glob(pattern).fullmatch(node_id) is not None


def matches(pattern: str, node_id: str) -> bool:
    """Match a pattern with `*` as a glob on the whole id, and any other pattern as a substring."""
    return matches_whole(pattern, node_id) if "*" in pattern else pattern in node_id


def matches_any(patterns: Iterable[str], node_id: str) -> bool:
    return any(matches(pattern, node_id) for pattern in patterns)


class Prefixes:
    """A set of path prefixes. Each matches only whole segments of an id, and `.` matches every id."""

    def __init__(self, prefixes: Iterable[str]) -> None:
        self._written = {prefix if prefix == "." else prefix.rstrip("/") + "/": prefix for prefix in prefixes}

    def longest(self, node_id: str) -> str | None:
        """Return the longest prefix that matches an id, in its original spelling, or None."""
        start = f"{node_id}/"
        while start and start not in self._written:
            start = start[: start.rfind("/", 0, -1) + 1]
        return self._written.get(start or ".")
