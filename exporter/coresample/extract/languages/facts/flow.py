"""Defines a file's value flow: its call sites, and the expressions that describe what each name can hold.

An expression is a tuple `(operation, first, second)`, and is referred to by its index in `Flow.expressions`. Local
names do not appear, because each is replaced by the value that it was bound to. For example, `job = Job(); job.run()`
has the callee `ATTRIBUTE(RESULT(IMPORT("jobs", "Job")), "run")`.
"""

from typing import Any, NamedTuple

from msgspec import Struct

Expression = tuple[int, Any, Any]

# These are the indexes of the four fixed expressions that start every file's list.
UNKNOWN = 0
NOTHING = 1
"""The value `None`, `null` or `undefined`."""
BUILT_IN = 2
"""Any name that the language itself provides."""
DATA = 3
"""Any value of a built-in type."""

# These are the operations.
FIXED = 0
"""One of the four fixed expressions above."""
LITERAL = 1
"""A constant that can be a key. The operand is a short string, or the result of `position_key`."""
FUNCTION = 2
"""A function. The operand is an index into `Flow.functions`."""
CLASS = 3
"""A class. The operand is an index into `Flow.classes`."""
CONTAINER = 4
"""A container. The operands are its shape and an index into `Flow.containers`."""
IMPORT = 5
"""An imported value. The operands are the specifier and the name."""
UNBOUND = 6
"""A name that only a wildcard import can supply. The operands are the name and the expression to use if none does."""
DECLARED = 7
"""A constant or a type alias. The operands are its value and the index of its symbol."""
DECORATED = 8
"""A decorated declaration. The operands are the declaration and the result of applying its decorator."""
GETTER = 9
"""A property. The operand is the function that runs when the member is read."""
ATTRIBUTE = 10
"""An attribute access. The operands are the owner and the name."""
EITHER = 11
"""A value that may be any of several. The operand is an index into `Flow.choices`."""
PARAMETER = 12
"""A parameter's value. The operands are the function and the position."""
SELF = 13
"""A method's receiver. The operands are the class, and whether the receiver is the class itself and not an instance."""
SUPER = 14
"""The receiver as seen through `super`. The operands are those of `SELF`."""
RESULT = 15
"""A call's result. The operands are the callee and the first argument."""
INSTANCE = 16
"""An instance. The operands are its class, and whether it may be of a subclass, as with an annotation."""
ONLY_CLASSES = 17
"""Those values of the operand that are classes."""
TYPED = 18
"""An annotated value. The operands are the annotation, and the value to follow if the annotation says too little."""
ITEM = 19
"""A subscript. The operands are the container and the key."""
ELEMENT = 20
"""An element that a loop over the operand yields."""
PARTIAL = 21
"""A function with bound arguments.

The operands are the function, and whether the other arguments keep their positions.
"""
TYPE = 22
"""A type alias or type parameter. The operand is the value that an annotation with this type stands for."""
ONLY_CONTAINERS = 23
"""Those values of the operand that are sequences or mappings."""
FREE = 24
"""A name that a framework may import for the file. The operands are the name, and whether it is a component's."""

# These are the shapes of a container.
SEQUENCE, MAPPING, RECORD = range(3)
"""The items of a record can also be read as attributes."""
ANY_KEY = "*"

NO_SYMBOL = -1
OWN_MODULE = ""
"""The specifier that stands for the file itself."""


def position_key(position: int) -> str:
    return f"#{position}"


class Function(Struct, array_like=True, gc=False):
    symbol_index: int
    """The index of the function's symbol, or `NO_SYMBOL`."""
    parameters: list[str] = []
    """The names of the parameters, without the receiver."""
    positional: int = 0
    """The number of parameters that can be passed by position."""
    result: int = NOTHING
    returns_first: bool = False
    """Whether the function may return its first argument.

    `result` omits that case, so that each caller gets back only its own argument.
    """
    takes_receiver: bool = False
    """Whether the first argument is the receiver when the function is called through its class."""


class Class(Struct, array_like=True, gc=False):
    symbol_index: int
    expression: int = UNKNOWN
    bases: list[int] = []
    members: dict[str, int] = {}
    statics: dict[str, int] | None = None
    """The members of the class itself, in a language that separates them from those of its instances."""
    interfaces: list[int] = []
    """The types that the class implements without inheriting anything from them."""
    structural: bool = False
    """Whether a value can be of this type without declaring it."""


class Callee(Struct, array_like=True, gc=False):
    """All the calls of one expression under one name."""

    expression: int
    name: str
    implicit: bool = False
    """Whether the language makes the call, as a loop does. It then counts as a call site only if it can be resolved."""
    arguments: dict[int | str, list[int]] = {}
    """The values that are passed, by position or keyword."""


class Fixture(Struct, array_like=True, gc=False):
    name: str
    bound_as: str
    """The function's own name, by which another module can import the fixture."""
    value: int
    autouse: bool


class Request(Struct, array_like=True, gc=False):
    """The pytest fixtures that a test or a fixture asks for, or that a mark adds to all tests of a class or module."""

    owner: int
    """The function or class, or `UNKNOWN` for the module."""
    classes: list[int]
    """The classes around it, outermost first."""
    names: list[str]
    """`ANY_KEY` stands for a name that is computed."""
    supplied: list[str]
    """The names that `parametrize` gives a value, which are then no fixtures."""
    fixture: Fixture | None = None


class Flow(Struct, array_like=True, gc=False):
    expressions: list[tuple[int, int | str, int | str]] = []
    choices: list[list[int]] = []
    functions: list[Function] = []
    classes: list[Class] = []
    containers: list[dict[str, int]] = []
    attribute_stores: list[tuple[int, str, int]] = []
    """The assignments to attributes, each as an owner, a name and a value."""
    item_stores: list[tuple[int, int, int]] = []
    """The assignments to items, each as a container, a key and a value."""
    exports: dict[str, int] = {}
    """The exported values by name. The key `WHOLE_MODULE` holds a value that replaces the module itself."""
    wildcards: list[str] = []
    """The specifiers of the modules from which this one takes all names."""
    callees: list[Callee] = []
    site_lines: list[int] = []
    site_callers: list[int] = []
    """The caller at each site, as 1 + the index of its symbol, or 0 for top-level code."""
    site_callees: list[int] = []
    uses: dict[int, list[int]] = {}
    """Maps each expression that may refer to a symbol without calling it to the callers that use it."""
    too_deep: bool = False
    """Whether some code was nested too deeply to follow. The callees in that code are `UNKNOWN`."""
    only_types: list[int] = []
    """The keys of `uses` that only annotations use."""
    read_in_choices: list[int] = []
    """The declarations that a name may hold, where that name has several values and is read without being called."""
    loose_names: dict[str, int] = {}
    """The attributes that are read from `UNKNOWN`, each with a caller that does so."""
    computed_names: list[tuple[int, str, int]] = []
    """The look-ups of a member by a computed name, each as an owner, the name's known prefix and a caller."""
    requests: list[Request] = []


class Conventions(NamedTuple):
    """The names that have a special role in a language."""

    constructors: tuple[str, ...]
    call_method: str = ""
    """The method that runs when an instance is called."""
    iteration_methods: tuple[str, str] | None = None
    """The method that returns an iterator, and the method that advances it."""
    item_method: str = ""
    fallback_method: str = ""
    """The method that supplies undeclared members."""
    class_attribute: str = ""
    """The attribute that holds an instance's class."""
    has_prototypes: bool = False
    """Whether functions have `prototype`, `call`, `apply` and `bind`."""
    default_export: str = ""
    """The imported name that takes the whole module if nothing is exported under it."""
