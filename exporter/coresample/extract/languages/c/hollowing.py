"""Empties the bodies and initializers that can declare no symbol. They are most of a file, and need no parse then."""

import re
from bisect import bisect_left

from coresample.extract.languages.c.masking import code_of
from coresample.extract.languages.repairs import PARENTHESES

_BRACE = re.compile(rb"[{}]")
_BEFORE_A_BODY = re.compile(rb"(?:=|\)(?:\s*+(?:const|noexcept|override|final)\b)*+(?:\s*+->[^;{}()]*+)?)\s*+\Z")
_NO_FUNCTION = re.compile(rb"\bnamespace\b|:\s*(?:public\s+)?decltype")
_LONGEST_HEADER = 400
_DEFINITION = re.compile(rb"#\s*define\b")
_DECLARATIONS = (
    # Each word has its own pattern, since `re` is quick to find one that starts with plain text.
    *(re.compile(rb"%b\b[^;{}()=]{0,200}+[{(]" % word) for word in (b"struct", b"union", b"enum", b"class")),
    re.compile(rb"typedef\b"),
    re.compile(rb"using\b"),
    # A lambda
    re.compile(rb"\](?:\s*+(?:[({]|mutable)|(?<=[\[&=]\])\s*+[<-])"),
    # A nested function, or a macro with a block that the grammar may read as one
    re.compile(rb"\n[ \t]*+(?!(?:if|for|while|switch|catch|else)\b)[\w *&:]++%b\s*+\{" % PARENTHESES),
)


def hollowed(source: bytes) -> bytes:
    """Return a shorter text that has the same symbols on the same lines."""
    code = code_of(source)
    found = [*_DEFINITION.finditer(source), *(each for pattern in _DECLARATIONS for each in pattern.finditer(code))]
    declarations = sorted(each.start() for each in found)
    opened: list[int] = []
    groups: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(code):
        if brace[0] == b"{":
            opened.append(brace.end())
        elif opened:
            groups.append((opened.pop(), brace.start()))
    parts, position = list[bytes](), 0
    for start, end in sorted(groups):
        if start < position or bisect_left(declarations, start) != bisect_left(declarations, end):
            continue
        if _is_a_body(code[max(position, start - _LONGEST_HEADER) : start - 1]):
            parts += source[position:start], b"\n " * source.count(b"\n", start, end)
            position = end
    return b"".join([*parts, source[position:]])


def _is_a_body(before: bytes) -> bool:
    header = before[max(map(before.rfind, b";{}")) + 1 :]
    return bool(_BEFORE_A_BODY.search(header)) and not _NO_FUNCTION.search(header)
