"""Defines the C language. Its headers are parsed as C++, since a `.h` file may be either."""

from typing import TYPE_CHECKING

from coresample.extract.languages.c.gaps import GAPS
from coresample.extract.languages.c.library import C_LIBRARY
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

TESTS = r"(^|/)(test[_-][^/]*|[^/]*[_-](unit)?tests?|[^/]*[a-z]Tests?|tests?)\.\w+$"


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.c.dialect import C

    return C


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.c.includes import Includes

    return Includes


C_LANGUAGE = scoped_language(
    "c",
    ".c",
    ScopedGrammar(
        "tree-sitter-c",
        ("c/declarations.scm", "c/captures.scm"),
        naming_queries=("c/declarations.scm",),
        gaps=GAPS,
        often_fails=True,
    ),
    _load_dialect,
    Rules(
        _load_layout,
        OneOf(C_LIBRARY),
        implicit_self=False,
        closed=True,
        macros_hide_functions=True,
        textual_includes=True,
        one_function_per_name=True,
    ),
    tests=TESTS,
)
