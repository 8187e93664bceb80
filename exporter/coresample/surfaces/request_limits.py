"""Limits the size and nesting depth of requests over HTTP and MCP."""

import re
from itertools import accumulate

LARGEST_REQUEST = 1 << 20
"""The limit in bytes. It leaves room for the longest list that a command takes, which is 500 paths."""
DEEPEST_REQUEST = 64
"""The limit in levels of JSON nesting. A command's arguments have only a few."""

TOO_LARGE = f"The request is over the limit of {LARGEST_REQUEST:,} bytes."
TOO_DEEP = f"The request's JSON is nested deeper than the limit of {DEEPEST_REQUEST} levels."

# An unterminated string matches too, so that no byte is scanned twice.
_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def is_too_deep(json: bytes) -> bool:
    """Return whether JSON is nested too deeply. It is not parsed for this, because parsers recurse."""
    if json.count(b"[") + json.count(b"{") <= DEEPEST_REQUEST:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", json))
    return any(depth > DEEPEST_REQUEST for depth in depths)
