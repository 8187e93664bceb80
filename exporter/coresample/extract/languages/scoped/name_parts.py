"""Splits a file of nested classes into its top level, its types and their methods, for finding unused code."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import Part
from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.scoped.base_dialect import BaseDialect
from coresample.extract.languages.scoped.forms import Form

_TYPES = ("class", "mixin", "record", "interface", "enum")
_WORD = re.compile(r"\w+")


class Piece(NamedTuple):
    part: Part
    form: Form | None
    texts: list[str]
    """Its own code, without comments and without the parts inside it."""


def split_into_parts(dialect: BaseDialect, symbols: list[Symbol], is_part: Callable[[Form], bool]) -> list[Piece]:
    """Return the top level, and then the parts in source order. Each has its `names` and its `bases`."""
    source, pieces = _without_comments(dialect), [Piece(Part("", "file", 0, 0, "", ""), None, [])]
    around, position = [(len(source) + 1, pieces[0])], 0

    def advance(to: int) -> None:
        nonlocal position
        while True:
            end, piece = around[-1]
            piece.texts.append(source[position : min(end, to)].decode(errors="replace"))
            position = min(end, to)
            if end > to:
                return
            around.pop()

    for form, part in _declarations(dialect, symbols, is_part):
        advance(form.node.start_byte)
        pieces.append(Piece(part, form, []))
        around.append((form.node.end_byte, pieces[-1]))
    advance(len(source))
    for part, _, texts in pieces:
        names = _WORD.findall(" ".join(texts))
        # Two types may each have a method of one name, and the one does not use the other by declaring it.
        if part.kind == "method" and (own := own_word(part.symbol)) in names:
            names.remove(own)
        part.names = " ".join(sorted(set(names)))
    return pieces


def own_word(symbol: str) -> str:
    """Return the word in a symbol's own name, such as `valid` for `User.valid?~2`. An operator has none."""
    found = _WORD.match(symbol.partition("(")[0].rpartition(".")[2])
    return found[0] if found else ""


def _without_comments(dialect: BaseDialect) -> bytearray:
    source = bytearray(dialect.file.source)
    for comment in dialect.file.captures["comment"]:
        source[comment.start_byte : comment.end_byte] = b" " * (comment.end_byte - comment.start_byte)
    return source


def _by_end(symbols: list[Symbol]) -> dict[tuple[int, str], Symbol | None]:
    """Key the symbols by last line and word. An inner one, or one of two with the same key, gives None."""
    by_end: dict[tuple[int, str], Symbol | None] = {}
    for each in symbols:
        key = (each.end_line, own_word(each.name))
        by_end[key] = None if key in by_end or each.inner else each
    return by_end


def _declarations(
    dialect: BaseDialect, symbols: list[Symbol], is_part: Callable[[Form], bool]
) -> Iterator[tuple[Form, Part]]:
    """Whatever is inside a method, or inside a declaration that is no part, belongs to the part around it."""
    line_ends = [found.start() for found in re.finditer(b"\n", dialect.file.source)]
    by_end = _by_end(symbols)
    forms, passed = {form.node.id: form for form in dialect.forms_of_kind("def", "function", *_TYPES)}, 0
    for node in in_source_order([form.node for form in forms.values()]):
        if node.start_byte < passed:
            continue
        form, (first, last) = forms[node.id], (bisect_left(line_ends, at) + 1 for at in node.byte_range)
        symbol = by_end.get((last, own_word(dialect.name_of(form).replace("::", "."))))
        if symbol and is_part(form):
            kind = "method" if form.kind == "function" else form.kind
            bases = [dialect.file.text(base) for base in form.all("base")]
            yield form, Part(symbol.name, kind, first, last, "", "", bases=bases)
            if kind != "method":
                continue
        passed = node.end_byte
