"""Defines the facts of one source file. They depend on the file's content alone, so they are cached by content."""

from typing import Literal

from msgspec import Struct

from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.bodies import Body
from coresample.extract.languages.facts.flow import Flow
from coresample.extract.languages.facts.refactoring import Advice
from coresample.extract.languages.facts.scoped import Names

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


class Import(Struct, array_like=True, gc=False):
    """One import of one module, as it is written in the source."""

    specifier: str
    start_line: int
    end_line: int
    type_only: bool
    deferred: bool
    names: list[ImportedName]
    """The imported names. There is always one: an import for side effects takes the whole module and has no uses."""


class CodeFacts(Struct, array_like=True):
    symbols: list[Symbol]
    """The symbols in source order, each before those that it encloses."""
    purpose: str = ""
    only_re_exports: bool = False
    syntax_error_line: int | None = None
    syntax_error_lines: list[int] = []
    """Every line on which a syntax error starts, in order."""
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
