"""Finds the calls in a macro's text, which no grammar parses: `a.b(`, `a::b(` and `a!(`."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from exporter.languages.scoped import facts as op
from exporter.languages.scoped.expressions import Expressions
from exporter.languages.scoped.facts import UNKNOWN, Call
from exporter.languages.scoped.rules import words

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
    """The position and the expression of each name, with its call if it is called."""
    source = expressions.dialect.file.source
    current, name, at, after_dot, previous = UNKNOWN, "", 0, False, b""
    results: list[int] = []
    for token in _TOKEN.finditer(source, node.start_byte, node.end_byte):
        text = token[0].decode(errors="replace")
        if token["open"] and name and (expressions.dialect.SPACED_CALLS or source[token.start() - 1] > ord(" ")):
            callee = expressions.derive(op.MACRO, current) if text[0] == "!" else current
            call = expressions.call(Call(callee, name, expressions.scope_at(at), certainty=op.IN_MACRO))
            yield at, UNKNOWN, call
            results.append(expressions.add(op.RESULT, call) if callee else UNKNOWN)
            current, name = UNKNOWN, ""
        else:
            if name and not expressions.scopes.local(name, at):
                yield at, current, None
            name = ""
            if token["name"] and text not in _KEYWORDS and previous not in _DECLARING:
                name, at = text.replace("$crate", "crate"), token.start()
                if not name.isidentifier():
                    current, name = UNKNOWN, ""
                else:
                    current = expressions.member(current, name) if after_dot else expressions.name(name, at)
            elif token["close"]:
                current = results.pop() if results else UNKNOWN
            elif not token["dot"]:
                results += [UNKNOWN] * (text[-1] in "([{")
                current = UNKNOWN
        after_dot, previous = bool(token["dot"]), token[0]
