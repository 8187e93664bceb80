"""Puts the changed files in the order in which to review them, and says why each stands where it does.

1. Each file gets a group. Mechanical changes come last, unless they have a new finding.
2. Within a group, code comes first. Files are then sorted by their new errors, their other new findings, and weight.
   The weight grows with the lines to read, the complexity of the edited functions and its rise, the file's being a
   hotspot, and the number of files that import it.
3. A test follows the changed file that it is named after, or else one that it imports (`subjects.py`).

For example, a change to `README.md`, `cart.py`, `tax.py` and `test_tax.py` that makes `tax.py` too complex is read as
`tax.py`, `test_tax.py`, `cart.py`, `README.md`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, get_args

from query_core.comparison.subject import Subject
from query_core.dataset.diff import EXECUTABLE, GENERATED, LOCK_FILE, SUBMODULE, SYMLINK, ChangedFile
from query_core.dataset.sections import Imports
from query_core.difference.combined import difference_from
from query_core.diffs.change import Change
from query_core.diffs.evidence import evidence_of
from query_core.diffs.subjects import subjects
from query_core.review.blame import is_caused, is_tolerated
from query_core.review.leads import Edited, touched_hotspots
from query_core.support.formatting import counted
from query_core.support.grouping import grouped
from query_core.support.roles import NON_PRODUCTION_ROLES, TEST_CODE

Group = Literal["flagged", "code", "other", "tests", "docs", "mechanical"]
Mechanical = Literal["lock-file", "generated", "rename", "whitespace"]

_GROUPS = get_args(Group)
_HOTSPOT_WINDOW = "365d"
_NOTABLE_RISE, _COMPLEX, _MANY_IMPORTERS = 3, 15, 5
_DOCUMENT = re.compile(r"\.(md|mdx|markdown|rst|adoc)$|(^|/)(licen[cs]e|readme|authors|changes)(\.txt)?$|^docs?/")
_MODE_REASONS = {
    EXECUTABLE: "It is now executable.",
    SYMLINK: "It is a symbolic link.",
    SUBMODULE: "It is a submodule, whose own changes are not shown.",
}


@dataclass
class Ranked:
    index: int
    file: ChangedFile
    group: Group = "other"
    is_code: bool = False
    mechanical: Mechanical | None = None
    errors: int = 0
    other_findings: int = 0
    moved: int = 0
    weight: int = 0
    reasons: list[str] = field(default_factory=list)
    subject: str | None = None
    """For a test, the id of the changed file that it follows."""

    def sort_key(self) -> tuple[int, ...]:
        group = _GROUPS.index(self.group)
        return group, not self.is_code, -self.errors, -self.other_findings, -self.weight, self.index


def review_order(change: Change) -> list[Ranked]:
    ranking = _Ranking(change)
    rows = [ranking.rank(index, file) for index, file in enumerate(change.diff.files)]
    rows.sort(key=Ranked.sort_key)
    _find_subjects(change, rows)
    tests = [row for row in rows if row.subject]
    followers = grouped((row.subject for row in tests), tests)
    return [each for row in rows if not row.subject for each in (row, *followers.get(row.file.new_id, ()))]


class _Ranking:
    def __init__(self, change: Change) -> None:
        self._change, comparison = change, change.comparison
        self._evidence = evidence_of(comparison)
        self._moved: Counter[int] = Counter()
        for move in change.diff.moves:
            self._moved[move.old_file] += move.line_count
            self._moved[move.new_file] += move.line_count
        roles, imports = change.head.tree.files.roles, change.head.sections[Imports]
        edges = set(zip(imports.sources, imports.targets, strict=True))
        self._importers = Counter(target for source, target in edges if roles[source] not in NON_PRODUCTION_ROLES)
        base = change.base.tree
        hot = touched_hotspots(comparison, difference_from(comparison), _HOTSPOT_WINDOW) if comparison else []
        self._hotspots = {
            base.id(then): rank for node, rank, _ in hot if comparison and (then := comparison.before(node))
        }

    def rank(self, index: int, file: ChangedFile) -> Ranked:
        row = Ranked(index, file, is_code=self._change.is_code(file), moved=self._moved[index])
        self._add_findings(row)
        row.mechanical = None if row.errors or row.other_findings else _mechanical(file)
        row.group = self._group(row)
        if not row.mechanical:
            lines = (file.added or 0) + (file.deleted or 0)
            # Each doubling of the lines to read counts for two points of complexity.
            row.weight = ((lines - row.moved) ** 2).bit_length()
            for weight, reason in (*self._function_risks(file), *self._file_risks(file)):
                row.weight += weight
                row.reasons += [reason] if reason else []
            if 2 * row.moved > lines:
                row.reasons.append(f"{row.moved:,} of its {counted(lines, 'changed line')} only moved.")
        return row

    def _add_findings(self, row: Ranked) -> None:
        subject = Subject(self._change.head, self._change.base.record.id, self._change.comparison)
        worse = [
            found
            for found in self._evidence.findings.get(row.file.new_id, ())
            if found.status in ("new", "worsened") and is_caused(subject, found) and not is_tolerated(subject, found)
        ]
        row.errors = sum(each.rule.severity == "error" for each in worse)
        row.other_findings = len(worse) - row.errors
        kinds = Counter(("new" if each.status == "new" else "worse", each.rule.severity) for each in worse)
        parts = [counted(n, f"{status} {'note' if kind == 'info' else kind}") for (status, kind), n in kinds.items()]
        row.reasons += [f"{', '.join(parts)}."] if parts else []

    def _group(self, row: Ranked) -> Group:
        change, file = self._change, row.file
        if row.errors or row.mechanical:
            return "flagged" if row.errors else "mechanical"
        if change.role(file) in TEST_CODE:
            return "tests"
        if row.is_code and change.role(file) not in NON_PRODUCTION_ROLES:
            return "code"
        return "docs" if not row.is_code and _DOCUMENT.search(file.id.lower()) else "other"

    def _function_risks(self, file: ChangedFile) -> Iterator[tuple[int, str]]:
        edited = [row for row in self._evidence.functions.get(file.new_id, ()) if not (row.docs_only or row.in_tests)]
        if not edited:
            return
        risen, hardest = max(edited, key=_rise), max(edited, key=lambda row: row.complexity or 0)
        yield sum(map(_rise, edited)), self._describe(risen) if _rise(risen) >= _NOTABLE_RISE else ""
        is_news = (hardest is not risen or _rise(risen) < _NOTABLE_RISE) and (hardest.complexity or 0) >= _COMPLEX
        yield int(hardest.complexity or 0) // 3, self._describe(hardest) if is_news else ""

    def _describe(self, row: Edited) -> str:
        assert row.node
        name, now, then = self._change.head.tree.ref(row.node).name, row.complexity, row.complexity_before
        if then is None:
            return f"`{name}` is new, with complexity {now:g}."
        if now != then:
            return f"The complexity of `{name}` went from {then:g} to {now:g}."
        return f"It edits `{name}`, whose complexity is {now:g}."

    def _file_risks(self, file: ChangedFile) -> Iterator[tuple[int, str]]:
        if file.new_mode in _MODE_REASONS and (file.new_mode != file.old_mode or file.new_mode != EXECUTABLE):
            yield 10, _MODE_REASONS[file.new_mode] if file.old_id or file.new_mode != EXECUTABLE else ""
        if (row := self._change.row_in_head(file)) is None:
            return
        if rank := self._hotspots.get(file.old_id):
            yield 5, f"It was hotspot no. {rank} of the past year."
        importers = self._importers[row]
        yield importers.bit_length(), f"{importers:,} files import it." if importers >= _MANY_IMPORTERS else ""


def _rise(row: Edited) -> int:
    return max(0, int((row.complexity or 0) - (row.complexity_before or 0)))


def _mechanical(file: ChangedFile) -> Mechanical | None:
    if file.old_id and file.new_id and file.old_mode != file.new_mode:
        return None
    if file.missing in (LOCK_FILE, GENERATED):
        return "lock-file" if file.missing == LOCK_FILE else "generated"
    return "rename" if file.same_content else "whitespace" if file.only_whitespace else None


def _find_subjects(change: Change, rows: list[Ranked]) -> None:
    """Give each test its subject, and the group of that subject."""
    in_head = {file: row for row in rows if (file := change.row_in_head(row.file)) is not None}
    tests = {file: row for file, row in in_head.items() if row.group == "tests"}
    code = [file for file, row in in_head.items() if row.is_code and row.group in ("flagged", "code")]
    for test, subject in subjects(change.head, tests, code).items():
        tests[test].subject, tests[test].group = in_head[subject].file.new_id, in_head[subject].group
