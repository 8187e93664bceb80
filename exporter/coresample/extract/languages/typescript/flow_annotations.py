"""Reads a JavaScript file that is marked `@flow` with TypeScript's grammar, since their annotations are much alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from tree_sitter import Node

from coresample.extract.languages.javascript import JAVASCRIPT
from coresample.extract.languages.repairs import Rewrite
from coresample.extract.languages.syntax import Grammar, ParsedFile
from coresample.extract.languages.typescript import TSX

_PRAGMA = re.compile(rb"(?m)^[ \t]*+(?://|/?\*+)[ \t]*+@flow\b")
_HEADER_BYTES = 4000

_GAPS = (
    # import typeof A from "a", opaque type A = B
    Rewrite(rb"import (typeof) ", b"type"),
    Rewrite(rb"(opaque) type \w+(: [\w.]+)?"),
    # {| a: B |}
    Rewrite(rb"\{(\|)|(\|)\}"),
    # { +a: B, -[c: D]: E }
    Rewrite(rb"(?:^|[{,;]|static)[ \t]*+([+-])(?=[\w$]+\??:|\[)", at_errors=True),
    # { a: B, ... }
    Rewrite(rb"(\.\.\.,?)(?=\s*+\})"),
    # type A = { ...B }
    Rewrite(rb"(\.\.\.)(?=[A-Z$][\w$.]*+\s*+[,}])", at_errors=True),
    # { [string]: A }
    Rewrite(rb"(\[\w+\])(?=: )", b"a", at_errors=True),
    # a: ?() => B, Array<*>
    Rewrite(rb"(?:[:<,=|]|=>)\s*+(\?)(?=[\w$({\['\"])"),
    Rewrite(rb"[<,] ?(\*)(?=[,>])", b"A"),
    # function f<A: B>(), class A<+B>
    Rewrite(rb"<([+-])?[A-Z]\w*(: [\w$.?]+(?:<[^<>]*>)?)?(?=[,>]| =)"),
    # (a: any)
    Rewrite(rb"[\w)\]}'\"](: [\w$.?]+(?:<[^<>]*>)?)\)(?!\s*+(?:=>|[{:]))", at_errors=True),
    # A<>, interface { a: B }
    Rewrite(rb"[\w$](<>)(?=[\s,;)|>=\[])(?<!return<>)|[:=] (interface) \{"),
    # (A | null) => B, A => B
    Rewrite(rb": (\([\w$.|?<> ]+\))(?= =>)", b"(a)", at_errors=True),
    Rewrite(rb"\w\??: ([A-Z][\w$.]+)(?= =>)", b"()", at_errors=True),
    # function f(a): boolean %checks
    Rewrite(rb"(%checks)"),
)
_WITH_TYPES = replace(TSX.grammar, gaps=(*_GAPS, *TSX.grammar.gaps))


@dataclass(frozen=True)
class _GrammarByPragma(Grammar):
    def hides_code(self, source: bytes) -> bool:
        return _PRAGMA.search(source, 0, _HEADER_BYTES) is not None

    def tree(self, source: bytes, root: Node | None = None) -> tuple[Node, int | None]:
        return _WITH_TYPES.tree(source) if self.hides_code(source) else super().tree(source, root)

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        return Grammar.query(_WITH_TYPES if self.hides_code(source) else self, source, root, ranges)


JAVASCRIPT_OR_FLOW = replace(
    JAVASCRIPT, grammar=_GrammarByPragma(*(getattr(JAVASCRIPT.grammar, field.name) for field in fields(Grammar)))
)
