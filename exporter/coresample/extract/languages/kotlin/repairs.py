"""Rewrites valid Kotlin that the grammar rejects."""

import re

from tree_sitter import Node

_LAST_MEMBER = re.compile(rb"(\b(?:class|object|interface)\b[^{}\n]{0,500}+\{(?:[^{}\n]|\{[^{}\n]*\})*[^\s;{]) \}")


def end_last_members(source: bytes, _: Node) -> bytes:
    """Add a semicolon after the last member of a one-line class, where the grammar requires one or a line break."""
    return _LAST_MEMBER.sub(rb"\1;}", source)
