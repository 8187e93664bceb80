"""Defines the types in which changes to the public API are given."""

from typing import Literal

from query_core.compatibility.reasons import Impact
from query_core.contract.results import NodeRef, Result

ChangeKind = Literal["removed", "renamed", "moved", "changed", "added"]


class ApiDeclaration(Result, kw_only=True):
    name: str
    node: NodeRef
    """The declaration's symbol, or its file if it has none, as a field does."""
    line: int
    signature: str | None
    """Null if the export withholds it, or if the name is imported from outside the repository."""


class ApiReason(Result, kw_only=True):
    impact: Impact
    text: str
    """One sentence. Code stands between backticks."""


class ApiCaller(Result, kw_only=True):
    node: NodeRef
    lines: list[int]
    """The lines of its calls. Empty if it uses the declaration without calling it."""


class ApiCallers(Result, kw_only=True):
    """The callers in this repository that the call graph knows."""

    not_updated: list[ApiCaller]
    """The first of those that the change did not edit, or that still call a name that is gone."""
    not_updated_count: int
    must_change: bool
    """True if the change breaks every call. Otherwise these callers are only to be checked, and may need no edit."""
    edited: int
    """How many the change edited. Their calls are not checked against the new signature."""
    unplaced: int
    """How many other calls of this name have an unknown target, and so may be callers too."""


class ApiChange(Result, kw_only=True):
    change: ChangeKind
    impact: Impact
    """`breaking` if some valid use stops working, and `may_break` if we cannot tell."""
    name: str
    kind: str
    internal: bool
    """Whether only its own package is meant to use it, as with an export that no entry point passes on."""
    notable: bool
    """Whether a reviewer should look. It is false if only a type checker may mind, as with a Python annotation."""
    reasons: list[ApiReason]
    before: ApiDeclaration | None
    """The declaration in the baseline."""
    after: ApiDeclaration | None
    callers: ApiCallers | None
    """Null for a compatible change or an addition, and for a declaration that the call graph does not follow."""


class ApiCounts(Result, kw_only=True):
    """Each change counts once. An internal one counts as `breaking` if it breaks a caller that was not updated."""

    breaking: int
    may_break: int
    compatible: int
    added: int
    internal: int


class ApiChanges(Result, kw_only=True):
    counts: ApiCounts
    changes: list[ApiChange]
    """In the order of `counts`."""
    not_compared: list[str]
    """The changed files whose declarations were not compared, because one side could not be read in full."""
