"""Fits coverage reports to one snapshot."""

from collections.abc import Iterator

from coresample.enrich.coverage.merging import Merged, by_test_section, coverage_section
from coresample.enrich.coverage.model import FileCoverage, Report
from coresample.enrich.coverage.paths import CoveragePaths, go_modules
from coresample.enrich.coverage.source_file import Function, SourceFile, counted_lines
from coresample.enrich.coverage.staleness import why_stale
from coresample.enrich.tool_findings.lines import read_files
from coresample.enrich.tool_findings.paths import Files
from coresample.inputs.files.coverage_formats import GO
from coresample.inputs.workspace import Workspace
from query_core.coverage.changed import changed_files
from query_core.coverage.lines import functions_in
from query_core.dataset.coverage import CoverageOrigin
from query_core.dataset.diff import Uncommitted
from query_core.dataset.policy import Section
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.support.ids import shown_path

_NAMED = 5


class CoverageImport:
    def __init__(self, reports: list[Report], snapshot: Snapshot, base: Snapshot | None, workspace: Workspace) -> None:
        uncommitted = snapshot.sections.get(Uncommitted)
        self._edited = {snapshot.tree.file_rows.get(file_id) for file_id in (uncommitted.ids if uncommitted else ())}
        self._edited.update(changed_files(snapshot, base) if base else ())
        self._snapshot, self._workspace = snapshot, workspace
        self._files = Files(snapshot.tree.files.ids, workspace.root)
        self._measured: dict[int, Merged] = {}
        self._stale: dict[int, str] = {}
        self._unmatched: set[str] = set()
        self._formats = sorted({report.format for report in reports})
        modules = self._go_modules() if GO in self._formats else {}
        matchers = [CoveragePaths(report, self._files, workspace.root, modules) for report in reports]
        found = [
            [(file, paths.candidates(file.path)) for file in report.files.values()]
            for report, paths in zip(reports, matchers, strict=True)
        ]
        self._sources = self._read_sources({row for files in found for _, rows in files for row in rows})
        for report, paths, files in zip(reports, matchers, found, strict=True):
            names_tests = any(any(names) for file, _ in files for names in file.contexts.values())
            for file, rows in files:
                if (row := self._choose(file, rows)) is None:
                    self._unmatched.add(paths.shown(file.path))
                else:
                    self._add(row, report.format, file, names_tests=names_tests)

    def warnings(self) -> Iterator[str]:
        if paths := sorted(self._unmatched):
            yield f"The coverage of {counted(len(paths), 'file')} matches no analysed file: {_some(paths)}."
        elif not (self._measured or self._stale):
            yield "The coverage data names no file."
        if stale := [shown_path(self._snapshot.tree.files.ids[row]) for row in sorted(self._stale)]:
            yield (
                f"The coverage of {counted(len(stale), 'file')} is stale, and is not used: {_some(stale)}. "
                "Run the tests again on this version of the code."
            )

    def sections(self) -> list[Section]:
        """A file is stale if any report is stale for it, since the others alone would understate its coverage."""
        measured = {row: file for row, file in self._measured.items() if row not in self._stale}
        by_test = by_test_section(measured)
        table = coverage_section(self._snapshot.tree.size(FILE), measured, self._stale)
        stale = sorted(self._stale)
        origin = CoverageOrigin(self._formats, sorted(self._unmatched), stale, [self._stale[row] for row in stale])
        return [table, origin, *([by_test] if by_test else [])]

    def _choose(self, file: FileCoverage, rows: list[int]) -> int | None:
        """Of several files that a path may name, take the only one that the data fits."""
        rows = [row for row in rows if row in self._sources]
        if len(rows) > 1:
            sources = self._sources
            rows = [row for row in rows if not why_stale(file, counted_lines(file, sources[row]), sources[row])]
        return rows[0] if len(rows) == 1 else None

    def _add(self, row: int, format_name: str, file: FileCoverage, *, names_tests: bool) -> None:
        source = self._sources[row]
        lines = counted_lines(file, source)
        if reason := why_stale(file, lines, source):
            self._stale[row] = min(reason, self._stale.get(row, reason))
        else:
            if row not in self._measured:
                self._measured[row] = Merged({line for each in source.functions for line in source.header(each)})
            self._measured[row].add(format_name, file, lines, names_tests=names_tests)

    def _go_modules(self) -> dict[str, str]:
        paths = {self._files.rows[path]: path for path in self._files.by_name.get("go.mod", ())}
        texts = read_files(self._workspace, self._snapshot, paths)
        return go_modules({paths[row]: text for row, text in sorted(texts.items())})

    def _read_sources(self, rows: set[int]) -> dict[int, SourceFile]:
        languages = self._snapshot.tree.files.languages
        return {
            row: SourceFile(languages[row], text.split("\n") if text else [], self._functions(row), row in self._edited)
            for row, text in read_files(self._workspace, self._snapshot, rows).items()
        }

    def _functions(self, row: int) -> list[Function]:
        symbols = self._snapshot.tree.symbols
        return [
            Function(symbols.names[symbol], first, first + symbols.line_counts[symbol] - 1)
            for symbol in functions_in(self._snapshot, row)
            if (first := symbols.start_lines[symbol])
        ]


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:_NAMED]) + (f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else "")
