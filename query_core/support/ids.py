"""Converts between paths and node ids.

`#` and `|` separate the parts of symbol and finding ids, so they are percent-encoded in a path, as is `%` itself.
"""

import re

_RESERVED_OR_NOT_UTF8 = re.compile("[#|%\udc80-\udcff]")
_ENCODED_RESERVED = re.compile("%(23|7C|25)")
_ENCODED = re.compile("%([0-9A-F]{2})")


def file_id(path: str) -> str:
    """Return the id of a path. Bytes that are not UTF-8 must be given as surrogate escapes."""
    return _RESERVED_OR_NOT_UTF8.sub(lambda found: f"%{ord(found[0]) & 0xFF:02X}", path)


def shown_path(node_id: str) -> str:
    """Return an id's path for display. Bytes that are not UTF-8 stay percent-encoded."""
    return _ENCODED_RESERVED.sub(_decode, node_id) if "%" in node_id else node_id


def real_path(node_id: str) -> str:
    """Return the path that `file_id` made this id from."""
    return _ENCODED.sub(_decode, node_id)


def _decode(found: re.Match[str]) -> str:
    return bytes.fromhex(found[1]).decode("utf-8", "surrogateescape")


def in_scope(scope: str, node_id: str) -> bool:
    """Return whether a node is the scope itself or lies below it."""
    if not scope or (scope.endswith("/") and "#" not in scope):
        return node_id.startswith(scope)
    return node_id == scope or node_id.startswith(scope + ("." if "#" in scope else "#"))
