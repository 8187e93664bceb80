"""Defines the parts of a selection of tests, as answers give them."""

from typing import Literal

from query_core.contract.results import Result

Basis = Literal["none", "coverage", "imports", "everything"]
"""What a choice rests on, from the narrowest to the widest."""


class SelectionReason(Result, kw_only=True):
    id: str
    """The changed file, or the id that was asked about."""
    basis: Basis
    message: str


class RunnerShare(Result, kw_only=True):
    runner: str
    folder: str
    """The id of the folder to run it from."""
    selected_files: int
    total_files: int


class UnsupportedSuite(Result, kw_only=True):
    runner: str
    """The runner, or the language if the runner is not known."""
    folder: str
    blocking: bool
    """Whether these are among the tests that the change most concerns, so that a list without them would mislead."""
    message: str


class SelectionSummary(Result, kw_only=True):
    basis: Basis
    """The widest basis of any changed file. `none` means that no test can see the change."""
    message: str
    complete: bool
    """False if the change may break tests that cannot be selected, which `unsupported` names."""
    selected_files: int
    """How many test files are selected, whole or in part."""
    total_files: int
    selected_tests: int | None
    """How many single tests are selected in the files that are selected in part. Null if there are no such files."""
    runners: list[RunnerShare]
    """The runners that have selected tests."""
    elsewhere: list[RunnerShare]
    """The affected suites that are left out, because they have another runner or are run from another folder."""
    unsupported: list[UnsupportedSuite]
