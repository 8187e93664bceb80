"""A file's declarations, imports and call sites, with the expressions that say which names they involve.

An expression is `(operation, first, second)`, and is referred to by its place in `Names.expressions`. Local variables
are gone: each is replaced by its declared type, or by what it was given. So `Job job; job.run()` calls
`MEMBER(INSTANCE(NAME("Job")), "run")`. A *scope* is 1 + the place of a declaration, or 0 for the file.
"""

from typing import Any

from msgspec import Struct

Expression = tuple[int, Any, Any]

UNKNOWN = 0
"""Both the operation, and the place of every file's first expression."""
NAME = 1
"""A scope and a name."""
ROOT = 2
"""The namespace that holds all others."""
MEMBER = 3
"""An owner and a name."""
SELF = 4
"""The instance that the code of a scope belongs to."""
SUPER = 5
"""As `SELF`, without the members of its own type."""
OWN_TYPE = 6
"""The type that a scope belongs to."""
INSTANCE = 7
"""A value of a type; or, with 1 as the second operand, the value that a name has."""
GENERIC = 8
"""A type, and a place in `Names.lists` for its arguments."""
BUILT_IN = 9
"""A type of the language's own, by name."""
RESULT = 10
"""A place in `Names.calls`."""
ELEMENT = 11
"""What a collection holds."""
UNWRAPPED = 12
"""What an optional value or a pointer holds."""
PART = 13
"""A tuple and a position."""
MACRO = 14
"""A name that is called as a macro, where those are kept apart."""
PARAMETER = 15
"""A type parameter, with its bound."""
AS_TYPE = 16
"""The type that a name means, or that a value has."""
OWN_NAMESPACE = 17
"""The namespace around a scope."""

TUPLE, COLLECTION = "()", "[]"
"""The names of built-in types that have none."""

# The kinds of a declaration.
NAMESPACE, TYPE, EXTENSION, ALIAS, FUNCTION, CONSTRUCTOR, VALUE, VARIANT, MACRO_RULE = range(9)

# Bits of `Declaration.flags`.
LOCAL = 1
"""Other files cannot name it."""
STATIC = 2
PROTOTYPE = 4
"""It announces what is defined elsewhere."""
FINAL = 8
"""No call of it can run an override."""
VARIADIC = 16
INTERFACE = 32
FOREIGN = 64
"""It is defined in another language."""
SPECIALISED = 128
"""It takes the place of a template for some arguments."""
GENERATED = 256
"""The compiler writes it, unless the type does."""
RENAMING = 512
"""An alias that may stand for anything, and not only for a type."""
MIXIN = 1024
"""An `INTERFACE` whose methods come before those of a base class."""
OVERRIDE = 2048
"""It says that it takes an inherited method's place."""
ASYNC = 4096
"""A call of it must be awaited, which tells it from an overload that need not be."""

# When a call is a call site.
CERTAIN = 0
IN_MACRO = 1
"""Always, but it is read from tokens, so a name that matches nothing proves nothing."""
UNLESS_DATA = 2
"""Unless it turns out to index an array or to convert a value."""
IF_PLACED = 3

NO_SYMBOL = -1
WILDCARD = "*"
ANY_LABEL = "*"
"""The label of an argument that fills any parameter, as a trailing closure does."""


class Declaration(Struct, array_like=True, gc=False):
    kind: int
    name: str
    scope: int
    place: int = NO_SYMBOL
    """Of its symbol."""
    flags: int = 0
    type: int = UNKNOWN
    """What it holds, returns or stands for."""
    owner: int = UNKNOWN
    """The type that it adds to, from outside that type's declaration."""
    bases: list[int] = []
    parameters: list[int] = []
    labels: list[str] = []
    required: int = 0
    profile: str = ""
    """Its parameters' types in short, which tell overloads apart."""
    prepended: list[int] = []
    """Those of its bases whose methods come before its own."""


class Import(Struct, array_like=True, gc=False):
    specifier: str
    start_line: int = 0
    end_line: int = 0
    scope: int = 0
    path: int = UNKNOWN
    """What it names, unless only the project's layout can say."""
    binds: str = ""
    """The name that it brings into its scope, or `WILDCARD`."""
    keyword: str = ""
    """Its kind, where the layout needs that."""
    offered: bool = False
    """It holds for all the code of its namespace, in other files too."""
    passed_on: bool = False
    implied: bool = False
    """It says where a part of the module lies, and takes nothing from it."""
    is_dependency: bool = True
    """Otherwise it only shortens names that another statement has imported."""
    only_types: bool = False
    deferred: bool = False
    only_callable: bool = False
    """As a type or a value, the name keeps the meaning that it had."""


class Call(Struct, array_like=True, gc=False, frozen=True):
    callee: int
    name: str
    scope: int = 0
    arguments: tuple[int, ...] | None = None
    """None where they are not known, or say nothing."""
    labels: tuple[str, ...] = ()
    certainty: int = CERTAIN
    awaited: bool = False


class Names(Struct, array_like=True, gc=False):
    expressions: list[tuple[int, int | str, int | str]] = []
    lists: list[list[int]] = []
    declarations: list[Declaration] = []
    imports: list[Import] = []
    calls: list[Call] = []
    sites: list[tuple[int, int, int]] = []
    """A line, a caller (1 + the place of a symbol, or 0), and a place in `calls`. Sorted."""
    uses: list[tuple[int, int, int, int]] = []
    """An expression that is not called, its user, its first line there, and how often it stands there."""
    package: str = ""
    """The name that the file gives to its package, where its folder says which that is."""
    too_deep: bool = False
