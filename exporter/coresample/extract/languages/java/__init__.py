"""Defines the Java language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.java.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

JAVA_LANG = r"""
    Object String(Builder|Buffer)? CharSequence Class(Loader)? Enum Record Number Integer Long Short Byte Double Float
    Boolean Character Void Math StrictMath System Runtime Thread(Local)? Process(Builder)? Runnable Iterable Comparable
    Appendable AutoCloseable Cloneable Throwable Exception Error StackTraceElement Package Module
    (Runtime|Illegal\w+|NullPointer|Arithmetic|ClassCast|ClassNotFound|\w*IndexOutOfBounds|Interrupted|NumberFormat)Exception
    (UnsupportedOperation|NoSuch(Field|Method)|Instantiation|Security|CloneNotSupported|ReflectiveOperation)Exception
    (Assertion|OutOfMemory|StackOverflow|Internal|Linkage|NoClassDefFound)Error
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.java.packages import Packages

    return Packages


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.java.dialect import Java

    return Java


_RULES = Rules(
    _load_layout,
    OneOf(JAVA_LANG),
    built_in_members=words(
        "equals hashCode toString getClass clone notify notifyAll wait name ordinal values valueOf compareTo"
    ),
    standard_roots=words("java javax"),
    outer_namespaces=False,
    closed=True,
    overloads=True,
    inherits_overloads=True,
    element_getters=words("get next getFirst getLast peek poll pop orElse orElseThrow getValue"),
    type_preserving_methods=words("iterator values"),
    primitives=families(
        text="String CharSequence",
        integer="int long short byte Integer Long Short Byte",
        real="double float Double Float",
        boolean="boolean Boolean",
        character="char Character",
        any="Object",
    ),
)

JAVA = scoped_language(
    "java",
    ".java",
    ScopedGrammar("tree-sitter-java", ("java/captures.scm",), gaps=GAPS),
    _load_dialect,
    _RULES,
    tests=r"(^|/)src/(\w+Test|it/java|testFixtures)/|(Tests?|TestCase|[a-z]IT)\.java$",
    manifests=("/pom.xml", "/build.gradle", "/build.gradle.kts"),
)
