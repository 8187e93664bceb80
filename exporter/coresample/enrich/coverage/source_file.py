"""A source file as the import sees it, and what it adds to coverage data that is not complete without it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coresample.enrich.coverage.model import FileCoverage

SCRIPTS = ("javascript", "typescript")

_NO_CODE = re.compile(r"\s*(?:[{}()]*\s*(?://.*)?|/\*.*\*/\s*)")
_DOC_STRING = re.compile(r"""\s*[rRuU]?["']""")
_DEF = re.compile(r"\s*(?:async\s+)?def\s")


class Function(NamedTuple):
    row: int
    name: str
    first: int
    last: int


class SourceFile(NamedTuple):
    language: str
    lines: list[str]
    functions: Sequence[Function] = ()

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def def_line(self, function: Function) -> int | None:
        """Return the line of a Python function's `def`, which may follow its decorators."""
        if not self.line(function.first).lstrip().startswith(("@", "def", "async")):
            return None
        return next((line for line in range(function.first, function.last + 1) if _DEF.match(self.line(line))), None)

    def header_length(self, function: Function) -> int:
        """Return how many of a function's first lines run when it is defined, and so say nothing of its body."""
        if self.language == "python":
            return (self.def_line(function) or function.first) - function.first + 1
        return int(self.language in SCRIPTS)


def counted_lines(file: FileCoverage, source: SourceFile) -> dict[int, bool]:
    """Return whether each line that counts did run."""
    if file.blocks:
        return _lines_of_blocks(file, source)
    if file.surplus <= 0:
        return file.lines
    ran = (line for line in sorted(file.lines) if file.lines[line])
    uncounted = [line for line in ran if _DOC_STRING.match(source.line(line)) or not any(source.lines)]
    dropped = set(uncounted[: file.surplus])
    return {line: has_run for line, has_run in file.lines.items() if line not in dropped}


def _lines_of_blocks(file: FileCoverage, source: SourceFile) -> dict[int, bool]:
    """A line counts if it is in a block with statements, and has more than brackets and comments."""
    lines: dict[int, bool] = {}
    for block in file.blocks:
        count, ran = file.statements[block]
        for line in range(max(1, block.start_line), min(block.end_line, len(source.lines)) + 1) if count else ():
            if (ran or line not in lines) and not _NO_CODE.fullmatch(source.line(line)):
                lines[line] = ran
    return lines
