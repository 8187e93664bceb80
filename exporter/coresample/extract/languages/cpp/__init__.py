"""Defines the C++ language. It adds classes, namespaces and overloads to C's query, includes and repairs."""

from dataclasses import replace
from typing import TYPE_CHECKING

from coresample.extract.languages.c import TESTS
from coresample.extract.languages.c.library import C_LIBRARY
from coresample.extract.languages.cpp.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.c.includes import Includes

    return Includes


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.cpp.dialect import Cpp

    return Cpp


def _load_header_dialect() -> "type[Dialect]":
    from coresample.extract.languages.cpp.dialect import CppOrC

    return CppOrC


_RULES = Rules(
    _load_layout,
    OneOf(C_LIBRARY + " (static|dynamic|const|reinterpret)_cast typeid noexcept"),
    standard_roots=words("std"),
    overloads=True,
    calls_construct=True,
    inner_names_hide_overloads=True,
    converts_arguments=True,
    open_namespaces=True,
    macros_hide_functions=True,
    textual_includes=True,
    pointers=words("unique_ptr shared_ptr optional"),
    element_getters=words("get front back at top value"),
    primitives=families(
        integer="int unsigned long short size_t", real="double float", boolean="bool", character="char"
    ),
)
_GRAMMAR = ScopedGrammar(
    "tree-sitter-cpp",
    ("c/declarations.scm", "c/captures.scm", "cpp/declarations.scm", "cpp/captures.scm"),
    naming_queries=("c/declarations.scm", "cpp/declarations.scm"),
    gaps=GAPS,
    often_fails=True,
)

CPP = scoped_language(
    "cpp",
    ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl",
    _GRAMMAR,
    _load_dialect,
    _RULES,
    tests=TESTS,
)
C_HEADER = replace(scoped_language("c", ".h", _GRAMMAR, _load_header_dialect, _RULES, tests=TESTS), key="header")
