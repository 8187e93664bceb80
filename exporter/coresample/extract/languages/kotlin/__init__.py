"""Defines the Kotlin language, which shares its packages with Java."""

from typing import TYPE_CHECKING

from coresample.extract.languages.java import JAVA_LANG
from coresample.extract.languages.kotlin.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

_DEFAULT_IMPORTS = r"""
    Any Unit Nothing Int Char U(Int|Long|Short|Byte) \w*Array Pair Triple Regex Result Lazy Sequence Comparator
    (Mutable)?(List|Set|Map|Collection|Iterable|Iterator) ArrayList (Linked)?Hash(Map|Set) NoSuchElementException
    (\w+[aA]rray|array|(mutable|array|hash|linked|sorted)?([lL]ist|[sS]et|[mM]ap)|sequence)Of(NotNull|Nulls)?
    (empty|build)(List|Set|Map|Array|Sequence|String) (require|check)(NotNull)? error assert TODO print(ln)? readLine
    readln(OrNull)? run(Catching)? with repeat lazy maxOf minOf compareBy(Descending)? sequence generateSequence
    synchronized enumValues enumValueOf
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.java.packages import Packages

    return Packages


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.kotlin.dialect import Kotlin

    return Kotlin


_RULES = Rules(
    _load_layout,
    OneOf(JAVA_LANG + _DEFAULT_IMPORTS),
    built_in_members=words("equals hashCode toString let run apply also takeIf takeUnless to use copy values valueOf"),
    standard_roots=words("java javax kotlin"),
    outer_namespaces=False,
    overloads=True,
    inherits_overloads=True,
    calls_construct=True,
    extensions="imported",
    element_getters=words("get first last single firstOrNull lastOrNull singleOrNull getValue getOrNull find"),
    type_preserving_methods=words("apply also takeIf takeUnless copy filter toList toMutableList sortedBy reversed"),
    primitives=families(
        text="String CharSequence",
        integer="Int Long Short Byte",
        real="Double Float",
        boolean="Boolean",
        character="Char",
        any="Any",
    ),
)


KOTLIN = scoped_language(
    "kotlin",
    ".kt .kts",
    ScopedGrammar(
        "tree-sitter-kotlin",
        ("kotlin/captures.scm",),
        gaps=GAPS,
    ),
    _load_dialect,
    _RULES,
    tests=r"(^|/)src/\w+Test/|(Tests?|[a-z]IT)\.kt$",
)
