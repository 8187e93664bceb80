"""Builds the section of a summary that says what changed for the callers of the public API."""

from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.summary import Code, Line, Section, file_at
from query_core.commands.review_get import Review
from query_core.compatibility.results import ApiCaller, ApiChange, ApiCounts
from query_core.support.formatting import counted

IMPACTS = {"breaking": "Breaking", "may_break": "May break", "compatible": "Compatible"}
_MOST_REASONS = _MOST_CALLERS = 3
_LONGEST_SIGNATURE, _CONTEXT = 110, 24


def api_changes(review: Review) -> Section | None:
    """List what can break a caller. If only type checkers may mind, the change stays clean and gets one sentence."""
    api = review.change.api if review.change else None
    risky = (
        [row for row in api.changes if row.impact != "compatible" and (row.notable or not row.internal)] if api else []
    )
    if not api or not risky:
        return None
    more = f" and {len(risky) - 1:,} more" if risky[1:] else ""
    brief: Line = ["Type checkers may notice the change to ", Code(risky[0].name), f"{more}."]
    is_notable = any(row.notable for row in risky)
    title = f"Public API: {tally(api.counts)}"
    return Section(
        title, list(map(_row, risky)), room=2, folded=not is_notable, needs_attention=is_notable, brief=brief
    )


def tally(counts: ApiCounts) -> str:
    """Count the changes that can break a caller, as in "2 breaking changes"."""
    breaking, maybe = counts.breaking, counts.may_break
    if not breaking:
        return f"{counted(maybe, 'change')} may break callers"
    return f"{counted(breaking, 'breaking change')}" + f", and {maybe:,} more that may break callers" * bool(maybe)


def with_code(sentence: str) -> Line:
    return [Code(part) if number % 2 else part for number, part in enumerate(sentence.split("`")) if part]


def callers_line(row: ApiChange, most: int) -> Line:
    """Never say that no caller is left, as the call graph knows neither every call nor other repositories."""
    callers = row.callers
    if callers is None or not callers.not_updated_count:
        return []
    shown = callers.not_updated[:most]
    places = [piece for each in shown for piece in (", ", file_at(each.node, _first_line(each)))][1:]
    more = callers.not_updated_count - len(shown)
    return [
        f"{counted(callers.not_updated_count, 'caller')} {'not updated' if callers.must_change else 'to check'}: ",
        *places,
        f" and {more:,} more." if more else ".",
    ]


def _first_line(caller: ApiCaller) -> int | None:
    return caller.lines[0] if caller.lines else caller.node.span.start_line if caller.node.span else None


def _row(row: ApiChange) -> Line:
    if row.after:
        place = file_at(row.after.node, row.after.line)
    else:
        place = Code(wording.location(row.before.node) if row.before else "")
    reasons = " ".join(reason.text for reason in row.reasons[:_MOST_REASONS])
    callers = callers_line(row, _MOST_CALLERS)
    start: Line = [f"{IMPACTS[row.impact]}: ", Code(row.name), " in ", place, ". "]
    return [*start, *with_code(reasons), *_signatures(row), *([" ", *callers] if callers else [])]


def _signatures(row: ApiChange) -> Line:
    before, after = (each.signature if each else None for each in (row.before, row.after))
    if before and after and before != after:
        before, after = _shortened(before, after)
        return [" ", Code(before), " → ", Code(after)]
    return [" It was ", Code(before), "."] if before and not row.after and "(" in before else []


def _shortened(before: str, after: str) -> tuple[str, str]:
    """Leave out most of what two long signatures share at their start and their end."""
    if max(len(before), len(after)) <= _LONGEST_SIGNATURE:
        return before, after
    shared = _shared_length(before, after)
    start = before.rfind(" ", 0, max(0, shared - _CONTEXT)) + 1
    ending = before[len(before) - _shared_length(before[shared:][::-1], after[shared:][::-1]) :]
    cut = len(ending) - space if (space := ending.find(" ", _CONTEXT)) > 0 else 0
    first, second = ("… " * bool(start) + each[start : len(each) - cut] + " …" * bool(cut) for each in (before, after))
    return first, second


def _shared_length(first: str, second: str) -> int:
    differing = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))
