"""Puts a component's scripts and the code for its markup together, and names the symbols that result."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from coresample.extract.languages.components.markup import Tag
from coresample.extract.languages.components.scoring import discount_siblings
from coresample.extract.languages.components.tokens import Span
from coresample.extract.languages.embedded.projection import Projection
from coresample.extract.languages.facts import CodeFacts, Symbol, UnreadPart
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.javascript import JAVASCRIPT
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.syntax import ParsedFile
from coresample.extract.languages.typescript import TSX, TYPESCRIPT

TEMPLATE = "$$template"
"""The markup's function in the generated code. Its name must hide none of the script's."""
SIGNATURE = "<template>"
OPTIONS = "$$options"
"""The variable that holds the object which a script exports as the component."""
ANY_VALUE = "arguments"
"""An expression of which nothing is known, and that is no free name."""

_HOSTS = {"ts": TYPESCRIPT, "typescript": TYPESCRIPT, "tsx": TSX}
_JAVASCRIPT = ("", "js", "jsx", "javascript", "module", "babel", "ecmascript")
_PATH = re.compile(r"\s*+(?!(?:null|undefined|true|false)\b)(?!\d)[\w$]++(?:\??\.[\w$]++|\[[^\[\]]*+\])*+\s*+")
_COMMENT = re.compile(r"<!--(?:[^-]++|-(?!->))*+(?:-->)?")
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos|#39);")
_CHARACTERS = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "#39": "'"}


class Piece(NamedTuple):
    code: str
    position: int
    is_written: bool


class Code:
    """Collects written and generated code, each piece with its position in the file."""

    def __init__(self, text: str, *, has_entities: bool = False) -> None:
        self.text = text
        self.pieces: list[Piece] = []
        self._has_entities = has_entities

    def write(self, position: int, *parts: str | Span) -> None:
        """Add the file's own code for each span, and each string as generated code."""
        for part in parts:
            if isinstance(part, str):
                self.pieces.append(Piece(part, position, False))
                continue
            code = self.text[part.start : part.end]
            if self._has_entities:
                code = _ENTITY.sub(lambda found: _CHARACTERS[found[1]], code)
            self.pieces.append(Piece(code, part.start, True))
            position = part.end

    def evaluate(self, expression: Span) -> None:
        """Add an expression as a statement. It may be a spread, a comment or empty."""
        if code := self.text[slice(*expression)].lstrip():
            opening, closing = "[]" if code.startswith(("...", "/")) else "()"
            self.write(expression.start, opening, expression, f"{closing};")

    def is_path(self, expression: Span) -> bool:
        """Return whether an expression only names a value, as `form.save` does."""
        return _PATH.fullmatch(self.text, *expression) is not None

    def call(self, callee: Span) -> None:
        opening, closing = ("", "") if self.is_path(callee) else "()"
        self.write(callee.start, opening, callee, f"{closing}({ANY_VALUE});")

    def import_file(self, position: int, specifier: str) -> None:
        self.write(position, f"import {json.dumps(specifier, ensure_ascii=False)};")


class MarkupProjection(Projection):
    """The code of a file whose pieces are known by their positions."""

    def __init__(self, text: str) -> None:
        super().__init__(JAVASCRIPT)
        self.text = text
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def add(self, pieces: Iterable[Piece]) -> None:
        for code, position, is_written in pieces:
            (self.copy if is_written else self.generate)(code, self.line_at(position))
            if is_written and "//" in code.rpartition("\n")[2]:
                self.end_line()

    def accepts(self, script: Tag) -> bool:
        """Return whether a script is in a language that we read, and make that the host if it needs to be."""
        written = script.text_of("lang", self.text) or script.text_of("type", self.text).rpartition("/")[2]
        if (host := _HOSTS.get(written.lower())) and self.host is not TSX:
            self.host = host
        return host is not None or written.lower() in _JAVASCRIPT


