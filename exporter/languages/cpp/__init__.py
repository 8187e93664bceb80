"""C++: C's query, includes and repairs, with classes, namespaces and overloads."""

from dataclasses import replace

from exporter.languages.c import REPAIRS, TESTS
from exporter.languages.c.library import C_LIBRARY
from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families, words

_RULES = Rules(
    Deferred("c.includes:Includes"),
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
_GRAMMAR = ScopedGrammar("tree-sitter-cpp", ("c/captures.scm", "cpp/captures.scm"), repairs=REPAIRS)

CPP = scoped_language(
    "cpp",
    ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl",
    _GRAMMAR,
    Deferred("cpp.dialect:Cpp"),
    _RULES,
    tests=TESTS,
)
C_HEADER = replace(
    scoped_language("c", ".h", _GRAMMAR, Deferred("cpp.dialect:CppOrC"), _RULES, tests=TESTS), key="header"
)
