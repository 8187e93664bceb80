"""Formats the changes to the public API for a terminal."""

from collections.abc import Iterator
from typing import Any

import msgspec

from coresample.surfaces.check_formats.api_sections import IMPACTS, callers_line, tally
from query_core.compatibility.results import ApiChange, ApiChanges
from query_core.support.formatting import counted

_MOST_CALLERS = 5


def api_lines(data: dict[str, Any] | None) -> Iterator[str]:
    """Additions and internal changes that break nothing are only counted, as the list of declarations has them."""
    if data is None:
        yield from ("", "Public API: not measured, because a snapshot is from an earlier version.")
        return
    api = msgspec.convert(data, ApiChanges)
    counts = api.counts
    others = {"compatible": counts.compatible, "added": counts.added, "internal": counts.internal}
    parts = [tally(counts)] * bool(counts.breaking + counts.may_break) + [f"{n:,} {w}" for w, n in others.items() if n]
    if parts or api.not_compared:
        yield from ("", f"Public API: {'; '.join(parts) or 'no change found'}")
    rows = [row for row in api.changes if row.reasons and (row.notable or not row.internal)]
    yield from (f"  {line}" for row in rows for line in _change(row))
    if missing := counts.breaking + counts.may_break + counts.compatible - len(rows):
        yield f"  … and {missing:,} more; --max-items shows them."
    if api.not_compared:
        yield f"  Not compared, as they could not be read in full: {', '.join(api.not_compared)}"


def _change(row: ApiChange) -> Iterator[str]:
    before, after = (each.signature if each else None for each in (row.before, row.after))
    place = f"{row.after.node.path}:{row.after.line}" if row.after else row.before.node.path if row.before else ""
    yield f"{IMPACTS[row.impact]}: {row.name}  {place}"
    if before != after:
        yield from (f"  {sign} {text}" for sign, text in (("-", before), ("+", after)) if text)
    yield from (f"  {reason.text}" for reason in row.reasons)
    if line := callers_line(row, _MOST_CALLERS):
        yield "  " + "".join(piece if isinstance(piece, str) else piece.text for piece in line)
    if row.callers and row.callers.unplaced:
        yield f"  We do not know the target of {counted(row.callers.unplaced, 'other call')} of this name."
