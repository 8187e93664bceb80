"""Defines the Ada language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.ada.standard import STANDARD_ROOTS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.ada.library import Library

    return Library


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.ada.dialect import Ada

    return Ada


_RULES = Rules(
    _load_layout,
    OneOf(r"boolean (long_|short_)*(integer|float) natural positive (wide_)*(string|character) duration true false"),
    standard_roots=STANDARD_ROOTS,
    implicit_self=False,
    overloads=True,
    inherits_overloads=True,
    extensions="beside_type",
    receiver_is_parameter=True,
    element_getters=frozenset({"Element", "First_Element", "Last_Element"}),
    primitives=families(text="string", integer="integer natural positive", boolean="boolean", character="character"),
)

ADA = scoped_language(
    "ada",
    ".ads .adb .ada",
    ScopedGrammar("tree-sitter-ada", ("ada/captures.scm",)),
    _load_dialect,
    _RULES,
    tests=r"(^|/)testsuite/|[_-]tests?\.ad[sb]$|(^|/)test_[^/]*$",
    manifests=("/alire.toml",),
)
