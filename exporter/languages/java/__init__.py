"""Java."""

from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families, words

JAVA_LANG = r"""
    Object String(Builder|Buffer)? CharSequence Class(Loader)? Enum Record Number Integer Long Short Byte Double Float
    Boolean Character Void Math StrictMath System Runtime Thread(Local)? Process(Builder)? Runnable Iterable Comparable
    Appendable AutoCloseable Cloneable Throwable Exception Error StackTraceElement Package Module
    (Runtime|Illegal\w+|NullPointer|Arithmetic|ClassCast|ClassNotFound|\w*IndexOutOfBounds|Interrupted|NumberFormat)Exception
    (UnsupportedOperation|NoSuch(Field|Method)|Instantiation|Security|CloneNotSupported|ReflectiveOperation)Exception
    (Assertion|OutOfMemory|StackOverflow|Internal|Linkage|NoClassDefFound)Error
"""
_RULES = Rules(
    Deferred("java.packages:Packages"),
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
    ScopedGrammar("tree-sitter-java", ("java/captures.scm",)),
    Deferred("java.dialect:Java"),
    _RULES,
    tests=r"(^|/)src/\w+Test/|(Tests?|TestCase|[a-z]IT)\.java$",
    manifests=("/pom.xml", "/build.gradle", "/build.gradle.kts"),
)
