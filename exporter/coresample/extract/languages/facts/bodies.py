"""Defines the lines of a function that run when it is called, and not when its file is loaded."""

from typing import Literal

from msgspec import Struct

BodyKind = Literal["", "fixture", "shared_fixture", "cached", "sets_global", "test"]


class Body(Struct, array_like=True, frozen=True, order=True, gc=False):
    """The whole lines between a function's header, with its doc string, and its end."""

    start_line: int
    end_line: int
    kind: BodyKind = ""
    """A `shared_fixture` or a `cached` function runs once, and later tests get its result without running it.

    A `test` is named as one, and is defined under no condition.
    """
