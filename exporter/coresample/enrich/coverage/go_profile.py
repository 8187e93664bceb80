"""Reads the profile that `go test -coverprofile` writes. Several may be joined end to end."""

import re

from coresample.enrich.coverage.model import Block, Report
from coresample.inputs.files.coverage_formats import GO

_BLOCK = re.compile(r"(.+):(\d{1,9})\.(\d{1,9}),(\d{1,9})\.(\d{1,9})\s+(\d{1,9})\s+(\d+)")
_MODE = re.compile(r"mode:\s*(set|count|atomic)")


def read(text: str) -> Report:
    """The profile has blocks and no lines. Those are filled in once the source is known."""
    report = Report(GO)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _BLOCK.fullmatch(line):
            path, *place, statements, count = found.groups()
            file, block = report.file(path), Block(*map(int, place))
            if block not in file.statements:
                file.blocks.append(block)
                file.add_column(block.start_line, block.start_column - 1)
                file.add_column(block.end_line, block.end_column - 1)
            file.add_statements(block, int(statements), bool(count.strip("0")))
        elif line and not _MODE.fullmatch(line):
            raise ValueError(f"line {number} is damaged or cut off")
    return report
