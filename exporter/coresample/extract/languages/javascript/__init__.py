"""Defines the JavaScript language, with JSX. The readers here also handle the nodes that TypeScript adds."""

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.facts.flow import Conventions
from coresample.extract.languages.javascript.gaps import GAPS
from coresample.extract.languages.language import Language, ValueFlowSemantics
from coresample.extract.languages.resolution import Project, Resolver
from coresample.extract.languages.syntax import Grammar, ParsedFile

_CONVENTIONS = Conventions(
    constructors=("constructor",), class_attribute="constructor", has_prototypes=True, default_export="default"
)


def _read_module(file: ParsedFile) -> CodeFacts:
    from coresample.extract.languages.javascript.module import read_module

    return read_module(file)


def _resolver(project: Project) -> Resolver:
    from coresample.extract.languages.javascript.resolver import JavaScriptResolver

    return JavaScriptResolver(project)


JAVASCRIPT = Language(
    name="javascript",
    key="javascript",
    extensions=(".js", ".mjs", ".cjs", ".jsx"),
    grammar=Grammar("tree-sitter-javascript", ("javascript/captures.scm", "javascript/jsx.scm"), "language", gaps=GAPS),
    read_facts=_read_module,
    semantics=ValueFlowSemantics(_resolver, _CONVENTIONS),
    manifests=("/package.json",),
)
