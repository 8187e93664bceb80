"""A source file as the import sees it, and what it adds to coverage data that is not complete without it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coresample.enrich.coverage.model import FileCoverage

SCRIPTS = ("javascript", "typescript")

_NO_CODE = re.compile(r"\s*(?:[{}()]*\s*(?://.*)?|/\*.*\*/\s*)")
_DOC_STRING = re.compile(r"""\s*[rRuU]?["']""")
_HEADER = re.compile(r"(\s*)(?:@|def |async def )")


class Function(NamedTuple):
    name: str
    first: int
    last: int


class SourceFile(NamedTuple):
    language: str
    lines: list[str]
    functions: Sequence[Function] = ()
    is_edited: bool = False
    """Whether it differs from its commit or from the baseline."""

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def header(self, function: Function) -> list[int]:
        """Return the lines of a function that run when it is defined, and so say nothing of its body.

        In Python those are its decorators and its `def`. Overloads, or a getter and a setter, are one function.
        """
        if self.language != "python":
            return [function.first] * (self.language in SCRIPTS and function.last > function.first)
        if function.last == function.first or not (start := _HEADER.match(self.line(function.first))):
            return []
        starts = tuple(start[1] + word for word in ("@", "def ", "async def "))
        text = self.lines[function.first - 1 : function.last]
        return [number for number, line in enumerate(text, function.first) if line.startswith(starts)]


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