class Component(MarkupProjection):
    def __init__(self, text: str, *, has_entities: bool = False) -> None:
        super().__init__(text)
        self.template = Code(text, has_entities=has_entities)
        self.markup: Span | None = None
        """The extent of the template. Without one, the component is whatever its script exports."""
        self.type_parameters: Span | None = None
        self.unread: dict[Span, str] = {}
        """The templates and scripts that we do not read, each with its `lang`."""
        self._scripts: list[tuple[Span, Code]] = []

    def script(self, content: Span) -> Code:
        """Return the code to write a script to."""
        self._scripts.append((content, code := Code(self.text)))
        return code

    def extend_markup(self, start: int, end: int) -> None:
        self.markup = Span(self.markup.start if self.markup else start, end)

    def finish(self) -> "Component":
        """Write the parts in the file's order, so that the symbols are in that order too."""
        parts = [(content, code.pieces) for content, code in self._scripts]
        if markup := self.markup:
            header, last = Code(self.text), max(markup.start, markup.end - 1)
            generics = ("<", self.type_parameters, ">") if self.type_parameters and self.host is not JAVASCRIPT else ()
            header.write(markup.start, f"function {TEMPLATE}", *generics)
            header.write(markup.start, "() {")
            parts.append((markup, [*header.pieces, *self.template.pieces, Piece("}", last, False)]))
        for extent, pieces in sorted(parts, key=lambda part: part[0]):
            self.add(pieces)
            self.add_line(";", self.line_at(extent.end), generated=True)
        if markup:
            self.add_line(f"export {{ {TEMPLATE} as {DEFAULT} }};", self.line_at(markup.start), generated=True)
        return self

    def adjust(self, file: ParsedFile) -> None:
        for function in file.captures["function"]:
            if file.field_text(function, "name") == TEMPLATE:
                discount_siblings(file, function)

    def amend(self, facts: CodeFacts) -> None:
        facts.unread_parts = [
            UnreadPart(language, self.line_at(start), self.line_at(end))
            for (start, end), language in self.unread.items()
        ]
        template = next((symbol for symbol in facts.symbols if symbol.name == TEMPLATE), None)
        is_taken = any(symbol.name == "template" for symbol in facts.symbols)
        names = {TEMPLATE: "template~2" if is_taken else "template", OPTIONS: DEFAULT}
        for symbol in facts.symbols:
            first, dot, rest = symbol.name.partition(".")
            symbol.name = names.get(first, first) + dot + rest
        for callee in facts.flow.callees if facts.flow else ():
            callee.name = names.get(callee.name, callee.name)
        if template and self.markup:
            self._describe(template, self.markup, facts)
        # A change to a style or to a script's tag is a change of the file's top level.
        position = 0
        for start, end in sorted([*(content for content, _ in self._scripts), self.markup or Span(0, 0)]):
            facts.top_level_hash = _hash(self.text[position:start], facts.top_level_hash)
            position = max(position, end)
        facts.top_level_hash = _hash(self.text[position:], facts.top_level_hash)

    def _describe(self, template: Symbol, markup: Span, facts: CodeFacts) -> None:
        template.signature, template.purpose = SIGNATURE, ""
        template.body_hash = _hash(self.text[slice(*markup)])
        template.invoked = True  # A router or the framework may mount any component.
        if markup in self.unread:
            template.complexity = None
        facts.exports[DEFAULT] = template.name
        facts.offers = [offer for offer in facts.offers if offer.name.partition(".")[0] not in (DEFAULT, TEMPLATE)]
        facts.offers.append(Offer(DEFAULT, "variable", template.start_line, symbol=template.name, header=DEFAULT))
        # No coverage tool records each line of markup, so a line that no test ran says nothing there.
        facts.bodies = [
            body for body in facts.bodies if not template.start_line <= body.start_line <= template.end_line
        ]


def _hash(markup: str, seed: int = 0) -> int:
    """Hash markup without its comments and indentation."""
    lines = map(str.strip, _COMMENT.sub("", markup).split("\n"))
    return crc32("\n".join(filter(None, lines)).encode(errors="replace"), seed)
