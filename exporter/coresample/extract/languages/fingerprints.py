"""Hashes a symbol's signature, docstring and body, so that a change to its code can be detected.

The hashes ignore comments, the symbol's own name, its line and its indentation. The hash of a class or other container
also ignores its members, which have their own. That of a function includes its inner functions.
"""

import re
from collections.abc import Iterable, Sequence
from zlib import crc32

from msgspec import Struct

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.syntax import ParsedFile

_CONTAINERS = ("class", "interface", "module", "protocol")
_LABEL = re.compile(r"(?<=.)[~(]")
# This matches a string, a name or a punctuation mark. The white space between them is ignored.
_WORD = re.compile(rb"""'[^'\n]*'|"[^"\n]*"|[\w#$\x80-\xff]+|\S""")


class Extent(Struct, frozen=True, gc=False):
    """The byte offsets of a declaration. The signature runs from the first decorator to the body."""

    start: int
    body: int
    end: int
    doc_end: int = 0
    """The end of the docstring that opens the body, or 0 if there is none."""


def fingerprint(file: ParsedFile, symbol: Symbol, extents: Sequence[Extent], members: Sequence[Extent]) -> None:
    """Set the symbol's hashes. `extents` are the declarations that share the symbol, such as its overloads."""
    own_name, source = symbol.name.rpartition(".")[2], file.source
    name = (own_name if own_name.isidentifier() else _LABEL.split(own_name)[0]).encode("utf-8", "replace")
    is_container = symbol.complexity is None and (bool(members) or symbol.kind in _CONTAINERS)
    for extent in extents:
        start, body, doc_end = extent.start, extent.body, extent.doc_end
        words = _WORD.findall(_text_without(file, start, body))
        if name in words:
            words.remove(name)
        symbol.signature_hash = crc32(b" ".join(words).replace(b" , )", b" )"), symbol.signature_hash)
        line = source[source.rfind(b"\n", 0, start) + 1 : start]
        line_break = b"\n" + line[: len(line) - len(line.lstrip())]
        if is_container:
            pieces = _text_without(file, doc_end or body, extent.end, members).split(b"\n")
            text = b"\n".join(filter(None, [piece.strip(b" \t,;") for piece in pieces]))
        else:
            text = _unindented(_text_without(file, doc_end or body, extent.end), line_break)
        symbol.body_hash = crc32(text.strip(), symbol.body_hash)
        if doc_end:
            symbol.doc_hash = crc32(_unindented(source[body:doc_end], line_break), symbol.doc_hash)


def _unindented(text: bytes, line_break: bytes) -> bytes:
    return text if line_break == b"\n" else text.replace(line_break, b"\n")


def top_level_hash(file: ParsedFile, symbols: Sequence[Extent]) -> int:
    """Hash the code outside the file's top-level symbols, without comments and white space."""
    return crc32(b"".join(_text_without(file, 0, len(file.source), symbols).split()))


def _text_without(file: ParsedFile, start: int, end: int, members: Iterable[Extent] = ()) -> bytes:
    """Return the text without its comments and the given members. The white space before each is cut too."""
    comments = file.comments_between(start, end)
    if not comments and not members:
        return file.source[start:end]
    cuts = [(comment.start_byte, comment.end_byte) for comment in comments]
    cuts += [(member.start, member.end) for member in members if start <= member.start < end]
    pieces = []
    for first, last in sorted(cuts):
        pieces.append(file.source[start:first].rstrip())
        start = max(start, last)
    return b"".join([*pieces, file.source[start:end]])
