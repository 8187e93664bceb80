"""Defines the JavaScript language, with JSX. The readers here also handle the nodes that TypeScript adds."""

from coresample.extract.languages.javascript.flow import CONVENTIONS
from coresample.extract.languages.javascript.gaps import GAPS
from coresample.extract.languages.javascript.module import read_module
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.language import Language, ValueFlowSemantics
from coresample.extract.languages.syntax import Grammar

JAVASCRIPT = Language(
    name="javascript",
    key="javascript",
    extensions=(".js", ".mjs", ".cjs", ".jsx"),
    grammar=Grammar("tree-sitter-javascript", ("javascript/captures.scm", "javascript/jsx.scm"), "language", gaps=GAPS),
    read_facts=read_module,
    semantics=ValueFlowSemantics(JavaScriptResolver, CONVENTIONS),
    manifests=("/package.json",),
)
