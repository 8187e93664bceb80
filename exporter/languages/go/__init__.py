"""Go."""

from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules

_BUILT_INS = """
    append cap clear close complex copy delete imag len make max min new panic print println real recover
    any bool byte comparable complex(64|128) error float(32|64) u?int(8|16|32|64|ptr)? rune string
"""

GO = scoped_language(
    "go",
    ".go",
    ScopedGrammar("tree-sitter-go", ("go/captures.scm",)),
    Deferred("go.dialect:Go"),
    Rules(
        Deferred("go.layout:Modules"),
        OneOf(_BUILT_INS),
        implicit_self=False,
        outer_namespaces=False,
        closed=True,
        imports_whole_packages=True,
        classes_before_interfaces=False,
        implements_by_methods=True,
        first_name_takes_value=True,
    ),
    tests=r"_test\.go$|(^|/)testdata/",
    manifests=("/go.mod",),
)
