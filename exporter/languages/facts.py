"""What one source file says by itself. It depends on the file's content alone, so it is cached by content."""

from msgspec import Struct

from exporter.languages.flow.facts import Flow
from exporter.languages.scoped.facts import Names


class Complexity(Struct, array_like=True, frozen=True, gc=False):
    """A function's scores, its inner functions included."""

    cyclomatic: int
    cognitive: int
    nesting: int


class Symbol(Struct, array_like=True, gc=False):
    """A declaration. `name` holds its enclosing named scopes (`Job.run`) and is unique in its file (`run~2`)."""

    name: str
    kind: str
    start_line: int
    end_line: int
    exported: bool
    signature: str
    purpose: str = ""
    """The first sentence of its doc string or doc comment."""
    complexity: Complexity | None = None
    """Set for functions and methods only."""
    inner: bool = False
    """Some function encloses it, and that function's scores include it."""
    anonymous: bool = False
    """It has no name of its own, and is named for what it is passed to."""
    signature_hash: int = 0
    body_hash: int = 0
    doc_hash: int = 0
    constructor: bool = False
    invoked: bool = False
    """The language or a framework calls it, as with `main`, an operator or an override."""
    test: bool = False
    """It is a test, or for tests, whatever its file is."""


WHOLE_MODULE = ""
WILDCARD = "*"


class ImportedName(Struct, array_like=True, gc=False):
    """One thing that an import takes from its module."""

    name: str
    """As that module knows it, or `WHOLE_MODULE`, or `WILDCARD`."""
    uses: dict[str, int] = {}
    """Uses in this file, by the members read: `lib.Job.run()` counts under `Job.run`, and a bare `lib` under ``.

    A wildcard holds every name that the file uses without binding it."""
    offered_as: tuple[str, ...] = ()
    """The names under which other files can import it from this one."""
    re_exported: bool = False
    """The file says that it passes the name on."""


class Import(Struct, array_like=True, gc=False):
    """One written import of one module."""

    specifier: str
    start_line: int
    end_line: int
    type_only: bool
    deferred: bool
    names: list[ImportedName]
    """Never empty: an import made for its effects takes the whole module and does not use it."""


class CodeFacts(Struct, array_like=True):
    symbols: list[Symbol]
    """In source order, each before those that it encloses."""
    purpose: str = ""
    only_re_exports: bool = False
    syntax_error_line: int | None = None
    imports: list[Import] = []
    exports: dict[str, str] = {}
    """What other files can import of the file's own: the name that they write, and its symbol (`` if it has none)."""
    wildcard_names: list[str] | None = None
    """What a wildcard import of this file takes, where the file lists that (`__all__`)."""
    flow: Flow | None = None
    names: Names | None = None
    """In place of `imports`, `exports` and `flow`, in a language whose declarations say what a name means."""
    language: str = ""
    """Where the content says more than the extension, as in a `.h` file."""
