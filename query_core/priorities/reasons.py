"""Puts the factors of a ranked function or file into words."""

from collections.abc import Iterator

from query_core.coverage.lines import lines_of
from query_core.metrics.columns import column
from query_core.metrics.duplicates import copies_by_file
from query_core.metrics.health import OWN_COMPLEXITY
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.selection import PRODUCTION
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import MIN_COMPLEXITY, SETTLED_DAYS, Priority
from query_core.priorities.rework import Rework
from query_core.support.formatting import counted, iso_date, percent
from query_core.support.ids import shown_path
from query_core.support.roles import NON_PRODUCTION_ROLES

_MANY_PARAMETERS = 6
_LARGE_CONDITION = 5
_DEEP_NESTING = 5
_COPIED_SHARE, _COPIED_LINES = 0.1, 10


def reasons(snapshot: Snapshot, priority: Priority) -> list[str]:
    """Return whole sentences. The first two say how hard the code is and how it was reworked."""
    node, rework = priority.node, priority.rework
    if (role := snapshot.tree.role(node)) in NON_PRODUCTION_ROLES:
        return [f"Not ranked, because its role is {role}."]
    is_function = node.table == SYMBOL
    found = [_function_difficulty(snapshot, priority) if is_function else _file_difficulty(snapshot, priority)]
    if rework is None:
        found.append("How often it changes is not known.")
    elif priority.evidence == "file":
        found.append(
            f"Its own history was not followed, so its score is an estimate. Its file was {describe_rework(rework)}."
        )
    else:
        found.append(f"{describe_rework(rework).capitalize()}.")
    if rework and rework.has_shrunk and priority.evidence == "own":
        found.append("Most of its code was moved out or deleted, and the commits before that do not count.")
    if rework and rework.age_days is not None and rework.age_days < SETTLED_DAYS:
        subject = "Its file is" if priority.evidence == "file" else "It is"
        age = counted(int(rework.age_days), "day") if rework.age_days >= 1 else "less than a day"
        found.append(f"{subject} {age} old, which lowers its score.")
    found += _symptoms(snapshot, node) if is_function else ()
    found += _copied_part(snapshot, node) if is_function else _copied_share(snapshot, node)
    if (covered := lines_of(snapshot, node).share) is not None:
        found.append(f"Tests run {percent(covered)} of its lines." if covered else "No test runs it.")
    return found


def _function_difficulty(snapshot: Snapshot, priority: Priority) -> str:
    lines = snapshot.tree.symbols.line_counts[priority.node.row]
    has_inner = column(snapshot, "symbol_cognitive", SYMBOL)[priority.node.row] != priority.complexity
    return (
        f"Complexity {priority.complexity:,} in {counted(lines, 'line')}{', not counting inner functions' * has_inner}."
    )


def _file_difficulty(snapshot: Snapshot, priority: Priority) -> str:
    complexities, lines = column(snapshot, OWN_COMPLEXITY, SYMBOL), column(snapshot, "loc", FILE)[priority.node.row]
    total = f"Total complexity {priority.complexity:,} in {counted(lines or 0, 'line')}"
    hardest = max(snapshot.tree.symbol_range(priority.node), key=lambda row: complexities[row] or 0, default=None)
    if hardest is None or (complexities[hardest] or 0) < MIN_COMPLEXITY:
        return f"{total}, with no hard function."
    return f"{total}; the hardest function is {snapshot.tree.symbols.names[hardest]}, at {complexities[hardest]:,}."


def describe_rework(rework: Rework) -> str:
    if rework.last_time is None:
        return "not reworked in the history that was read"
    if not rework.commits:
        return f"last reworked on {iso_date(rework.last_time)}"
    changed = f"reworked in {counted(rework.commits, 'commit')} in the last year"
    if not rework.fixes:
        return changed
    if rework.commits == 1:
        return f"{changed}, which was a fix"
    return f"{changed}, {rework.fixes:,} of them {'a fix' if rework.fixes == 1 else 'fixes'}"


def _copied_share(snapshot: Snapshot, file: Node) -> Iterator[str]:
    if (copied := column(snapshot, "duplicated_share", FILE)[file.row] or 0) >= _COPIED_SHARE:
        yield f"{percent(copied)} of its code is in copied blocks."


def _copied_part(snapshot: Snapshot, function: Node) -> Iterator[str]:
    """Name the longest copied block in a function, and one of its other places."""
    span, file = snapshot.tree.span(function.row), snapshot.tree.file_of(function)
    copies = copies_by_file(snapshot, PRODUCTION).get(file, [])
    if not copies:
        return
    copy, group = max(copies, key=lambda found: found[0].overlap(span.start_line, span.end_line))
    if min(group.lines, copy.overlap(span.start_line, span.end_line)) >= _COPIED_LINES:
        twin, more = next(other for other in group.copies if other is not copy), len(group.copies) - 2
        first, last = max(copy.start_line, span.start_line), min(copy.end_line, span.end_line)
        place = f"{shown_path(snapshot.tree.files.ids[twin.file])}:{twin.start_line}"
        others = f" and in {counted(more, 'other place')}" * bool(more)
        yield f"Lines {first}–{last} are in a block that has a copy at {place}{others}."


def _symptoms(snapshot: Snapshot, node: Node) -> Iterator[str]:
    for metric, threshold, sentence in (
        ("symbol_max_nesting", _DEEP_NESTING, "It nests {} levels deep."),
        ("symbol_parameters", _MANY_PARAMETERS, "It takes {} parameters."),
        ("symbol_largest_condition", _LARGE_CONDITION, "One condition has {} parts."),
    ):
        if (value := column(snapshot, metric, SYMBOL)[node.row] or 0) >= threshold:
            yield sentence.format(value)
