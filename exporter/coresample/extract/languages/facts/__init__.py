"""Defines the facts of one source file. They depend on the file's content alone, so they are cached by content."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.bodies import Body
from coresample.extract.languages.facts.flow import Flow
from coresample.extract.languages.facts.module_uses import ModuleUses
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.facts.named_files import NamedFiles
from coresample.extract.languages.facts.refactoring import Advice
from coresample.extract.languages.facts.scoped import Names
from coresample.extract.languages.facts.tokens import Tokens

Exposure = Literal["decorator", "property", "value"]


class Complexity(Struct, array_like=True, frozen=True, gc=False):
    """A function's scores. The first three include those of all its inner functions."""

    cyclomatic: int
    cognitive: int
    nesting: int
    own_cognitive: int = 0
    """The cognitive complexity without the inner functions that are symbols."""
    parameters: int = 0
    largest_condition: int = 0
    """The most operands in one boolean expression, outside the inner functions that are symbols."""


class LineCost(Struct, array_like=True, frozen=True, gc=False):
    """What one construct adds to a function's own cognitive complexity."""

    line: int
    cost: int
    construct: str


class Symbol(Struct, array_like=True, gc=False):
    """A declaration. Its `name` includes the enclosing named scopes (`Job.run`) and is unique in its file (`run~2`)."""

    name: str
    kind: str
    start_line: int
    end_line: int
    exported: bool
    signature: str
    purpose: str = ""
    """The first sentence of the docstring or doc comment."""
    complexity: Complexity | None = None
    """The scores, which only functions and methods have."""
    advice: Advice | None = None
    """How to simplify a complex function. It is None if the function was not analysed for that."""
    inner: bool = False
    """Whether a function encloses the symbol. That function's scores then include it."""
    anonymous: bool = False
    """Whether the symbol has no name of its own, and is named after the call that it is passed to."""
    signature_hash: int = 0
    body_hash: int = 0
    doc_hash: int = 0
    constructor: bool = False
    invoked: bool = False
    """Whether the language or a framework calls the symbol, as with `main`, an operator or an override."""
    test: bool = False
    """Whether the symbol is a test or test support, whatever the role of its file."""
    runnable: bool = False
    """Whether an annotation or a macro makes the symbol a test that a runner runs."""
    exposure: Exposure | None = None
    """How the declaration itself lets the symbol run without a call, as a decorator does."""
    named_by_string: bool = False
    """Whether a part of the symbol's own name comes from a string literal, without the quotes."""
    line_costs: tuple[LineCost, ...] = ()
    """The costs in line order. They add up to the own cognitive complexity."""


WHOLE_MODULE = ""
WILDCARD = "*"


class Usage(IntEnum):
    """The most that a file needs of an imported name. TypeScript drops an import of which no value is needed."""

    NONE = 0
    TYPE = 1
    NULLABLE_METADATA = 2
    """As `METADATA`, in a union with `null` or `undefined`."""
    METADATA = 3
    """It is the type of something decorated, which `emitDecoratorMetadata` turns into a value."""
    EXPORT = 4
    """It is exported again, as whatever it is."""
    VALUE = 5
    MARKED_TYPE = 6
    """It is imported as in `import { type A }`."""


class ImportedName(Struct, array_like=True, gc=False):
    """One name that an import takes from its module."""

    name: str
    """The name in the imported module, or `WHOLE_MODULE`, or `WILDCARD`."""
    uses: dict[str, int] = {}
    """The number of uses in this file, keyed by the members that are read.

    `lib.Job.run()` counts under `Job.run`, and a bare `lib` under the empty string. For a wildcard, the keys are all
    the names that the file uses without binding them.
    """
    offered_as: tuple[str, ...] = ()
    """The names under which other files can import it from this one."""
    re_exported: bool = False
    """Whether the file explicitly re-exports the name."""
    usage: Usage = Usage.VALUE


class Import(Struct, array_like=True, gc=False):
    """One import of one module, as it is written in the source."""

    specifier: str
    start_line: int
    end_line: int
    type_only: bool
    deferred: bool
    names: list[ImportedName]
    """The imported names. There is always one: an import for side effects takes the whole module and has no uses."""
    optional: bool = False
    """Whether it is an address that a server may supply. It then counts only if it leads to a file."""


class FreeName(Struct, array_like=True, gc=False):
    """A name that a module uses without declaring or importing it."""

    name: str
    line: int
    """The line of its first use."""
    uses: int
    type_only: bool
    is_component: bool
    """Whether it is written as a tag. Components have names of their own, apart from those of other values."""


class UnreadPart(Struct, array_like=True, gc=False):
    """A part of a parsed file that is in a language that we do not read, such as a component's Pug template."""

    language: str
    """The language as the file names it."""
    start_line: int
    end_line: int


class CodeFacts(Struct, array_like=True):
    symbols: list[Symbol]
    """The symbols in source order, each before those that it encloses."""
    purpose: str = ""
    only_re_exports: bool = False
    syntax_error_line: int | None = None
    syntax_error_lines: list[int] = []
    """Every line on which code starts that we could not parse, in order."""
    errors_are_harmless: bool = False
    """Whether that code is sure to hide no function, import or call."""
    imports: list[Import] = []
    exports: dict[str, str] = {}
    """Maps each exported name that the file defines itself to its symbol's name, which is empty if it has no symbol."""
    wildcard_names: list[str] | None = None
    """The names that a wildcard import of this file takes, if the file lists them (`__all__`)."""
    flow: Flow | None = None
    names: Names | None = None
    """The facts that replace `imports`, `exports` and `flow` in a language whose names are resolved by declarations."""
    language: str = ""
    """The language, if the content identifies it better than the extension does, as in a `.h` file."""
    offers: list[Offer] = []
    top_level_hash: int = 0
    """A hash of the code outside all symbols."""
    bodies: list[Body] = []
    name_uses: NameUses | None = None
    tokens: list[Tokens] = []
    script: str = ""
    """The language that the `#!` line names, in a file whose name gives none."""
    named_files: list[NamedFiles] = []
    free_names: list[FreeName] = []
    module_uses: ModuleUses | None = None
    test_lines: list[tuple[int, int]] = []
    """The first and the last line of each part of the file that only tests compile."""
    unread_macro_line: int | None = None
    """The line of the first macro whose body holds functions that could not be read."""
    search_paths: list[str] = []
    """The folders in which a notebook's imports are looked for first, relative to its own."""
    skipped_cell_line: int | None = None
    """The line of the first error in a notebook's cells that do not parse and declare nothing."""
    unread_parts: list[UnreadPart] = []
    only_loads: bool = False
    """Whether the file is a page that loads scripts and holds none. It has imports, but does not count as code."""
