"""What a coverage file says, in one form for all formats."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Block(NamedTuple):
    """A stretch of Go code. Columns count bytes from 1, and the end is exclusive."""

    start_line: int
    start_column: int
    end_line: int
    end_column: int


@dataclass
class FileCoverage:
    path: str
    """The path as the tool wrote it."""
    lines: dict[int, bool] = field(default_factory=dict)
    """Whether each line that can run did run."""
    branches: dict[int, dict[Hashable, bool]] = field(default_factory=dict)
    """For each line, whether each of its branches was taken."""
    statements: dict[Hashable, tuple[int, bool]] = field(default_factory=dict)
    """For each place, the number of its statements and whether they ran. It is empty if the tool counts only lines."""
    contexts: dict[int, Sequence[str]] = field(default_factory=dict)
    """For each line, the names under which it was recorded. An empty name stands for no test."""

    # The rest is evidence of which version of the file was measured.
    functions: list[tuple[str, int]] = field(default_factory=list)
    """Each function's name, with a line of it."""
    excluded: set[int] | None = None
    """The lines that the tool was told to leave out, if it lists them."""
    checksums: dict[int, str] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)
    """For each line, the most columns that the data says it has."""
    blocks: list[Block] = field(default_factory=list)
    surplus: int = 0
    """How many of the lines that ran are doc strings, which some versions of coverage.py list but do not count."""

    def add_line(self, line: int, ran: bool) -> None:
        if line > 0 and (ran or line not in self.lines):
            self.lines[line] = ran

    def add_branch(self, line: int, key: Hashable, taken: bool) -> None:
        branches = self.branches.setdefault(max(line, 1), {})
        branches[key] = taken or branches.get(key, False)

    def add_counted_branches(self, line: int, covered: int, total: int, owner: Hashable = None) -> None:
        """Add branches of which only the number is known. Merging such counts keeps the highest."""
        if not 0 <= covered <= total <= 10_000:
            raise ValueError(f"line {line} cannot have {covered} of {total} branches covered")
        for index in range(total):
            self.add_branch(line, (owner, index), index < covered)

    def add_column(self, line: int | None, column: int | None) -> None:
        if line and column and column > self.widths.get(line, 0):
            self.widths[line] = column

    def add_statements(self, key: Hashable, count: int, ran: bool) -> None:
        if ran or key not in self.statements:
            self.statements[key] = count, ran


@dataclass
class Report:
    format: str
    files: dict[str, FileCoverage] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    """The folders to which the paths may be relative."""
    location: Path = Path()

    def file(self, path: str) -> FileCoverage:
        if path not in self.files:
            self.files[path] = FileCoverage(path)
        return self.files[path]
