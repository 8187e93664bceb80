"""Defines the JavaScript language, with JSX. The readers here also handle the nodes that TypeScript adds."""

from coresample.extract.languages.javascript.flow import CONVENTIONS
from coresample.extract.languages.javascript.module import read_module
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.language import Language, ValueFlowSemantics
from coresample.extract.languages.syntax import Grammar

_UNKNOWN_SYNTAX = (
    # import a from "a" assert { type: "json" }
    rb"""\bfrom\s*["'][^"'\n]*["'] *((?:with|assert)\s*\{[^{}]*\})""",
    # <a href="?a=1&b=2">R&D</a>
    rb"(?<![&\s])(&[A-Za-z]\w*)",
    # <a>this & that</a>
    rb"(?<= )(&)(?= [^<>{};]{0,200}</)",
)

JAVASCRIPT = Language(
    name="javascript",
    key="javascript",
    extensions=(".js", ".mjs", ".cjs", ".jsx"),
    grammar=Grammar(
        "tree-sitter-javascript", ("javascript/captures.scm", "javascript/jsx.scm"), "language", _UNKNOWN_SYNTAX
    ),
    read_facts=read_module,
    semantics=ValueFlowSemantics(JavaScriptResolver, CONVENTIONS),
    manifests=("/package.json",),
)
