"""Defines the result types that commands share. A field that is UNSET is left out of the answer."""

from typing import Literal, TypedDict

from msgspec import UNSET, Struct, UnsetType

Status = Literal["new", "carryover", "worsened", "improved", "resolved"]


class Result(Struct, rename="camel", kw_only=True):
    pass


class Compared(Result, kw_only=True):
    snapshot_id: int
    baseline_snapshot_id: int | UnsetType = UNSET
    comparable: bool | UnsetType = UNSET
    """False if the two index versions differ. The answer then has no deltas, marks or statuses."""


class ComparedFields(TypedDict, total=False):
    snapshot_id: int
    baseline_snapshot_id: int
    comparable: bool


class Span(Result, kw_only=True):
    start_line: int
    end_line: int


class NodeRef(Result, kw_only=True):
    id: str
    kind: str
    name: str
    path: str
    span: Span | UnsetType = UNSET
    renamed_from: str | UnsetType = UNSET


class Snapshot(Result, kw_only=True):
    id: int
    digest: str
    ref: str
    refs: list[str]
    commit: str | None
    dirty: bool
    taken_at: str | None
    index_version: str


class Provenance(Result, kw_only=True):
    kind: Literal["measured", "derived", "imported", "model"]
    source: str
    at: str | UnsetType = UNSET


class FindingOrigin(Result, kw_only=True):
    """What another tool reported about its own run. A field that the tool did not give is left out."""

    version: str | UnsetType = UNSET
    configuration: str | UnsetType = UNSET
    revision: str | UnsetType = UNSET
    other_revision: bool | UnsetType = UNSET
    """True if the tool ran on another commit than the snapshot's, so its lines may be wrong."""
    database: str | UnsetType = UNSET
    query: str | UnsetType = UNSET
    url: str | UnsetType = UNSET
    """The address of the rule's documentation."""
    unmatched_path: str | UnsetType = UNSET
    """The reported path, if it matches no file. The finding is then on the repository."""
    secret: bool | UnsetType = UNSET
    """True if the finding flags a secret. Its message and lines are then withheld."""


class PathStep(Result, kw_only=True):
    node: NodeRef | None
    """The symbol or file of this step. Null if the path matches no file."""
    path: str
    line: int | None
    message: str


class Finding(Result, kw_only=True):
    id: str
    snapshot_id: int
    rule: str
    tool: str
    severity: str
    node: NodeRef
    destination: NodeRef | UnsetType = UNSET
    range: Span | UnsetType = UNSET
    metric: str | UnsetType = UNSET
    value: float | UnsetType = UNSET
    threshold: float | UnsetType = UNSET
    excess: float | None
    status: Status | UnsetType = UNSET
    baseline_value: float | UnsetType = UNSET
    """The value that the same finding had in the baseline."""
    message: str
    provenance: Provenance
    origin: FindingOrigin | UnsetType = UNSET
    """Details of the tool's run. Only a tool finding has them."""


class RuleSummary(Result, kw_only=True):
    id: str
    type: str
    severity: str
    text: str


class RuleNotRun(Result, kw_only=True):
    rule: str
    reason: str


class LineCost(Result, kw_only=True):
    line: int
    cost: int
    """What the construct adds to its function's own cognitive complexity. Above 1, the rest is due to nesting."""
    construct: str
    """One of `if`, `else-if`, `else`, `loop`, `comprehension`, `switch`, `catch`, `conditional` and `boolean`."""


class Excerpt(Result, kw_only=True):
    path: str
    start_line: int
    end_line: int
    text: str
    content_hash: str
    origin: Literal["commit", "worktree", "export"]
    highlights: list[Span]
    truncated: bool
    line_costs: list[LineCost] | UnsetType = UNSET
    """For a finding on a function's complexity, the costs of these lines. They begin at its costliest block."""
