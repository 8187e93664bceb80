"""Defines the types in the answer of `review.get`."""

from typing import Literal

from query_core.comparison.health import HealthChange
from query_core.compatibility.results import ApiChanges
from query_core.contract.results import Finding, NodeRef, Result
from query_core.coverage.results import ChangedCoverage
from query_core.difference.results import Revalidation
from query_core.settings.waivers import Waiver
from query_core.unused.results import UnusedRow


class ReviewCounts(Result, kw_only=True):
    """Counts of findings. The counts that need a baseline are 0 without one. Those of a status count the rows of
    `failing`, `other` and `better`.
    """

    failing: int
    open: int
    new: int
    worsened: int
    improved: int
    resolved: int
    waived: int
    undated: int
    """The open findings that may be new or old, because the baseline did not read their code."""
    unconfirmed: int


class ReviewedFinding(Finding, kw_only=True):
    within_tolerance: bool
    """True for an old finding that got worse or better by no more than its rule's tolerance."""
    split_from: Finding | None
    """For a new function that took over the code of one with the same finding, that finding in the baseline."""
    passes_at: float | None
    """For a failing finding with a limit, the worst value at which it would pass."""
    advice: list[str]
    """For a function that fails for its own complexity, what to change. `complexity.explain` has the details."""
    waiver: Waiver | None
    """For a failing finding, the waiver that would accept it."""


class ReviewFindings(Result, kw_only=True):
    failing: list[ReviewedFinding]
    """The findings that fail the check."""
    other: list[ReviewedFinding]
    """The other new and worsened findings, except those that measure history, such as hotspots. Without a baseline,
    all other findings."""
    better: list[ReviewedFinding]
    """The resolved and the improved findings, except those that measure history and cycles that grew."""
    open: list[Finding]
    """All findings that are not resolved or waived."""
    unconfirmed: list[Finding]
    """The baseline's findings in code that this snapshot did not read or check. They are neither open nor resolved."""


class EditedFunction(Result, kw_only=True):
    change: Literal["added", "changed", "removed"]
    node: NodeRef
    """The function in this snapshot, or in the baseline if it was removed."""
    before: NodeRef | None
    complexity: float | None
    """Its own cognitive complexity. If either snapshot lacks that metric, this includes its inner functions."""
    complexity_before: float | None
    in_tests: bool
    docs_only: bool


class TouchedHotspot(Result, kw_only=True):
    """A changed file that was a top hotspot, with its figures from before the change."""

    node: NodeRef
    rank: int
    churn: float
    complexity: float


class LeftOutFile(Result, kw_only=True):
    node: NodeRef
    partner: NodeRef
    """The changed file that this one usually changes with."""
    count: int
    commits: int
    """The number of commits to the partner in the window. `count` of them changed both files."""


class EditCounts(Result, kw_only=True):
    files: int
    unparsed_files: int
    """The number of changed files that no extractor reads."""
    functions: int
    """The number of edited functions outside tests. `callers` leaves out tests too."""
    test_functions: int
    callers: int
    tests: int


class ReviewedChange(Result, kw_only=True):
    counts: EditCounts
    functions: list[EditedFunction]
    simplified: list[EditedFunction]
    """The functions outside tests whose complexity fell by 5 or more, the largest fall first."""
    hotspots: list[TouchedHotspot] | None
    """The changed files that were top hotspots. Null without git history, as is `leftOut`."""
    api: ApiChanges | None
    """What changed for the callers of public declarations. Null if a snapshot does not record those."""
    revalidate: Revalidation
    """The callers outside tests, and the tests, to check again. Those that the change edited are left out."""
    left_out: list[LeftOutFile] | None
    left_unused: list[UnusedRow] | None
    """What is unused now and was not before. It never fails the check. Null if a snapshot does not record that."""
    coverage: ChangedCoverage | None
    """What tests run of the changed lines of production code. Null if no coverage was imported or is asked for."""
    health: HealthChange | None
    """The health of all production code, before and after. Null if either side has none to compare."""


class NotAnalysed(Result, kw_only=True):
    code: str
    message: str
    node: NodeRef | None
    path: str | None
    """The file's path, which is given even if the snapshot does not have the file."""
    line: int | None
    unjudged: bool
    """True for a changed file that could not be checked in full, or that the change excluded from the check."""
    new: bool
    """True if the change touched this file or caused this gap."""
