"""Kotlin, which shares its packages with Java."""

import re

from exporter.languages.java.packages import JAVA_LANG, Packages
from exporter.languages.kotlin.dialect import Kotlin
from exporter.languages.scoped.language import scoped_language
from exporter.languages.scoped.rules import Rules, families, one_of, words
from exporter.languages.syntax import Grammar

_DEFAULT_IMPORTS = r"""
    Any Unit Nothing Int Char U(Int|Long|Short|Byte) \w*Array Pair Triple Regex Result Lazy Sequence Comparator
    (Mutable)?(List|Set|Map|Collection|Iterable|Iterator) ArrayList (Linked)?Hash(Map|Set) NoSuchElementException
    (\w+[aA]rray|array|(mutable|array|hash|linked|sorted)?([lL]ist|[sS]et|[mM]ap)|sequence)Of(NotNull|Nulls)?
    (empty|build)(List|Set|Map|Array|Sequence|String) (require|check)(NotNull)? error assert TODO print(ln)? readLine
    readln(OrNull)? run(Catching)? with repeat lazy maxOf minOf compareBy(Descending)? sequence generateSequence
    synchronized enumValues enumValueOf
"""
_RULES = Rules(
    Packages,
    one_of(JAVA_LANG + _DEFAULT_IMPORTS),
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


def _end_last_members(source: bytes, _: object) -> bytes:
    """The grammar wants a line break or a semicolon after a class's last member."""
    return _LAST_MEMBER.sub(rb"\1;}", source)


_LAST_MEMBER = re.compile(rb"(\b(?:class|object|interface)\b[^{}\n]*\{(?:[^{}\n]|\{[^{}\n]*\})*[^\s;{]) \}")

KOTLIN = scoped_language(
    "kotlin",
    ".kt .kts",
    Grammar("tree-sitter-kotlin", ("kotlin/captures.scm",), repairs=(_end_last_members,), by_match=True),
    Kotlin,
    _RULES,
    tests=r"(^|/)src/\w+Test/|(Tests?|[a-z]IT)\.kt$",
)
