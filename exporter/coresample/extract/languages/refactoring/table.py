"""Defines the table that tells the refactoring analysis what a grammar's node types mean."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from msgspec import Struct
from tree_sitter import Node

Selector = Callable[[Node], list[Node]]
T = TypeVar("T")

_IS_NAMED = attrgetter("is_named")


class Kind(IntEnum):
    """What a node does. It is an integer, as a plain enum is slow to hash."""

    NAME = auto()
    BLOCK = auto()
    """A list of statements with a scope of its own."""
    STATEMENTS = auto()
    """A list of statements that shares the scope around it."""
    IF = auto()
    LET_ELSE = auto()
    """A declaration with a branch that runs if its pattern does not match, and that never ends normally."""
    LOOP = auto()
    SWITCH = auto()
    """A choice between cases, which `break` leaves."""
    MATCH = auto()
    """A choice between cases, which `break` ignores."""
    TRY = auto()
    SUPPRESS = auto()
    """A statement that may swallow an exception from its body."""
    LABELLED = auto()
    CONDITIONAL = auto()
    """An expression that may leave some of its operands unevaluated."""
    COMPREHENSION = auto()
    CLOSURE = auto()
    """Code that may run later, and that can use the variables around it."""
    RETURN = auto()
    THROW = auto()
    BREAK = auto()
    CONTINUE = auto()
    AWAIT = auto()
    PROPAGATE = auto()
    """Rust's `?`, which hands an error to the caller. A new function can hand it on, as it would an exception."""
    IMMOVABLE = auto()
    """Code that would mean something else in another function, such as `yield` or `defer`."""
    UNSUPPORTED = auto()
    """Code that makes the whole function impossible to analyse, such as `goto`."""


class Mode(Enum):
    """What a binding does to its targets."""

    ASSIGN = auto()
    UPDATE = auto()
    """It reads the variable and then assigns it."""
    DECLARE = auto()
    """It creates a variable in the current scope, with a value."""
    DECLARE_EMPTY = auto()
    """It creates a variable that cannot be read until it is assigned."""
    DECLARE_OR_ASSIGN = auto()
    """It assigns the variable if the current scope has it, and otherwise creates it."""
    DECLARE_IN_FUNCTION = auto()
    """It creates a variable that the whole function can see."""
    DECLARE_IMMOVABLE = auto()
    """It creates a name that cannot be passed as an argument, such as that of a local type."""
    DELETE = auto()
    ALIAS = auto()
    """It takes the variable's address, through which other code can assign it."""
    NONLOCAL = auto()
    """It says that the name belongs to a scope outside the function."""


class Binding(NamedTuple):
    targets: Selector
    mode: Mode | Callable[[Node], Mode]


def _never(_: Node) -> bool:
    return False


@dataclass(frozen=True)
class Syntax:
    kinds: Mapping[str, Kind | Callable[[Node], Kind | None]]
    bindings: Mapping[str, Binding]
    """The nodes that declare or assign variables. Their other children are evaluated first."""
    patterns: Mapping[str, Selector]
    """The targets inside each kind of compound target. Any other target, such as `a.b`, only reads variables."""
    operands: Mapping[str, Selector]
    """The children to visit, for the nodes in which some names are not variables."""
    cases: frozenset[str]
    """The cases of a switch or a match."""
    fall_through: frozenset[str] = frozenset()
    """The cases that run on into the next one."""
    immovable_names: frozenset[str] = frozenset()
    unsupported_names: frozenset[str] = frozenset()
    """The names through which code can reach any local variable, such as `eval`."""
    names_in_text: Mapping[str, Callable[[Node], list[str]]] = field(default_factory=dict)
    """Returns the variables that a node reads without a child for each, as a format string in Rust does."""
    is_constant: Callable[[Node], bool] = _never
    """Whether a name in a pattern is a constant to compare with, and not a new variable."""
    is_constructor: Callable[[Node], bool] = _never
    """Whether a function may assign fields that no other function may."""
    is_block_value: Callable[[Node], bool] = _never
    """Whether the last statement of a block may give the block its value."""
    receiver: str = ""
    """The name of a parameter that every function has without declaring it."""
    assignment_declares: bool = False
    """Whether assigning a name anywhere in a function makes it a local variable."""
    hoists: bool = False
    """Whether a declaration is visible to the code above it in its scope."""
    drops_at_scope_end: bool = False
    """Whether a value is destroyed when its variable goes out of scope."""
    most_outputs: int = 2

    @cached_property
    def rules(self) -> "dict[str, Rule]":
        """The rules of the node types that do more than evaluate their children in order, or that are patterns."""
        types = {*self.kinds, *self.bindings, *self.names_in_text, *self.operands, *self.patterns}
        return {node_type: self._rule_of(node_type) for node_type in types}

    def _rule_of(self, node_type: str) -> "Rule":
        kind = self.kinds.get(node_type)
        binding, names_in_text = self.bindings.get(node_type), self.names_in_text.get(node_type)
        is_plain = kind is None and binding is None and names_in_text is None
        return Rule(kind, binding, names_in_text, self.operands.get(node_type), self.patterns.get(node_type), is_plain)


class Rule(Struct, frozen=True):
    """All that a `Syntax` says about one node type."""

    kind: Kind | Callable[[Node], Kind | None] | None
    binding: Binding | None
    names_in_text: Callable[[Node], list[str]] | None
    operands: Selector | None
    pattern: Selector | None
    is_plain: bool
    """Whether the node does nothing but evaluate its operands in order."""


PLAIN = Rule(None, None, None, None, None, True)


def each(types: str, value: T) -> dict[str, T]:
    """Map each of the space-separated node types to the value."""
    return dict.fromkeys(types.split(), value)


def fields(*names: str) -> Selector:
    if len(names) == 1:
        return lambda node: [*filter(_IS_NAMED, node.children_by_field_name(names[0]))]
    return lambda node: [child for name in names for child in node.children_by_field_name(name) if child.is_named]


def single(name: str) -> Selector:
    """Select a field that holds at most one node, which is a named one. That is quicker than `fields`."""
    return lambda node: [child] if (child := node.child_by_field_name(name)) else []


def without(name: str) -> Selector:
    def select(node: Node) -> list[Node]:
        left_out = node.children_by_field_name(name)
        return [child for child in node.named_children if child not in left_out]

    return select


def children(node: Node) -> list[Node]:
    return node.named_children


def first(node: Node) -> list[Node]:
    return [node.named_child(0)] if node.named_child_count else []


def last(node: Node) -> list[Node]:
    return node.named_children[-1:]


def nothing(_: Node) -> list[Node]:
    return []


def has_field(node: Node, name: str) -> bool:
    return node.child_by_field_name(name) is not None


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def short_circuit(node: Node) -> Kind | None:
    return Kind.CONDITIONAL if text_of(node.child_by_field_name("operator")) in ("&&", "||", "??") else None
