"""Lists the source that an export would like to carry, in order of need. `source_text.py` takes as much as fits."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

from coresample.publish.dataset.linked_lines import Lines, LinkedLines
from query_core.coverage.changed import changed_files
from query_core.dataset.copy_changes import CopyChanges
from query_core.dataset.sections import FunctionChanges
from query_core.findings.excerpts import MAX_CONTEXT_LINES, MAX_EXCERPT_LINES, flagged_lines
from query_core.findings.records import findings
from query_core.metrics.columns import column, file_lengths
from query_core.metrics.cycles import import_cycles
from query_core.metrics.hotspots import Grain, hotspots
from query_core.model.history import STANDARD_WINDOWS
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.selection import PRODUCTION
from query_core.model.snapshot import Snapshot
from query_core.overview.totals import suggested_window
from query_core.priorities.duplicates import ranked_groups
from query_core.priorities.ranking import priorities
from query_core.priorities.untested import untested
from query_core.support.content_kinds import ContentKind, content_kind
from query_core.support.roles import AUXILIARY_ROLES

WHOLE_FILE = (1, 1 << 40)

_CUTS = 3
# Ranking the cuts of a larger cycle takes seconds, and no single cut would break it.
_LARGEST_LOOSE_CYCLE = 150
_TOP_PRIORITIES = 20
_TOP_GROUPS, _COPIES_OF_EACH = 25, 6
_HOTTEST_WHOLE = 5
_HOT_FILES, _FUNCTIONS_OF_EACH, _HOT_FUNCTIONS = 20, 2, 20
_AROUND_A_FUNCTION = _AROUND_A_STEP = 2
_FILLED: tuple[ContentKind, ...] = ("code", "document")
_FILLED_IF_CHANGED = (*_FILLED, "supporting")


class Want(NamedTuple):
    """Ranges of lines in one file. They may overlap, and reach past the file's ends."""

    snapshot: Snapshot
    file: int
    ranges: list[Lines]

    @property
    def content_hash(self) -> bytes:
        return self.snapshot.content_hash(self.file)


Tier = Iterable[Want]
"""Wants that are needed about equally. Nothing is taken from a tier until all of the earlier ones are held."""


def whole_files(snapshot: Snapshot, files: Iterable[int]) -> Iterator[Want]:
    return (Want(snapshot, file, [WHOLE_FILE]) for file in files)


def whole_symbols(snapshot: Snapshot, symbols: Iterable[int]) -> Iterator[Want]:
    for symbol in symbols:
        span = snapshot.tree.span(symbol)
        lines = (span.start_line - _AROUND_A_FUNCTION, span.end_line + _AROUND_A_FUNCTION)
        yield Want(snapshot, snapshot.tree.symbol_files[symbol], [lines])


def finding_lines(snapshot: Snapshot) -> Iterator[Want]:
    """Yield enough lines for `finding.get` to answer with any number of context lines."""
    for found in findings(snapshot):
        if found.is_in_a_file:
            flagged = flagged_lines(found)
            first = min((span.start_line for span in flagged), default=1)
            last = max((span.end_line + MAX_CONTEXT_LINES for span in flagged), default=MAX_EXCERPT_LINES)
            yield Want(snapshot, snapshot.tree.file_of(found.violation.node), [(first - MAX_CONTEXT_LINES, last)])
        for path in found.tool_finding.table.paths[found.tool_finding.row] if found.tool_finding else ():
            for step in path:
                if step.file is not None and step.line:
                    yield Want(snapshot, step.file, [(step.line - _AROUND_A_STEP, step.line + _AROUND_A_STEP)])


