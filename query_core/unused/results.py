"""Defines the results about unused code that commands share."""

from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.results import NodeRef, Result, Span
from query_core.dataset.unused import UnusedKind


class UnusedRow(Result, kw_only=True):
    node: NodeRef
    """The symbol if there is one, and else the file. For a dependency it is the manifest."""
    kind: UnusedKind
    name: str
    span: Span | UnsetType = UNSET
    """Where it is written. A file has none."""
    lines: int
    """The lines that the action frees. A file's blank lines do not count."""
    action: Literal["delete", "unexport"]
    evidence: str
    used_by: NodeRef | UnsetType = UNSET
    """The first of the unused code, or of the tests, that use it."""
    last_changed: str | None
    """The time of the last commit to the function if that is known, and else to its file. Null without history."""


class NotJudged(Result, kw_only=True):
    files: int
    example: NodeRef
    reason: str
