"""Defines the suggestions for simplifying one function. `refactoring/` finds them."""

from typing import Literal

from msgspec import Struct

GuardKind = Literal["return", "continue", "invert", "drop-else"]


class Extraction(Struct, array_like=True, frozen=True):
    """A run of whole statements that can become a function of its own."""

    start_line: int
    end_line: int
    inputs: list[str]
    outputs: list[str]
    complexity_after: int
    extracted_complexity: int
    awaits: bool
    propagates_errors: bool


class Guard(Struct, array_like=True, frozen=True):
    """An `if` that can become a guard clause, so that the lines of its long branch lose a level."""

    kind: GuardKind
    line: int
    start_line: int
    end_line: int
    complexity_after: int


class Advice(Struct, array_like=True, frozen=True):
    extractions: list[Extraction]
    guard: Guard | None