class WantedLines:
    """The tiers that fill the budget. Each is lazy, so a large repository pays only for those that are reached."""

    def __init__(self, head: Snapshot, base: Snapshot | None) -> None:
        self._head, self._base = head, base
        files = head.tree.files
        self._kinds = list(map(content_kind, files.ids, files.roles, files.languages))
        self._linked = LinkedLines(head, [kind in _FILLED for kind in self._kinds])
        self.fills_whole_files = head.record.commit is not None
        """Files that were never committed may be private, so of those only the linked and ranked lines are wanted."""

    def tiers(self) -> list[Tier]:
        """List all tiers in order of need. The head must have its calls before they are read."""
        head = self._head
        return [
            self._changed,
            self._featured,
            *map(self._linked_in, self._groups),
            self.links_from_other_files(),
            whole_symbols(head, (row.node.row for row in priorities(head, "function"))),
            *(self._rest() if self.fills_whole_files else ()),
        ]

    def whole_file_tiers(self) -> list[Tier]:
        """List tiers that need no calls, and that cover all of `tiers` but `links_from_other_files`."""
        return [self._changed, *self._rest()]

    def links_from_other_files(self) -> Tier:
        return self._linked_in([file for file, kind in enumerate(self._kinds) if kind not in _FILLED])

    def _linked_in(self, files: list[int]) -> Tier:
        return (Want(self._head, file, ranges) for file in files if (ranges := self._linked.in_file(file)))

    def _rest(self) -> list[Tier]:
        """The baseline's versions come late, because a diff already shows what they had."""
        head, base = self._head, self._base
        own, *others = (whole_files(head, files) for files in self._groups)
        return [own, _changed_files(base, head) if base else [], *others]

    @cached_property
    def _changed(self) -> list[Want]:
        return list(_changed_files(self._head, self._base)) if self._base else []

    @cached_property
    def _groups(self) -> list[list[int]]:
        """List the files of production code, of examples and the like, of documents and of tests, each by rank."""
        roles = self._head.tree.files.roles
        own, auxiliary, documents, tests = groups = list[list[int]]([[], [], [], []])
        ranked = (row.node.row for row in priorities(self._head, "file"))
        for file in dict.fromkeys(chain(ranked, range(len(roles)))):
            if self._kinds[file] == "document":
                documents.append(file)
            elif self._kinds[file] == "code":
                (tests if roles[file] == "test" else auxiliary if roles[file] in AUXILIARY_ROLES else own).append(file)
        return groups

    @cached_property
    def _featured(self) -> list[Want]:
        """List what the first screens of the views link to, so that it is held however large the repository is."""
        head = self._head
        first = whole_symbols(head, (row.node.row for row in priorities(head, "function")[:_TOP_PRIORITIES]))
        needing_tests = whole_symbols(head, (row.node.row for row in untested(head)[:_TOP_PRIORITIES]))
        wants = chain(first, needing_tests, _copies(head), _cuts(head), _hotspots(head))
        return [want for want in wants if self._kinds[want.file] in _FILLED]


def _changed_files(snapshot: Snapshot, other: Snapshot) -> Iterator[Want]:
    """Yield the files whose content the other snapshot lacks. Short ones come first, so that most of them fit."""
    files, lengths = snapshot.tree.files, file_lengths(snapshot)
    changed = [
        file
        for file in changed_files(snapshot, other)
        if content_kind(files.ids[file], files.roles[file], files.languages[file]) in _FILLED_IF_CHANGED
    ]
    yield from whole_files(snapshot, sorted(changed, key=lambda row: (files.roles[row] == "test", lengths[row] or 0)))


def _copies(snapshot: Snapshot) -> Iterator[Want]:
    table = snapshot.sections.get(CopyChanges)
    for change in chain.from_iterable(table.answers if table else ()):
        yield from (Want(snapshot, at.file, [(at.start_line, at.end_line)]) for at in (change.copy, *change.others))
    for row in ranked_groups(snapshot, PRODUCTION)[:_TOP_GROUPS]:
        for copy in row.group.copies[:_COPIES_OF_EACH]:
            yield Want(snapshot, copy.file, [(copy.start_line, copy.end_line)])


def _cuts(snapshot: Snapshot) -> Iterator[Want]:
    """Yield the best imports to cut in each cycle that a report lists."""
    sees = partial(PRODUCTION.keeps, snapshot)
    at_load, of_all = (import_cycles(snapshot, sees, type_only=too, deferred=too, tests=False) for too in (False, True))
    for cycle in [*at_load, *(cycle for cycle in of_all if len(cycle.members) <= _LARGEST_LOOSE_CYCLE)]:
        for *_, (source, target) in cycle.analyse().cuts[:_CUTS]:
            sites = cycle.imports[source][target].sites
            yield Want(snapshot, source, [(site.start_line, site.span.end_line) for site in sites])


def _hotspots(snapshot: Snapshot) -> Iterator[Want]:
    complexities = column(snapshot, "symbol_cognitive", SYMBOL)
    for window in STANDARD_WINDOWS:
        for file in _hottest(snapshot, "file", window, _HOT_FILES):
            functions = [row for row in snapshot.tree.symbol_range(Node(FILE, file)) if complexities[row]]
            functions.sort(key=lambda row: -(complexities[row] or 0))
            yield from whole_symbols(snapshot, functions[:_FUNCTIONS_OF_EACH])
        if FunctionChanges in snapshot.sections:
            yield from whole_symbols(snapshot, _hottest(snapshot, "function", window, _HOT_FUNCTIONS))
    window = suggested_window(snapshot, PRODUCTION)
    yield from whole_files(snapshot, _hottest(snapshot, "file", window, _HOTTEST_WHOLE))


def _hottest(snapshot: Snapshot, grain: Grain, window: str, count: int) -> list[int]:
    """Return the top hotspots outside tests, which a report shows first."""
    own = (row.node for row in hotspots(snapshot, grain, window) if PRODUCTION.keeps(snapshot, row.node))
    return [node.row for node in islice(own, count)]
