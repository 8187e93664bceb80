"""Defines the C# language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.csharp.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

# These are the most common names in the namespaces that a project imports implicitly.
_IMPLICIT_USINGS = r"""
    nameof Object String Console Math Convert Enum Array Type Guid Uri Random Environment Activator GC Lazy Tuple
    Nullable DateTime(Offset)? TimeSpan (ReadOnly)?(Span|Memory) Action Func IDisposable Attribute Exception
    StringCompar(er|ison)
    (Argument(Null|OutOfRange)?|InvalidOperation|Not(Supported|Implemented)|Format|ObjectDisposed|Aggregate|IO)Exception
    I?(ReadOnly)?(List|Dictionary|Collection|Set) IEnumera(ble|tor) Enumerable HashSet Queue Stack KeyValuePair
    (Value)?Task Thread Interlocked CancellationToken(Source)? File Directory Path (Memory|File)?Stream
    (Text|String|Stream)(Reader|Writer) HttpClient
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.csharp.projects import Projects

    return Projects


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.csharp.dialect import CSharp

    return CSharp


_RULES = Rules(
    _load_layout,
    OneOf(_IMPLICIT_USINGS),
    built_in_members=words("Equals GetHashCode ToString GetType MemberwiseClone ReferenceEquals HasFlag"),
    standard_roots=words("System"),
    reopens_types=True,
    overloads=True,
    inherits_overloads=True,
    overrides_are_marked=True,
    extensions="imported",
    receiver_is_parameter=True,
    optionals=words("Task ValueTask"),
    element_getters=words("First FirstOrDefault Last LastOrDefault Single SingleOrDefault Peek Pop Dequeue"),
    type_preserving_methods=words("Where ToList ToArray OrderBy Skip Take ConfigureAwait"),
    primitives=families(
        text="string",
        integer="int long short byte uint ulong",
        real="double float decimal",
        boolean="bool",
        character="char",
        any="object",
    ),
)

CSHARP = scoped_language(
    "csharp",
    ".cs",
    ScopedGrammar("tree-sitter-c-sharp", ("csharp/captures.scm",), gaps=GAPS),
    _load_dialect,
    _RULES,
    tests=r"\.(Unit|Integration)?Tests?/|Tests?\.cs$",
    manifests=(".csproj",),
)
