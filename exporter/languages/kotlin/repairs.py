"""Valid Kotlin that the grammar rejects."""

import re

from tree_sitter import Node

_LAST_MEMBER = re.compile(rb"(\b(?:class|object|interface)\b[^{}\n]{0,500}+\{(?:[^{}\n]|\{[^{}\n]*\})*[^\s;{]) \}")


def end_last_members(source: bytes, _: Node) -> bytes:
    """The grammar wants a line break or a semicolon after a class's last member."""
    return _LAST_MEMBER.sub(rb"\1;}", source)
