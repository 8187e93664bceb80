"""Presents the changes to the public API, the most urgent first."""

from collections import Counter
from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.compatibility.callers import Callers, callers_of
from query_core.compatibility.changes import Change, api_changes
from query_core.compatibility.judging import kind_name
from query_core.compatibility.reasons import IMPACTS, Impact, worst
from query_core.compatibility.results import (
    ApiCaller,
    ApiCallers,
    ApiChange,
    ApiChanges,
    ApiCounts,
    ApiDeclaration,
    ApiReason,
)
from query_core.compatibility.surface import Declaration
from query_core.contract.bounds import Bounds
from query_core.dataset.public_api import PublicApi
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.support.ids import shown_path
from query_core.support.memoization import memoized

_GROUPS = ("breaking", "may_break", "compatible", "added", "internal")
_DECORATORS = {"property": "@property", "bound": "@classmethod", "static": "@staticmethod"}


class _Row(NamedTuple):
    change: Change
    impact: Impact
    callers: Callers | None
    group: str

    @property
    def notable(self) -> bool:
        risks = (reason for reason in self.change.reasons if reason.impact != "compatible")
        return self.group != "internal" and not all(reason.minor for reason in risks)


def present_api_changes(comparison: Comparison, bounds: Bounds, field: str, max_callers: int = 10) -> ApiChanges | None:
    """Return None if a snapshot is from a version that did not record the public API."""
    if PublicApi not in comparison.head.sections or PublicApi not in comparison.base.sections:
        return None
    rows = _rows(comparison)
    counts = Counter(row.group for row in rows)
    return ApiChanges(
        counts=ApiCounts(**{group: counts[group] for group in _GROUPS}),
        changes=bounds.rows(f"{field}.changes", rows, lambda row: _change(comparison, row, max_callers)),
        not_compared=bounds.rows(f"{field}.notCompared", _not_compared(comparison), shown_path),
    )


@memoized
def _rows(comparison: Comparison) -> list[_Row]:
    def order(row: _Row) -> tuple[object, ...]:
        declaration = row.change.old or row.change.new
        assert declaration
        tree = (comparison.base if row.change.old else comparison.head).tree
        place = tree.files.ids[declaration.file], declaration.line, declaration.name
        has_callers = bool(row.callers and row.callers.left)
        return _GROUPS.index(row.group), IMPACTS.index(row.impact), not row.notable, not has_callers, *place

    return sorted((_row(comparison, change) for change in api_changes(comparison)), key=order)


def _row(comparison: Comparison, change: Change) -> _Row:
    impact = worst(change.reasons)
    callers = None if impact == "compatible" else callers_of(comparison, change)
    if change.internal and not (_breaks_every_call(change) and callers and callers.left):
        return _Row(change, impact, callers, "internal")
    return _Row(change, impact, callers, "added" if impact == "compatible" and change.old is None else impact)


def _breaks_every_call(change: Change) -> bool:
    return any(reason.every_call for reason in change.reasons)


def _change(comparison: Comparison, row: _Row, max_callers: int) -> ApiChange:
    change, callers, tree = row.change, row.callers, comparison.head.tree
    declaration = change.old or change.new
    assert declaration
    reasons = sorted(change.reasons, key=lambda reason: (IMPACTS.index(reason.impact), reason.minor))
    return ApiChange(
        change=change.change,
        impact=row.impact,
        name=_name(change.new if change.new and change.change == "changed" else declaration),
        kind=kind_name(declaration),
        internal=change.internal,
        notable=row.notable,
        reasons=[ApiReason(impact=reason.impact, text=reason.text) for reason in reasons],
        before=_declaration(comparison.base, change.old) if change.old else None,
        after=_declaration(comparison.head, change.new) if change.new else None,
        callers=None
        if callers is None
        else ApiCallers(
            not_updated=[ApiCaller(node=tree.ref(node), lines=lines) for node, lines in callers.left[:max_callers]],
            not_updated_count=len(callers.left),
            must_change=_breaks_every_call(change),
            edited=callers.edited,
            unplaced=callers.unplaced,
        ),
    )


def _name(declaration: Declaration) -> str:
    owner, _, own = declaration.name.rpartition(".")
    if declaration.kind == "implementation":
        return f"{own} for {owner}"
    return (
        f"{owner}.{owner.rpartition('.')[2]}"
        if declaration.kind == "constructor" and own == "new()"
        else declaration.name
    )


def _declaration(snapshot: Snapshot, declaration: Declaration) -> ApiDeclaration:
    signature = declaration.header
    if signature and declaration.language == "python":
        marks = [mark for trait, mark in _DECORATORS.items() if trait in declaration.traits]
        signature = " ".join([*marks[:1], signature])
    node = snapshot.tree.ref(declaration.symbol or Node(FILE, declaration.file))
    return ApiDeclaration(name=_name(declaration), node=node, line=declaration.line, signature=signature or None)


def _not_compared(comparison: Comparison) -> list[str]:
    head, base, unread = comparison.head, comparison.base, comparison.unread
    found = set()
    for now, then in (*unread.in_head, *unread.in_base):
        sides = [(side, row) for side, row in ((head, now), (base, then)) if row is not None]
        if any(side.sections[PublicApi].file_namespaces[row] for side, row in sides):
            found.add(sides[0][0].tree.files.ids[sides[0][1]])
    return sorted(found)
