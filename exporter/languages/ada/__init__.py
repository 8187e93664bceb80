"""Ada."""

from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families

STANDARD_ROOTS = frozenset({"ada", "system", "interfaces", "gnat"})
_RULES = Rules(
    Deferred("ada.library:Library"),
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
    Deferred("ada.dialect:Ada"),
    _RULES,
    tests=r"(^|/)testsuite/|[_-]tests?\.ad[sb]$|(^|/)test_[^/]*$",
    manifests=("/alire.toml",),
)
