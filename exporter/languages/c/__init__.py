"""C. Its headers are read as C++, since a `.h` file may be either."""

from exporter.languages.c.library import C_LIBRARY
from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules

TESTS = r"(^|/)(test[_-][^/]*|[^/]*[_-](unit)?tests?|[^/]*[a-z]Tests?|tests?)\.\w+$"
REPAIRS = (
    Deferred("c.repairs.macros:hide_modifiers"),
    Deferred("c.repairs.conditionals:keep_first_branches"),
    Deferred("c.repairs.macros:end_loops"),
    Deferred("c.repairs.macros:hide_macros_of_types"),
)
_REPAIRS_OF_C = (Deferred("c.repairs.macros:name_functions"), *REPAIRS)

C_LANGUAGE = scoped_language(
    "c",
    ".c",
    ScopedGrammar("tree-sitter-c", ("c/captures.scm",), repairs=_REPAIRS_OF_C),
    Deferred("c.dialect:C"),
    Rules(
        Deferred("c.includes:Includes"),
        OneOf(C_LIBRARY),
        implicit_self=False,
        closed=True,
        macros_hide_functions=True,
        textual_includes=True,
        one_function_per_name=True,
    ),
    tests=TESTS,
)
