"""Reads what `coverage json` writes, with the contexts that `--show-contexts` adds."""

import msgspec
from msgspec import Struct

from coresample.enrich.coverage.model import FileCoverage, Report
from coresample.inputs.files.coverage_formats import COVERAGE_PY


class _Summary(Struct):
    covered_lines: int | None = None


class _Function(Struct):
    executed_lines: list[int] = []
    missing_lines: list[int] = []
    start_line: int | None = None


class _File(Struct):
    executed_lines: list[int]
    missing_lines: list[int]
    excluded_lines: list[int] = []
    summary: _Summary = msgspec.field(default_factory=_Summary)
    executed_branches: list[tuple[int, int]] = []
    missing_branches: list[tuple[int, int]] = []
    contexts: dict[int, tuple[str, ...]] = {}
    functions: dict[str, _Function] = {}


class _Document(Struct):
    files: dict[str, _File]


def read(text: str) -> Report:
    files = msgspec.json.decode(text, type=_Document).files
    return Report(COVERAGE_PY, {path: _file(path, entry) for path, entry in files.items()})


def _file(path: str, entry: _File) -> FileCoverage:
    excluded = set(entry.excluded_lines)
    ran = [line for line in entry.executed_lines if line > 0 and line not in excluded]
    missed = (line for line in entry.missing_lines if line > 0)
    file = FileCoverage(path, dict.fromkeys(missed, False) | dict.fromkeys(ran, True), excluded=excluded)
    if entry.summary.covered_lines is not None:
        file.surplus = len(ran) - entry.summary.covered_lines
    file.contexts.update((line, names) for line, names in entry.contexts.items() if 0 < line < 1 << 31)
    for arcs, taken in ((entry.executed_branches, True), (entry.missing_branches, False)):
        for line, target in arcs:
            file.add_branch(line, target, taken)
    for name, function in entry.functions.items():
        body = function.executed_lines + function.missing_lines
        if name and body:
            file.functions.append((name, function.start_line or min(body)))
    return file
