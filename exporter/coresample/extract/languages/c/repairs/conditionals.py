"""Keeps one branch of each `#if` that the grammar cannot parse as a whole."""

import re

from tree_sitter import Node

from coresample.extract.languages.c.repairs.text import DIRECTIVE, Errors, blank

_COMMENT = re.compile(rb"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)")
_SWITCHED_OFF = re.compile(rb"if\s+0\b")
# A nested branch is scanned once for each conditional around it, so the depth is limited.
_DEEPEST = 50

_Group = list[re.Match[bytes]]
"""The directives from an `#if` to its `#endif`."""


def keep_first_branches(source: bytes, root: Node) -> bytes:
    """Blank all but the first live branch of each conditional that splits a statement or is next to a syntax error."""
    repaired, open_groups, errors = bytearray(source), list[_Group](), Errors(root, ends=True)
    for directive in DIRECTIVE.finditer(source):
        if directive[1].startswith(b"if"):
            open_groups.append([directive])
        elif directive[1].startswith(b"el") and open_groups:
            open_groups[-1].append(directive)
        elif directive[1] == b"endif" and open_groups:
            group = [*open_groups.pop(), directive]
            is_near = any(errors.within(each.start() - 2, each.end() + 3) for each in group)
            if len(open_groups) < _DEEPEST and (is_near or _splits_a_statement(source, group)):
                kept = group[1:3] if _SWITCHED_OFF.search(group[0][0]) and len(group) > 2 else group[:2]
                for start, end in ((group[0].start(), kept[0].end()), (kept[1].start(), directive.end())):
                    repaired[start:end] = blank(source[start:end])
    return bytes(repaired)


def _splits_a_statement(source: bytes, group: _Group) -> bool:
    branch = _COMMENT.sub(b"", DIRECTIVE.sub(b"", source[group[0].end() : group[1].start()])).strip()
    return branch.count(b"{") != branch.count(b"}") or branch.startswith(b"else") or branch[-1:] not in b";}"
