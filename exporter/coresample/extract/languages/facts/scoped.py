"""Defines the declarations, imports and call sites of a file whose names are resolved by declarations.

An expression is a tuple `(operation, first, second)`, and is referred to by its index in `Names.expressions`. Local
variables do not appear, because each is replaced by its declared type or its assigned value. For example, `Job job;
job.run()` calls `MEMBER(INSTANCE(NAME("Job")), "run")`. A *scope* is 1 + the index of a declaration, or 0 for the file.
"""

from typing import Any

from msgspec import Struct

Expression = tuple[int, Any, Any]

UNKNOWN = 0
"""An unknown value. This is both an operation and the index of every file's first expression."""
NAME = 1
"""A name to look up. The operands are the scope and the name."""
ROOT = 2
"""The root namespace, which contains all others."""
MEMBER = 3
"""A member access. The operands are the owner and the name."""
SELF = 4
"""The current instance. The operand is the scope of the code."""
SUPER = 5
"""The current instance without the members of its own type. The operand is that of `SELF`."""
OWN_TYPE = 6
"""The type that encloses the operand, which is a scope."""
INSTANCE = 7
"""A value of the operand's type. If the second operand is 1, the first is a name, and this is the value that it has."""
GENERIC = 8
"""A generic type. The operands are the type, and an index into `Names.lists` for its arguments."""
BUILT_IN = 9
"""A built-in type. The operand is its name."""
RESULT = 10
"""A call's result. The operand is an index into `Names.calls`."""
ELEMENT = 11
"""An element of the operand, which is a collection."""
UNWRAPPED = 12
"""The content of the operand, which is an optional value or a pointer."""
PART = 13
"""One part of a tuple. The operands are the tuple and the position."""
MACRO = 14
"""A name that is called as a macro, in a language where macros have their own namespace."""
PARAMETER = 15
"""A type parameter. The operand is its bound."""
AS_TYPE = 16
"""The type that the operand names, or the type of the operand's value."""
OWN_NAMESPACE = 17
"""The namespace that encloses the operand, which is a scope."""

TUPLE, COLLECTION = "()", "[]"
"""The names that we give to built-in types that have none."""

# These are the kinds of declaration.
NAMESPACE, TYPE, EXTENSION, ALIAS, FUNCTION, CONSTRUCTOR, VALUE, VARIANT, MACRO_RULE = range(9)

# These are the bits of `Declaration.flags`.
LOCAL = 1
"""Other files cannot refer to the declaration."""
STATIC = 2
PROTOTYPE = 4
"""The declaration announces something that is defined elsewhere."""
FINAL = 8
"""A call of the method can never run an override."""
VARIADIC = 16
INTERFACE = 32
FOREIGN = 64
"""The function is defined in another language."""
SPECIALISED = 128
"""The declaration replaces a template for some arguments."""
GENERATED = 256
"""The compiler generates the member, unless the type declares it."""
RENAMING = 512
"""The declaration is an alias that may stand for anything, and not only for a type."""
MIXIN = 1024
"""The declaration is an `INTERFACE` whose methods take precedence over those of a base class."""
OVERRIDE = 2048
"""The method is marked as overriding an inherited one."""
ASYNC = 4096
"""A call of the function must be awaited, which distinguishes it from a synchronous overload."""
DERIVED = 8192
"""The declaration names a superclass, which one that reopens a class need not do."""

# These are the values of `Call.certainty`, which says when a call counts as a call site.
CERTAIN = 0
IN_MACRO = 1
"""The call always counts, but it was read from a macro's tokens, so a name that matches nothing proves nothing."""
UNLESS_DATA = 2
"""The call counts unless it turns out to index an array or to convert a value."""
IF_RESOLVED = 3
"""The call counts only if its target can be found."""

NO_SYMBOL = -1
WILDCARD = "*"
GIVEN_TO_MACRO = "!"
"""The prefix of a name that no code declares, but that a macro is given where it could declare it."""
ANY_LABEL = "*"
"""The label of an argument that can fill any parameter, as a trailing closure does."""


class Declaration(Struct, array_like=True, gc=False):
    kind: int
    name: str
    scope: int
    symbol_index: int = NO_SYMBOL
    """The index of the declaration's symbol, or `NO_SYMBOL`."""
    flags: int = 0
    type: int = UNKNOWN
    """The expression for what a variable holds, a function returns or an alias stands for."""
    owner: int = UNKNOWN
    """The type that the declaration extends from outside that type's body."""
    bases: list[int] = []
    parameters: list[int] = []
    labels: list[str] = []
    required: int = 0
    profile: str = ""
    """The parameter types in short form, which distinguish overloads."""
    prepended: list[int] = []
    """The bases whose methods take precedence over the type's own."""
    extended: list[int] = []
    """The bases whose methods go to the type itself, and not to its instances."""


class Import(Struct, array_like=True, gc=False):
    specifier: str
    start_line: int = 0
    end_line: int = 0
    scope: int = 0
    path: int = UNKNOWN
    """The expression for the imported name, or `UNKNOWN` if only the project's layout can resolve it."""
    binds: str = ""
    """The name that the import brings into its scope, or `WILDCARD`."""
    keyword: str = ""
    """The kind of import, if the layout needs to know it."""
    offered: bool = False
    """Whether the import applies to all the code of its namespace, including that in other files."""
    passed_on: bool = False
    implied: bool = False
    """Whether the import only says where a part of the module is, and takes nothing from it, as Rust's `mod` does."""
    is_dependency: bool = True
    """Whether the import is a dependency. If not, it only shortens names that another statement has imported."""
    only_types: bool = False
    deferred: bool = False
    only_callable: bool = False
    """Whether the import applies only to calls. As a type or a value, the name then resolves as it did before."""
    for_tests: bool = False
    """Whether only tests compile the import, in a file that may have other code too."""
    paths: tuple[str, ...] = ()
    """The files that a module may be loaded from, as they are written. An empty one follows from the module's name."""


class Call(Struct, array_like=True, gc=False, frozen=True):
    callee: int
    name: str
    scope: int = 0
    arguments: tuple[int, ...] | None = None
    """The arguments, or None if they are unknown or cannot help to choose an overload."""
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
    """The call sites in sorted order, each as a line, a caller (1 + the index of a symbol, or 0) and an index into
    `calls`.
    """
    uses: list[tuple[int, int, int, int]] = []
    """The references that are not calls, each as an expression, the caller that uses it, its first line there and a
    count.
    """
    package: str = ""
    """The package name that the file declares, in a language where the folder identifies the package."""
    too_deep: bool = False
