"""Defines the types in the answer of `snapshot.diff`."""

from msgspec import UNSET, UnsetType, field

from query_core.contract.results import NodeRef, Result
from query_core.presentation.details import NodeInFull
from query_core.reach.blind_spots import BlindSpot
from query_core.reach.rows import Call, Reached


class NodeRow(Result, kw_only=True):
    node: NodeInFull


class ChangedNode(NodeRow, kw_only=True):
    fields: list[str]
    """For a file: `content`, `role`, `language`, `skipped`. For a symbol: `signature`, `body`, `kind`, `exported`, or a
    metric.
    """
    docs_only: bool
    """True if only the docstring differs, so that the callers need no review."""
    signature_before: str | UnsetType = UNSET


class RenamedNode(NodeRow, kw_only=True):
    source: NodeRef = field(name="from")
    fields: list[str]
    """The fields that differ too. If there are any, the node is also listed as changed."""


class NodeDiff(Result, kw_only=True):
    added: list[NodeRow]
    removed: list[NodeRow]
    changed: list[ChangedNode]
    renamed: list[RenamedNode]


class LinkRow(Result, kw_only=True):
    node: NodeRef
    """The importer, caller or user."""
    to: NodeRef
    kind: str
    line: int | None


class LinkDiff(Result, kw_only=True):
    added: list[LinkRow]
    removed: list[LinkRow]


class DependencyDiff(Result, kw_only=True):
    added: list[NodeRow]
    removed: list[NodeRow]


class MetricDelta(Result, kw_only=True):
    node: NodeRef
    metric: str
    before: float | None
    after: float | None
    delta: float | None


class NewGap(Result, kw_only=True):
    code: str
    """A code of `completeness`, or `unresolved_import` or `unresolved_call`."""
    node: NodeRef | None
    line: int | None
    message: str


class Revalidation(Result, kw_only=True):
    callers: list[Reached]
    """The known callers of the changed and removed symbols. There may be more."""
    tests: list[Reached]
    """The tests among the callers."""
    unplaced: int
    unplaced_calls: list[Call]
    blind_spots: list[BlindSpot]
    """The ways that we do not follow, by which something may be missing here."""
    complete: bool
    """True only if there is no blind spot and no list was cut."""
