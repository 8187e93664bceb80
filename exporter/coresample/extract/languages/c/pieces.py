"""Splits a C or C++ file into pieces that parse alone, without parsing it.

A piece is a run of paragraphs that starts and ends outside all braces but those of namespaces, which are no part of a
symbol's name. Most pieces are one function or one class. The versions of a file share nearly all their paragraphs, so
what each one does to the depth of braces is remembered.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from coresample.extract.languages.c.conditionals import hide_misplaced_directives
from coresample.extract.languages.c.masking import NOT_CODE, PARAGRAPHS_KEPT, code_of, paragraphs
from coresample.extract.languages.repairs import blanked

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


class _Run(NamedTuple):
    """The paragraphs up to the next one that ends a statement outside all braces, or else up to the file's end."""

    text: bytes
    first: bytes
    """The first character of the first paragraph's code, if it has any."""
    depth: int
    balance: int


class Splitter:
    """Splits the versions of one file. Where one has the same run as the last, a comparison replaces the search."""

    def __init__(self) -> None:
        self._followers: dict[bytes, _Run] = {}
        """The run that came after each run's text in the last version, if an empty line ended it."""

    def __call__(self, source: bytes) -> list[bytes] | None:
        """Return the pieces, or None if the braces do not match. Empty lines join them into the source's lines."""
        runs = self._runs(hide_misplaced_directives(source, None))
        if runs[-1].depth or sum([run.balance for run in runs]):
            return None
        starts = [index for index, run in enumerate(runs) if run.first != b"{" or not index]
        texts = [run.text for run in runs]
        if len(starts) == len(runs):
            return texts
        return [b"\n\n".join(texts[start:end]) for start, end in pairwise([*starts, len(runs)])]

    def _runs(self, source: bytes) -> list[_Run]:
        runs: list[_Run] = []
        position, text = 0, b""
        while position <= len(source):
            run = self._followers.get(text)
            if not (
                run and source.startswith(run.text, position) and source.startswith(b"\n\n", position + len(run.text))
            ):
                run = _run_at(source, position)
            runs.append(run)
            text = run.text
            position += len(text) + 2
        self._followers = dict(zip([b"", *[run.text for run in runs]], runs[:-1], strict=False))
        return runs


def _run_at(source: bytes, start: int) -> _Run:
    held: list[bytes] = []
    depth, balance, last = 0, 0, b""
    for text in paragraphs(source, start):
        paragraph = _summary(text)
        held.append(text)
        depth = max(0, depth - paragraph.closed) + paragraph.opened
        balance += paragraph.balance
        last = paragraph.last or last
        if not depth and last in (b";", b"}"):
            break
    return _Run(b"\n\n".join(held), _summary(held[0]).first, depth, balance)


def without_surroundings(piece: bytes) -> bytes:
    """Blank the conditionals and the braces of namespaces, since their other halves may be in another piece."""
    depth = 0
    skipped = NOT_CODE.finditer(piece) if _CONDITIONAL.search(piece) else ()
    spans = [each.span() for each in skipped if _CONDITIONAL.match(each[0])]
    for brace in _braces(code_of(piece)):
        if not depth and brace[0] != b"{":
            spans.append(brace.span())
        else:
            depth += -1 if brace[0] == b"}" else 1
    return blanked(piece, spans)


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
