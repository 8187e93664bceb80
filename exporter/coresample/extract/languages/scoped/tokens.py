"""Finds calls such as `a.b(`, `a::b(` and `a!(` in a macro's text, which no grammar parses."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import UNKNOWN, Call
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.rules import words

_TOKEN = re.compile(
    rb"""//[^\n]*|/\*.*?\*/|\#!?\[[^\]]*\]|r(\#+)".*?"\1|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']*)'"""
    rb"|(?P<name>(?:\$|\#\#?\s*)?[A-Za-z_]\w*(?:\s*\#\#\s*\w+)*)|(?P<dot>::|(?<!\.)\.(?!\.)|->)"
    rb"|(?P<open>!?\(|![\[{])|(?P<close>[)\]}])|[\[{]|\w+|[^\s\\]",
    re.DOTALL,
)
_KEYWORDS = words("""
    if else while for switch return sizeof alignof decltype noexcept defined do match in let mut as pub where void int
    char catch __attribute__ __declspec typeof fn Fn FnMut FnOnce
""")
_DECLARING = (b"fn", b"struct")


def read_tokens(node: Node, expressions: Expressions) -> Iterator[tuple[int, int, int | None]]:
    """Yield the position and the expression of each name in the text, and the index of its call if it is called."""
    source, chain = expressions.dialect.file.source, _Chain(expressions)
    allows_space = expressions.dialect.SPACED_CALLS
    previous = None
    for token in _TOKEN.finditer(source, node.start_byte, node.end_byte):
        if token["open"] and chain.name and (allows_space or source[token.start() - 1] > ord(" ")):
            yield chain.position, UNKNOWN, chain.call(is_macro=token[0].startswith(b"!"))
        else:
            if chain.name and not expressions.scopes.local(chain.name, chain.position):
                yield chain.position, chain.expression, None
            chain.advance(token, previous)
        previous = token


class _Chain:
    """Tracks the chain of names and calls, such as `a.b().c`, that ends at the latest token."""

    def __init__(self, expressions: Expressions) -> None:
        self.expression = UNKNOWN
        self.name = ""
        """The latest token if it is a name, and otherwise empty."""
        self.position = 0
        self._expressions = expressions
        self._results: list[int] = []
        """For each open bracket, the expression that the chain continues with once it is closed."""

    def call(self, *, is_macro: bool) -> int:
        """Record a call of the latest name, and return the call's index."""
        expressions = self._expressions
        callee = expressions.derive(op.MACRO, self.expression) if is_macro else self.expression
        call = expressions.call(Call(callee, self.name, expressions.scope_at(self.position), certainty=op.IN_MACRO))
        self._results.append(expressions.add(op.RESULT, call) if callee else UNKNOWN)
        self.expression, self.name = UNKNOWN, ""
        return call

    def advance(self, token: re.Match[bytes], previous: re.Match[bytes] | None) -> None:
        """Read a token that does not open a call."""
        text, self.name = token[0].decode(errors="replace"), ""
        if token["name"] and text not in _KEYWORDS and not (previous and previous[0] in _DECLARING):
            self._add_name(text.replace("$crate", "crate"), token.start(), is_member=bool(previous and previous["dot"]))
        elif token["close"]:
            self.expression = self._results.pop() if self._results else UNKNOWN
        elif not token["dot"]:
            if text[-1] in "([{":
                self._results.append(UNKNOWN)
            self.expression = UNKNOWN

    def _add_name(self, name: str, position: int, *, is_member: bool) -> None:
        if not name.isidentifier():
            self.expression = UNKNOWN
            return
        self.name, self.position = name, position
        if is_member:
            self.expression = self._expressions.member(self.expression, name)
        else:
            self.expression = self._expressions.name(name, position)
