"""Java."""

from exporter.languages.java.dialect import Java
from exporter.languages.java.packages import JAVA_LANG, Packages
from exporter.languages.scoped.language import scoped_language
from exporter.languages.scoped.rules import Rules, families, one_of, words
from exporter.languages.syntax import Grammar

_RULES = Rules(
    Packages,
    one_of(JAVA_LANG),
    built_in_members=words(
        "equals hashCode toString getClass clone notify notifyAll wait name ordinal values valueOf compareTo"
    ),
    standard_roots=words("java javax"),
    outer_namespaces=False,
    closed=True,
    overloads=True,
    inherits_overloads=True,
    element_getters=words("get next getFirst getLast peek poll pop orElse orElseThrow getValue"),
    keeping=words("iterator values"),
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
    Grammar("tree-sitter-java", ("java/captures.scm",), by_match=True),
    Java,
    _RULES,
    tests=r"(^|/)src/\w+Test/|(Tests?|TestCase|[a-z]IT)\.java$",
    manifests=("/pom.xml", "/build.gradle", "/build.gradle.kts"),
)
