"""JavaScript, with JSX. The readers here also know the nodes that TypeScript adds."""

from exporter.languages.javascript.flow import CONVENTIONS
from exporter.languages.javascript.module import read_module
from exporter.languages.javascript.resolver import JavaScriptResolver
from exporter.languages.language import Flowing, Language
from exporter.languages.syntax import Grammar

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
    semantics=Flowing(JavaScriptResolver, CONVENTIONS),
    manifests=("/package.json",),
)
