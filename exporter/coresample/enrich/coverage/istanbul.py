"""Reads Istanbul's `coverage-final.json`, which nyc, c8, Jest and Vitest write.

As in Istanbul's own reports, a line counts if a statement starts on it, and is covered if any of those ran.
"""

import msgspec
from msgspec import Struct

from coresample.enrich.coverage.model import FileCoverage, Report
from coresample.inputs.files.coverage_formats import ISTANBUL

_WIDEST_LINE = 1000


class _Position(Struct, frozen=True, gc=False):
    line: int | None = None
    column: int | None = None


class _Span(Struct, frozen=True, gc=False):
    start: _Position = _Position()
    end: _Position = _Position()


class _Function(Struct):
    name: str = ""
    decl: _Span | None = None


class _Branch(Struct):
    loc: _Span | None = None
    line: int | None = None


class _File(Struct, rename="camel"):
    path: str = ""
    statement_map: dict[str, _Span] | None = None
    s: dict[str, float | None] = {}
    branch_map: dict[str, _Branch] = {}
    b: dict[str, list[float | None]] = {}
    fn_map: dict[str, _Function] = {}
    data: "_File | None" = None
    """Some versions wrap each file's entry in this field."""


def read(text: str) -> Report:
    report = Report(ISTANBUL)
    for path, entry in msgspec.json.decode(text, type=dict[str, _File]).items():
        _add(report.file(path), entry.data or entry)
    return report


def _add(file: FileCoverage, entry: _File) -> None:
    if entry.statement_map is None:
        raise ValueError("a file has no `statementMap`")
    for key, count in entry.s.items():
        if span := entry.statement_map.get(key):
            file.add_line(span.start.line or 0, (count or 0) > 0)
            file.add_column(span.start.line, span.start.column or (span.end.column if _is_line(span) else None))
            file.add_statements((key, span), 1, (count or 0) > 0)
    for key, counts in entry.b.items():
        if branch := entry.branch_map.get(key):
            line = (branch.loc and branch.loc.start.line) or branch.line or 0
            for index, count in enumerate(counts):
                file.add_branch(line, (key, branch.loc, index), (count or 0) > 0)
    file.functions += [(each.name, each.decl.start.line or 0) for each in entry.fn_map.values() if each.decl]


def _is_line(span: _Span) -> bool:
    """V8's statements are whole lines. The end of any other may be a guess of a source map."""
    return span.start.line == span.end.line and span.start.column == 0 and (span.end.column or 0) < _WIDEST_LINE
