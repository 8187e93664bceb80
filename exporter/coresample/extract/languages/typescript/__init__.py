"""Defines the TypeScript language. It uses JavaScript's readers and import rules with two more grammars."""

from dataclasses import replace

from coresample.extract.languages.javascript import JAVASCRIPT
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.extract.languages.syntax import Grammar

_UNKNOWN_SYNTAX = (
    *JAVASCRIPT.grammar.unknown_syntax,
    # export type * from "a"
    rb"\bexport\s+(type)\s*\*",
    # interface A<in T, out U>
    rb"[<,]\s*(in\s+out|in|out)\s+\w+\s*(?=[,>=]|extends\b)",
    # import("a").B<C>, import("a").B[]
    rb"\bimport\([^()]*\)(?:\.\w+)+((?:<(?:[^<>;]|<[^<>;]*>)*>|\[\])+)(?!\()",
)

_GRAMMAR = Grammar(
    "tree-sitter-typescript",
    ("javascript/captures.scm", "typescript/captures.scm"),
    "language_typescript",
    _UNKNOWN_SYNTAX,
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
