"""Splits JavaScript into tokens, which is enough to find where an expression ends and what its parts are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|[\w$]++|=>|\S""",
    re.DOTALL,
)
_REST_OF_REGEX = re.compile(r"(?:[^/\\\n\[]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?")
_REST_OF_TEMPLATE = re.compile(r"(?:[^`\\$]++|\\.|\$(?!\{))*+(?:\$\{|`)?", re.DOTALL)
_BEFORE_A_VALUE = frozenset({"return", "typeof", "case", "in", "of", "void", "await", "yield", "else", "=>"})


class Span(NamedTuple):
    start: int
    end: int


class BrokenMarkupError(Exception):
    """Something that opens at a position is never closed."""

    def __init__(self, position: int) -> None:
        self.position = position


class Tokens:
    def __init__(self, text: str, start: int, end: int | None = None) -> None:
        self.start = start
        """The start of the last token."""
        self.position = start
        """The end of the last token. A reader may move it on."""
        self.depth = 0
        """The number of brackets around the last token. It is -1 for one that closes what opened before the start."""
        self.expects_value = True
        """Whether a value may come next. While a token is being handled, this is about that token."""
        self._text, self._end = text, len(text) if end is None else end

    def __iter__(self) -> Iterator[str]:
        """Yield the tokens without the comments. A regular expression or a part of a template string is one token."""
        brackets: list[str] = []
        while found := _TOKEN.search(self._text, self.position, self._end):
            token, self.start, self.position = found[0], found.start(), found.end()
            if token.startswith(("//", "/*")):
                continue
            closed = (brackets.pop() if brackets else None) if token in ")]}" else ""
            self.depth = -1 if closed is None else len(brackets)
            if token == "`" or closed == "${":
                token = "${" if self._skip(_REST_OF_TEMPLATE).endswith("${") else "``"
            elif token == "/" and self.expects_value:
                token += self._skip(_REST_OF_REGEX)
            if token in ("(", "[", "{", "${"):
                brackets.append(token)
            yield token
            if token != "!":
                is_punctuation = len(token) == 1 and token in "([{,;:?=+-*/%&|^~<>"
                self.expects_value = is_punctuation or token == "${" or token in _BEFORE_A_VALUE

    def _skip(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self.position, self._end)
        skipped = found[0] if found else ""
        self.position += len(skipped)
        return skipped


def expression_end(text: str, start: int) -> int:
    """Return the position of the brace that closes an expression, which starts just after the opening one."""
    tokens = Tokens(text, start)
    for token in tokens:
        if tokens.depth < 0 and token == "}":
            return tokens.start
    raise BrokenMarkupError(start)


def outer_tokens(text: str, span: Span, *wanted: str) -> list[Span]:
    """Find the given tokens where they are outside all brackets."""
    tokens = Tokens(text, *span)
    return [Span(tokens.start, tokens.position) for token in tokens if token in wanted and tokens.depth == 0]


def split_at_commas(text: str, span: Span) -> list[Span]:
    commas = outer_tokens(text, span, ",")
    starts, ends = [span.start, *(each.end for each in commas)], [*(each.start for each in commas), span.end]
    return list(map(Span, starts, ends))
