"""Defines the TypeScript language. It uses JavaScript's readers and import rules with two more grammars."""

from dataclasses import replace

from coresample.extract.languages.javascript import JAVASCRIPT
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.extract.languages.syntax import Grammar
from coresample.extract.languages.typescript.gaps import GAPS

_GRAMMAR = Grammar(
    "tree-sitter-typescript",
    ("javascript/captures.scm", "typescript/captures.scm"),
    "language_typescript",
    gaps=GAPS,
)

TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    key="typescript",
    extensions=(".ts", ".mts", ".cts"),
    grammar=_GRAMMAR,
    stub_suffixes=DECLARATION_SUFFIXES,
)

TSX = replace(
    TYPESCRIPT,
    key="tsx",
    extensions=(".tsx",),
    grammar=replace(_GRAMMAR, queries=(*_GRAMMAR.queries, "javascript/jsx.scm"), entry_point="language_tsx"),
)
