"""C#."""

from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families, words

# The commonest names of the namespaces that a project imports without a word.
_IMPLICIT_USINGS = r"""
    nameof Object String Console Math Convert Enum Array Type Guid Uri Random Environment Activator GC Lazy Tuple
    Nullable DateTime(Offset)? TimeSpan (ReadOnly)?(Span|Memory) Action Func IDisposable Attribute Exception
    StringCompar(er|ison)
    (Argument(Null|OutOfRange)?|InvalidOperation|Not(Supported|Implemented)|Format|ObjectDisposed|Aggregate|IO)Exception
    I?(ReadOnly)?(List|Dictionary|Collection|Set) IEnumera(ble|tor) Enumerable HashSet Queue Stack KeyValuePair
    (Value)?Task Thread Interlocked CancellationToken(Source)? File Directory Path (Memory|File)?Stream
    (Text|String|Stream)(Reader|Writer) HttpClient
"""
_RULES = Rules(
    Deferred("csharp.projects:Projects"),
    OneOf(_IMPLICIT_USINGS),
    built_in_members=words("Equals GetHashCode ToString GetType MemberwiseClone ReferenceEquals HasFlag"),
    standard_roots=words("System"),
    overloads=True,
    inherits_overloads=True,
    overrides_are_marked=True,
    extensions="imported",
    receiver_is_parameter=True,
    optionals=words("Task ValueTask"),
    element_getters=words("First FirstOrDefault Last LastOrDefault Single SingleOrDefault Peek Pop Dequeue"),
    keeping=words("Where ToList ToArray OrderBy Skip Take ConfigureAwait"),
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
    ScopedGrammar("tree-sitter-c-sharp", ("csharp/captures.scm",)),
    Deferred("csharp.dialect:CSharp"),
    _RULES,
    tests=r"\.(Unit|Integration)?Tests?/|Tests?\.cs$",
    manifests=(".csproj",),
)
