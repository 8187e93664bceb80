"""Defines the roles that a file can have, such as `test` or `generated`."""

from typing import Literal

Role = Literal[
    "generated", "lab", "test", "story", "fixture", "script", "entry", "barrel", "types", "config", "source",
    "example", "benchmark", "template",
]  # fmt: skip

AUXILIARY_ROLES: tuple[Role, ...] = ("example", "benchmark", "template")
"""The roles of code that shows, measures or scaffolds the product, and is not a part of it."""

TEST_CODE: tuple[Role, ...] = ("test", "fixture")

DEV_ROLES: tuple[Role, ...] = (*TEST_CODE, *AUXILIARY_ROLES, "story")
"""The roles of files whose imports are a package's development dependencies."""

NON_PRODUCTION_ROLES: tuple[Role, ...] = (*TEST_CODE, "generated", *AUXILIARY_ROLES)
"""The roles of files that are not hand-written production code."""

UNTESTED_ROLES: tuple[Role, ...] = (*NON_PRODUCTION_ROLES, "config", "script", "story", "lab", "types")
"""The roles of files that coverage data is not expected to mention."""
