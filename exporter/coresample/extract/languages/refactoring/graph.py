"""Defines a function's control-flow graph. A set of variables is an integer with one bit for each variable."""

import sys
from typing import Literal, NamedTuple

from msgspec import Struct
from tree_sitter import Node

NO_JUMP = sys.maxsize
OUTSIDE = -1


class Effects(Struct, eq=False, gc=False):
    """What some code does, in no particular order."""

    reads: int = 0
    writes: int = 0
    declares: int = 0
    captures: int = 0
    """The variables that a closure or a pointer made here can reach later."""
    shares: int = 0
    """The captured variables that can also be assigned in that way."""
    awaits: bool = False
    propagates_errors: bool = False
    jumps_to: int = NO_JUMP
    """The first step of the outermost statement that a jump leaves, or `OUTSIDE` if the code cannot be moved at all."""

    @property
    def mentions(self) -> int:
        return self.reads | self.writes | self.declares

    def add(self, other: "Effects") -> None:
        self.reads |= other.reads
        self.writes |= other.writes
        self.declares |= other.declares
        self.captures |= other.captures
        self.shares |= other.shares
        self.awaits |= other.awaits
        self.propagates_errors |= other.propagates_errors
        if other.jumps_to < self.jumps_to:
            self.jumps_to = other.jumps_to


class Step(Effects):
    """A basic block. Steps are numbered in source order, so a statement is a range of them."""

    index: int = 0
    predecessors: list[int] = []
    reachable: bool = True
    needs: int = 0
    """The variables that the step reads before it assigns them."""
    kills: int = 0
    """The variables whose earlier values are certainly gone after the step."""
    unassigns: int = 0
    creates: int = 0
    """The variables that are made anew each time that the step runs."""


class Statement(Struct, gc=False):
    node: Node
    start: int
    end: int
    """The step that follows the statement when it ends normally."""
    declares: int
    """The variables that it adds to the scope of its block."""


class Block(Struct, gc=False):
    node: Node
    handler: Step | None
    """The step that an exception from this block leads to, if the function catches it or cleans up after it."""
    early_exit: Literal["return", "continue"] | None
    """The statement that skips exactly the rest of this block, if there is one."""
    statements: list[Statement] = []
    shadows: bool = False
    """Whether it declares a name that is also visible outside it."""


class Graph(Struct):
    steps: list[Step] = []
    blocks: list[Block] = []
    names: list[str] = []
    """The name of each variable, by the position of its bit."""
    local: int = 0
    """The variables of this function. Other names are globals, or belong to a function around it."""
    immovable: int = 0
    """The variables that no extracted code may mention."""
    nonlocal_names: int = 0
    always_captured: int = 0
    """The variables that a hoisted function can reach, even before its declaration."""
    always_shared: int = 0
    closures: "list[Closure]" = []

    def effects(self, start: int, end: int) -> Effects:
        if end == start + 1:
            return self.steps[start]
        reads = writes = declares = captures = shares = 0
        awaits = propagates_errors = False
        jumps_to = NO_JUMP
        # `Effects.add` is written out, as this runs for each step once for every statement around it.
        for step in self.steps[start:end]:
            reads |= step.reads
            writes |= step.writes
            declares |= step.declares
            captures |= step.captures
            shares |= step.shares
            awaits |= step.awaits
            propagates_errors |= step.propagates_errors
            if step.jumps_to < jumps_to:
                jumps_to = step.jumps_to
        return Effects(reads, writes, declares, captures, shares, awaits, propagates_errors, jumps_to)

    def names_of(self, variables: int) -> list[str]:
        names = []
        while variables:
            lowest = variables & -variables
            names.append(self.names[lowest.bit_length() - 1])
            variables ^= lowest
        return names


class Closure(NamedTuple):
    node: Node
    graph: Graph
    outer_variables: dict[int, int]
    """Maps each of the closure's free variables to the same variable in the function around it."""
