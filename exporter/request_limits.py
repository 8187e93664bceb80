"""How large and how deep a request over HTTP or MCP may be."""

import re
from itertools import accumulate

LARGEST_REQUEST = 1 << 20
"""Bytes. The longest list that a command takes is of 500 paths."""
DEEPEST_REQUEST = 64
"""Levels of JSON. A command's arguments have only a few."""

TOO_LARGE = f"The request is over the limit of {LARGEST_REQUEST:,} bytes."
TOO_DEEP = f"The request's JSON is nested deeper than the limit of {DEEPEST_REQUEST} levels."

# A string that never ends is matched too, so that no byte is looked at twice.
_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def is_too_deep(json: bytes) -> bool:
    """Without parsing it, since parsers recurse."""
    if json.count(b"[") + json.count(b"{") <= DEEPEST_REQUEST:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", json))
    return any(depth > DEEPEST_REQUEST for depth in depths)
