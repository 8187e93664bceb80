"""Merges what several coverage files say about one source file, and lays the result out as sections."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import sub

from coresample.enrich.coverage.model import FileCoverage
from coresample.support.credentials.masking import masked_column
from query_core.dataset.coverage import (
    IN_FIXTURE,
    MEASURED,
    NOT_MEASURED,
    OUTSIDE_TESTS,
    STALE,
    Coverage,
    CoverageByTest,
    without_text,
)

_PHASE = re.compile(r"\|(run|setup|teardown)\Z")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f]")


@dataclass
class Merged:
    """A line is covered if any report says so. Formats name branches differently, so those merge within a format."""

    headers: set[int] = field(default_factory=set)
    lines: dict[int, bool] = field(default_factory=dict)
    by_format: dict[str, FileCoverage] = field(default_factory=dict)
    contexts: dict[int, Sequence[str]] | None = None
    ran_unnamed: set[int] = field(default_factory=set)
    """The lines that ran according to a report that names no tests. Any test may have run them."""

    def add(self, format_name: str, file: FileCoverage, lines: dict[int, bool], *, names_tests: bool) -> None:
        self.lines = lines | {line: ran or lines.get(line, False) for line, ran in self.lines.items()}
        if (known := self.by_format.setdefault(format_name, file)) is not file:
            _add_branches_and_statements(known, file)
        if names_tests:
            earlier = self.contexts or {}
            self.contexts = file.contexts | {
                line: (*names, *file.contexts.get(line, ())) for line, names in earlier.items()
            }
        else:
            self.ran_unnamed.update(filter(lines.__getitem__, lines))

    def branches(self) -> dict[int, tuple[int, int]]:
        """Return each line's covered and total branches, from the format that saw the most of them covered."""
        counted = (
            {line: (sum(taken.values()), len(taken)) for line, taken in sorted(file.branches.items())}
            for _, file in sorted(self.by_format.items())
        )
        return max(counted, key=lambda lines: (sum(covered for covered, _ in lines.values()), len(lines)), default={})

    def statements(self) -> tuple[int, int] | None:
        files = list(self.by_format.values())
        if len(files) != 1 or not (files[0].statements or not self.lines):
            return None
        places = files[0].statements.values()
        return sum(count for count, ran in places if ran), sum(count for count, _ in places)


def _add_branches_and_statements(known: FileCoverage, file: FileCoverage) -> None:
    for line, branches in file.branches.items():
        for key, taken in branches.items():
            known.add_branch(line, key, taken)
    for key, (count, ran) in file.statements.items():
        known.add_statements(key, count, ran)


def coverage_section(file_count: int, measured: dict[int, Merged], stale: Iterable[int]) -> Coverage:
    states = dict.fromkeys(measured, MEASURED) | dict.fromkeys(stale, STALE)
    of_files = [states.get(row, NOT_MEASURED) for row in range(file_count)]
    table = Coverage(of_files, [], [], [], [], [], [], [], [], [], [])
    nothing = Merged()
    for row in range(file_count):
        file = measured.get(row, nothing)
        lines, branches = sorted(file.lines), file.branches()
        table.counts.append(len(lines))
        table.lines += lines
        table.covered += map(int, map(file.lines.__getitem__, lines))
        table.headers += map(int, map(file.headers.__contains__, lines))
        table.branch_counts.append(len(branches))
        table.branch_lines += branches
        table.covered_branches += (covered for covered, _ in branches.values())
        table.branches += (total for _, total in branches.values())
        covered, total = file.statements() or (None, None)
        table.covered_statements.append(covered)
        table.statements.append(total)
    return table


def by_test_section(measured: dict[int, Merged]) -> CoverageByTest | None:
    files = {row: _contexts(file) for row, file in sorted(measured.items()) if file.contexts is not None}
    distinct = dict.fromkeys(chain.from_iterable(lines.values() for lines in files.values()))
    names = set(chain.from_iterable(distinct))
    tests = _test_ids(names - {""})
    if not tests:
        return None
    table = CoverageByTest(sorted(set(tests.values())), [], [], [], list(files), [], [], [])
    indexes = {test: index for index, test in enumerate(table.tests)}
    members = {name: indexes[test] for name, test in tests.items()}
    fixtures = {name for name in names if name.endswith(("|setup", "|teardown"))}
    groups: dict[Hashable, int] = {}
    group_of = {}
    for recorded in distinct:
        group = tuple(sorted(set(map(members.__getitem__, filter(None, recorded)))))
        flags = OUTSIDE_TESTS * ("" in recorded) | IN_FIXTURE * (not fixtures.isdisjoint(recorded))
        if (group, flags) not in groups:
            groups[group, flags] = len(groups)
            table.group_sizes.append(len(group))
            table.group_steps += map(sub, group, (0, *group))
            table.group_flags.append(flags)
        group_of[recorded] = groups[group, flags]
    for lines in files.values():
        table.counts.append(len(lines))
        table.lines += lines
        table.groups += map(group_of.__getitem__, lines.values())
    return table


def _contexts(file: Merged) -> dict[int, tuple[str, ...]]:
    """A line that ran under no recorded name counts as run outside any test."""
    named = file.contexts or {}
    lines = {*filter(named.get, named), *filter(file.lines.get, file.lines)}
    return {
        line: tuple(named.get(line) or ("",)) + ("",) * (line in file.ran_unnamed) for line in sorted(lines) if line > 0
    }


def _test_ids(names: Iterable[str]) -> dict[str, str]:
    """A masked id would select no test, so one that holds a credential loses its parameters instead."""
    ids = {name: _UNPRINTABLE.sub("\ufffd", _PHASE.sub("", name)) for name in names}
    plain = sorted(set(ids.values()))
    safe = masked_column(plain)
    secret = set(plain) - set(safe)
    return {name: without_text(test) if test in secret else test for name, test in ids.items()}
