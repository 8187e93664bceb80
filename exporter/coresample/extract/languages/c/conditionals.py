"""Hides the directives that stand where the grammars allow none, and keeps one branch of such an `#if`."""

import re
from collections.abc import Iterator

from coresample.extract.languages.repairs import Errors, blanked

# The pattern starts at a line break, since `re` is quick to find one that starts with plain text.
_DIRECTIVE = re.compile(rb"\n[ \t]*+#[ \t]*+(\w*)(?:[^\n\\/]++|\\.|/\*(?:[^*]++|\*(?!/))*+\*/|/)*+", re.DOTALL)
_COMMENT = re.compile(rb"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)")
_SWITCHED_OFF = re.compile(rb"if\s+0\s*(?:/[/*]|\Z)")
_CONTINUATION = re.compile(rb"else\b|[,:.?|&+<=)}]")
_WITHOUT_CODE = (b"define", b"undef", b"pragma", b"embed", b"line")
# A nested branch is scanned once for each conditional around it, so the depth is limited.
_DEEPEST = 50
# A longer branch, such as that of an include guard, is only checked for being part of a table.
_LONGEST_SPLIT = 4000

_Group = list[re.Match[bytes]]
"""The directives from an `#if` to its `#endif`."""


def hide_misplaced_directives(source: bytes, found: Errors | None) -> bytes:
    """Blank all but the first live branch of each conditional that splits a statement or is next to an error."""
    if ord("#") not in source:
        return source
    text = b"\n" + source
    directives = list(_DIRECTIVE.finditer(text))
    hidden: list[tuple[int, int]] = []
    for group in _conditionals(directives):
        if _is_at_an_error(group, found) if found else _splits_a_statement(text, group):
            hidden += _around_the_live_branch(group)
    for each in directives if found else ():
        # Such a directive is in a list of values or of an enum's members.
        if each[1] in _WITHOUT_CODE and found and found.start_or_end_in(each.start(), each.start(1)):
            hidden.append(each.span())
    return blanked(text, hidden)[1:] if hidden else source


def _conditionals(directives: list[re.Match[bytes]]) -> Iterator[_Group]:
    open_groups: list[_Group] = []
    for directive in directives:
        if directive[1].startswith(b"if"):
            open_groups.append([directive])
        elif directive[1].startswith(b"el") and open_groups:
            open_groups[-1].append(directive)
        elif directive[1] == b"endif" and open_groups:
            group = [*open_groups.pop(), directive]
            if len(open_groups) < _DEEPEST:
                yield group


def _is_at_an_error(group: _Group, found: Errors) -> bool:
    if _SWITCHED_OFF.search(group[0][0]) and found.start_or_end_in(group[0].start(), group[1].start()):
        return True
    return any(found.start_or_end_in(each.start() - 2, each.end() + 2) for each in group)


def _around_the_live_branch(group: _Group) -> list[tuple[int, int]]:
    kept = group[1:3] if _SWITCHED_OFF.search(group[0][0]) else group[:2]
    return [(group[0].start(), kept[0].end()), (kept[-1].start(), group[-1].end())]


def _splits_a_statement(source: bytes, group: _Group) -> bool:
    branch = source[group[0].end() : group[1].start()]
    if len(branch) > _LONGEST_SPLIT:
        return branch.rstrip().endswith(b"},")
    branch = _COMMENT.sub(b"", _DIRECTIVE.sub(b"", branch)).strip()
    return branch.count(b"{") != branch.count(b"}") or bool(_CONTINUATION.match(branch)) or branch[-1:] not in b";}"
