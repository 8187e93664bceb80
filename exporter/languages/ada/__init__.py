"""Ada."""

from exporter.languages.ada.dialect import Ada
from exporter.languages.ada.library import STANDARD_ROOTS, Library
from exporter.languages.scoped.language import scoped_language
from exporter.languages.scoped.rules import Rules, families, one_of
from exporter.languages.syntax import Grammar

_RULES = Rules(
    Library,
    one_of(r"boolean (long_|short_)*(integer|float) natural positive (wide_)*(string|character) duration true false"),
    standard_roots=STANDARD_ROOTS,
    implicit_self=False,
    overloads=True,
    inherits_overloads=True,
    extensions="primitive",
    receiver_is_parameter=True,
    element_getters=frozenset({"Element", "First_Element", "Last_Element"}),
    primitives=families(text="string", integer="integer natural positive", boolean="boolean", character="character"),
)

ADA = scoped_language(
    "ada",
    ".ads .adb .ada",
    Grammar("tree-sitter-ada", ("ada/captures.scm",), by_match=True),
    Ada,
    _RULES,
    tests=r"(^|/)testsuite/|[_-]tests?\.ad[sb]$|(^|/)test_[^/]*$",
    manifests=("/alire.toml",),
)
