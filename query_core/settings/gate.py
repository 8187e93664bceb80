"""Defines the settings that decide a check's verdict, besides its rules."""

from typing import Literal

from msgspec import Struct

FailOn = Literal["regressed", "new", "worsened", "any", "none"]


class Gate(Struct, kw_only=True, frozen=True, rename="camel"):
    """The settings by which a verdict is reached."""

    fail_on: FailOn
    require_complete: bool
    rules_from: Literal["base", "head"] | None
    """The side whose config `coresample check` used. Null if no check made the dataset."""


DEFAULT_GATE = Gate(fail_on="regressed", require_complete=False, rules_from=None)
