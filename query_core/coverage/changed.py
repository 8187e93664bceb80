"""Finds the lines that a change added or edited, and the changed files of which coverage says nothing."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from query_core.coverage.lines import LineCoverage, Part, functions_in, line_coverage
from query_core.dataset.coverage import CoverageChanges
from query_core.dataset.diff import Diff, FileLines
from query_core.dataset.sections import TEST, FileMetrics, Inputs
from query_core.dataset.source import NoText
from query_core.model.snapshot import Snapshot
from query_core.support.roles import UNTESTED_ROLES

ChangedLines = dict[int, list[range] | None]
"""The changed lines of each changed file, by row. They are None for a file whose diff is not known."""

# In other languages, a tool passes over a file that has only types and constants.
_RUN_FROM_THE_TOP = ("python", "ruby", "php")
_TOOLING = re.compile(r"(?:^|/)(?:docs?/(?:\w+/)?conf|setup|noxfile|manage)\.py\Z")


def changed_lines(head: Snapshot, base: Snapshot) -> ChangedLines:
    table = head.sections.get(CoverageChanges)
    if table and table.since == base.record.digest:
        return recorded_changes(head)
    if head.record.digest == base.record.digest:
        return {}
    try:
        return changes_in(head.source.diff(head.record, base.record), head)
    except NoText:
        return changed_files(head, base)


def recorded_changes(head: Snapshot) -> ChangedLines:
    """Return the lines that changed since the baseline of the run that imported the coverage."""
    table, ranges = head.sections[CoverageChanges], dict[int, list[range]]()
    for file, first, count in zip(table.files, table.start_lines, table.line_counts, strict=True):
        ranges.setdefault(file, []).append(range(first, first + count))
    return {**ranges, **dict.fromkeys(table.unread_files)}


def changed_files(head: Snapshot, base: Snapshot) -> ChangedLines:
    """List the files whose content the baseline has under no name."""
    known = set(base.sections[Inputs].content_hashes)
    return {file: None for file, content in enumerate(head.sections[Inputs].content_hashes) if content not in known}


def changes_in(diff: Diff, head: Snapshot) -> ChangedLines:
    changes: ChangedLines = {}
    for index, file in enumerate(diff.files):
        if (row := head.tree.file_rows.get(file.new_id)) is None or file.same_content or file.added == 0:
            continue
        changes[row] = None if file.missing else _runs(_added(diff.lines(index)))
    return changes


def _added(lines: FileLines) -> Iterator[int]:
    for hunk in lines.hunks:
        kept = (line for line in hunk.text.split("\n") if line[0] != "-")
        yield from (number for number, line in enumerate(kept, hunk.new_start) if line[0] == "+")


def _runs(lines: Iterable[int]) -> list[range]:
    runs = ([line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    return [range(run[0], run[-1] + 1) for run in runs]


def changed_parts(coverage: LineCoverage, changes: ChangedLines, parts: Iterable[Part]) -> list[Part]:
    """Narrow the parts to their changed lines, and drop those that have none."""
    narrowed = (coverage.within(part, ranges) for part in parts if (ranges := changes.get(part.file)))
    return [part for part in narrowed if part.rows or part.branch_rows]


def unmeasured_changes(head: Snapshot, changes: ChangedLines) -> dict[int, str]:
    """Return the changed files whose coverage one would expect to know and does not, each with the reason."""
    coverage, found = line_coverage(head), {}
    for file, ranges in sorted(changes.items()):
        state = coverage.state(file) if coverage else "not_measured"
        if coverage and state == "stale":
            found[file] = f"Its coverage is stale. {coverage.why_stale(file)}"
        elif state == "measured" and ranges is None:
            found[file] = "Its changed lines are not known."
        elif state != "measured" and needs_tests(head, file, ranges):
            found[file] = "The coverage data does not mention it." if coverage else "No coverage was imported."
    return found


def needs_tests(snapshot: Snapshot, file: int, ranges: list[range] | None = None) -> bool:
    """Return whether a file, or these lines of it, may hold code of the product that can run."""
    tree = snapshot.tree
    language, symbols = tree.files.languages[file], tree.symbols
    if not language or tree.files.roles[file] in UNTESTED_ROLES or _TOOLING.search(tree.files.ids[file]):
        return False
    if language in _RUN_FROM_THE_TOP:
        return bool(snapshot.sections[FileMetrics].columns["loc"][file])
    spans = [
        (symbols.start_lines[row], symbols.start_lines[row] + symbols.line_counts[row])
        for row in functions_in(snapshot, file)
        if not symbols.flags[row] & TEST
    ]
    if ranges is None:
        return bool(spans)
    return any(lines.start < end and start < lines.stop for start, end in spans for lines in ranges)
