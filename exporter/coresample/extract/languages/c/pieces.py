"""Splits a C or C++ file into pieces that parse alone, without parsing it.

A piece is a run of paragraphs that starts and ends outside all braces but those of namespaces, which are no part of a
symbol's name. Most pieces are one function or one class. The versions of a file share nearly all their paragraphs, so
what each one does to the depth of braces is remembered.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coresample.extract.languages.c.conditionals import hide_misplaced_directives
from coresample.extract.languages.c.masking import NOT_CODE, PARAGRAPHS_KEPT, code_of, paragraphs
from coresample.extract.languages.repairs import blank

_BRACE = re.compile(rb"[{}]")
_BRACE_OR_NAMESPACE = re.compile(
    rb"(?m)(?:^|(?<=\{))[ \t]*+(?:(?:inline +)?namespace\b[\w\s:]{0,200}+|extern\s++)\{|[{}]"
)
_CONDITIONAL = re.compile(rb"#\s*(?:if|el|endif)")
_DEFINED = re.compile(rb"define[ \t]+(\w+)")
_WORD = re.compile(rb"\w+")


class _Paragraph(NamedTuple):
    closed: int
    """The braces of earlier paragraphs that it closes."""
    opened: int
    """The braces that it leaves open, without those of namespaces."""
    balance: int
    first: bytes
    last: bytes
    """The last character of its code, if it has any."""


def split_into_pieces(source: bytes) -> list[bytes] | None:
    """Return the pieces, or None if the braces do not match. Joined by empty lines, they have the source's lines."""
    pieces: list[bytes] = []
    held: list[bytes] = []
    depth, balance, last = 0, 0, b""
    for text in paragraphs(hide_misplaced_directives(source, None)):
        paragraph = _summary(text)
        if not depth and last in (b";", b"}") and paragraph.first != b"{":
            pieces.append(b"\n\n".join(held))
            held, last = [], b""
        held.append(text)
        depth = max(0, depth - paragraph.closed) + paragraph.opened
        balance += paragraph.balance
        last = paragraph.last or last
    return None if depth or balance else [*pieces, b"\n\n".join(held)]


def without_surroundings(piece: bytes) -> bytes:
    """Blank the conditionals and the braces of namespaces, since their other halves may be in another piece."""
    result, depth = bytearray(piece), 0
    spans = [each.span() for each in NOT_CODE.finditer(piece) if _CONDITIONAL.match(each[0])]
    for brace in _braces(code_of(piece)):
        if not depth and brace[0] != b"{":
            spans.append(brace.span())
        else:
            depth += -1 if brace[0] == b"}" else 1
    for start, end in spans:
        result[start:end] = blank(piece[start:end])
    return bytes(result)


def top_level_words(piece: bytes) -> frozenset[bytes]:
    """Return the words outside the piece's braces and the names of its macros, which include each outermost name."""
    code, outside, depth, start = code_of(piece), _DEFINED.findall(piece), 0, 0
    for brace in _braces(code):
        if not depth:
            outside.append(code[start : brace.start()])
        if depth or brace[0] == b"{":
            depth += -1 if brace[0] == b"}" else 1
        start = brace.end()
    return frozenset(_WORD.findall(b" ".join([*outside, code[start:]])))


@lru_cache(PARAGRAPHS_KEPT)
def _summary(paragraph: bytes) -> _Paragraph:
    code, closed, opened = code_of(paragraph), 0, 0
    for brace in _braces(code):
        if brace[0] == b"{":
            opened += 1
        elif brace[0] == b"}":
            closed, opened = (closed, opened - 1) if opened else (closed + 1, 0)
    code = code.strip()
    return _Paragraph(closed, opened, code.count(b"{") - code.count(b"}"), code[:1], code[-1:])


def _braces(code: bytes) -> Iterator[re.Match[bytes]]:
    """Yield the braces. The opening one of a namespace comes with its header."""
    return (_BRACE_OR_NAMESPACE if b"namespace" in code or b"extern" in code else _BRACE).finditer(code)
