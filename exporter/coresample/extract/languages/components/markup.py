"""Reads the tags of HTML and of the template languages that are built on it."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from coresample.extract.languages.components.tokens import BrokenMarkupError, Span

TAG_NAME = re.compile(r"<([A-Za-z][^\s/>{]*+)")
END_TAG = re.compile(r"</([^\s<>]*+)\s*+>?")

_VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"]
)
_BETWEEN_ATTRIBUTES = re.compile(r"(?:\s++|/(?![>/*]))*+")
_COMMENT = re.compile(r"//[^\n>]*+|/\*(?:[^*>]++|\*(?!/))*+(?:\*/)?")
_ATTRIBUTE_NAME = re.compile(r"(?:[^\s=>/\[]++|\[[^\]\s>]*+\]?|/(?!>))++|=")
_EQUALS = re.compile(r"\s*+=\s*+")
_UNQUOTED = re.compile(r"(?:[^\s>/{]++|/(?!>))*+")
_QUOTED = {quote: re.compile(f"[^{quote}{{]*+") for quote in "\"'"}

ReadExpression = Callable[[int], int]
"""Reads what starts at a position, such as an expression in braces, and returns the position after it."""


class Attribute(NamedTuple):
    name: str
    """The name, which is empty for an attribute that is only an expression, such as `{...rest}`."""
    start: int
    value: Span | None
    """The value without its quotes."""
    expressions: list[Span]
    """The expressions in the value, without their braces."""


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    attributes: list[Attribute]
    is_empty: bool
    """Whether the element has no content and no end tag."""

    def get(self, name: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name.lower() == name), None)

    def text_of(self, name: str, text: str) -> str:
        attribute = self.get(name)
        return text[slice(*attribute.value)].strip() if attribute and attribute.value else ""


class TagReader:
    def __init__(
        self, text: str, in_braces: ReadExpression | None = None, in_values: dict[str, ReadExpression] | None = None
    ) -> None:
        """`in_braces` is for a format whose tags hold expressions.

        Those may be inside quotes too, unless `in_values` is given. It reads the values that start with other signs.
        """
        self._text, self._in_braces, self._in_values = text, in_braces, in_values

    def read(self, opening: re.Match[str]) -> Tag:
        """Read the start tag whose name `TAG_NAME` has matched."""
        text, position, attributes = self._text, opening.end(), list[Attribute]()
        while (position := end_of(_BETWEEN_ATTRIBUTES, text, position)) < len(text):
            if text.startswith((">", "/>"), position):
                is_empty = text[position] == "/" or opening[1] in _VOID
                return Tag(opening[1], opening.start(), text.index(">", position) + 1, attributes, is_empty)
            if text[position] == "/":
                position = end_of(_COMMENT, text, position)
            else:
                attribute, position = self._attribute(position)
                attributes.append(attribute)
        raise BrokenMarkupError(opening.start())

    def _attribute(self, start: int) -> tuple[Attribute, int]:
        text = self._text
        if self._in_braces and text[start] == "{":
            end = self._in_braces(start)
            return Attribute("", start, Span(start, end), [Span(start + 1, end - 1)]), end
        name_end = end_of(_ATTRIBUTE_NAME, text, start)
        name, position = text[start:name_end], end_of(_EQUALS, text, name_end)
        if position == name_end:
            return Attribute(name, start, None, []), name_end
        quote = text[position : position + 1]
        if self._in_values and quote in self._in_values:
            end = self._in_values[quote](position)
            return Attribute(name, start, Span(position, end), []), end
        if quote not in _QUOTED:
            value, expressions = self._value(position, _UNQUOTED, self._in_braces)
            return Attribute(name, start, value, expressions), value.end
        value, expressions = self._value(position + 1, _QUOTED[quote], None if self._in_values else self._in_braces)
        return Attribute(name, start, value, expressions), value.end + 1

    def _value(self, start: int, plain: re.Pattern[str], read: ReadExpression | None) -> tuple[Span, list[Span]]:
        position, expressions = start, []
        while self._text.startswith("{", position := end_of(plain, self._text, position)):
            end = read(position) if read else position + 1
            expressions += [Span(position + 1, end - 1)] if read else []
            position = end
        return Span(start, position), expressions


class OpenElements:
    """The elements and blocks around a position, each with the code that ends it."""

    def __init__(self) -> None:
        self._stack: list[tuple[str, str]] = []
        self._counts: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._stack)

    def __contains__(self, name: str) -> bool:
        return self._counts[name] > 0

    @property
    def innermost(self) -> str:
        return self._stack[-1][0] if self._stack else ""

    def open(self, name: str, ending: str = "") -> None:
        self._stack.append((name, ending))
        self._counts[name] += 1

    def close(self, name: str | None = None) -> str:
        """Close an element with all that was left open inside it, or else all elements. Return their endings."""
        endings, closed = [], None
        while self._stack and (name is None or (closed != name and name in self)):
            closed, ending = self._stack.pop()
            self._counts[closed] -= 1
            endings.append(ending)
        return "".join(endings)


def end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def comment_end(text: str, start: int) -> int:
    if (end := text.find("-->", start + 2)) < 0:
        raise BrokenMarkupError(start)
    return end + len("-->")


def raw_content(text: str, tag: Tag) -> tuple[Span, int]:
    """Return the content of an element that holds no markup, such as a script, and the position after the element."""
    if tag.is_empty:
        return Span(tag.end, tag.end), tag.end
    if not (end := re.compile(rf"</{re.escape(tag.name)}\s*+>", re.IGNORECASE).search(text, tag.end)):
        raise BrokenMarkupError(tag.start)
    return Span(tag.end, end.start()), end.end()
