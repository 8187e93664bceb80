"""Kotlin, which shares its packages with Java."""

from exporter.languages.java import JAVA_LANG
from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families, words

_DEFAULT_IMPORTS = r"""
    Any Unit Nothing Int Char U(Int|Long|Short|Byte) \w*Array Pair Triple Regex Result Lazy Sequence Comparator
    (Mutable)?(List|Set|Map|Collection|Iterable|Iterator) ArrayList (Linked)?Hash(Map|Set) NoSuchElementException
    (\w+[aA]rray|array|(mutable|array|hash|linked|sorted)?([lL]ist|[sS]et|[mM]ap)|sequence)Of(NotNull|Nulls)?
    (empty|build)(List|Set|Map|Array|Sequence|String) (require|check)(NotNull)? error assert TODO print(ln)? readLine
    readln(OrNull)? run(Catching)? with repeat lazy maxOf minOf compareBy(Descending)? sequence generateSequence
    synchronized enumValues enumValueOf
"""
_RULES = Rules(
    Deferred("java.packages:Packages"),
    OneOf(JAVA_LANG + _DEFAULT_IMPORTS),
    built_in_members=words("equals hashCode toString let run apply also takeIf takeUnless to use copy values valueOf"),
    standard_roots=words("java javax kotlin"),
    outer_namespaces=False,
    overloads=True,
    inherits_overloads=True,
    calls_construct=True,
    extensions="imported",
    element_getters=words("get first last single firstOrNull lastOrNull singleOrNull getValue getOrNull find"),
    keeping=words("apply also takeIf takeUnless copy filter toList toMutableList sortedBy reversed"),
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
        repairs=(Deferred("kotlin.repairs:end_last_members"),),
    ),
    Deferred("kotlin.dialect:Kotlin"),
    _RULES,
    tests=r"(^|/)src/\w+Test/|(Tests?|[a-z]IT)\.kt$",
)
