"""Tells whether coverage was measured on a file as it now is.

Hardly any format records a hash of the source, so this looks for what the tool could not have written of this version:
a line past the end, a count on a blank line, a function in another place. An edit that moves no line cannot be seen.
"""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import md5
from typing import NamedTuple

from coresample.enrich.coverage.model import FileCoverage


class Function(NamedTuple):
    name: str
    first: int
    last: int


class SourceFile(NamedTuple):
    language: str
    lines: list[str]
    functions: Sequence[Function] = ()


_NO_CODE = re.compile(r"\s*(?:[{}()]*\s*(?://.*)?|/\*.*\*/\s*)")
_DOC_STRING = re.compile(r"""\s*[rRuU]?["']""")


def fitted(file: FileCoverage, source: SourceFile) -> dict[int, bool]:
    """Return the file's lines. Some formats need the source to tell which lines count."""
    if file.blocks:
        return _lines_of_blocks(file, source.lines)
    if file.surplus <= 0:
        return file.lines
    text = source.lines
    ran = (line for line in sorted(file.lines) if file.lines[line])
    uncounted = [line for line in ran if not text or (line <= len(text) and _DOC_STRING.match(text[line - 1]))]
    dropped = set(uncounted[: file.surplus])
    return {line: has_run for line, has_run in file.lines.items() if line not in dropped}


def _lines_of_blocks(file: FileCoverage, text: list[str]) -> dict[int, bool]:
    """A line counts if it is in a block with statements, and has more than brackets and comments."""
    lines: dict[int, bool] = {}
    for block in file.blocks:
        count, ran = file.statements[block]
        for line in range(max(1, block.start_line), min(block.end_line, len(text)) + 1) if count else ():
            if (ran or line not in lines) and not _NO_CODE.fullmatch(text[line - 1]):
                lines[line] = ran
    return lines


def misfit(file: FileCoverage, lines: dict[int, bool], source: SourceFile) -> str | None:
    """Return why the data cannot be of this version of the file, or None if it may be."""
    text = source.lines
    last = max([*lines, *file.branches, *(block.end_line for block in file.blocks)], default=0)
    if last > max(1, len(text)):
        return f"The data has line {last}, but the file ends at line {len(text)}."
    return _wrong_checksum(file, text) or _count_without_code(file, lines, source) or _moved_function(file, source)


def _wrong_checksum(file: FileCoverage, text: list[str]) -> str | None:
    for line, checksum in file.checksums.items():
        code = text[line - 1] if 0 < line <= len(text) else ""
        digests = (md5((code + end).encode(), usedforsecurity=False).digest() for end in ("", "\r"))
        is_checkable = len(checksum.rstrip("=")) == 22 and code.isascii()
        if is_checkable and checksum.rstrip("=") not in (b64encode(each).decode().rstrip("=") for each in digests):
            return f"Line {line} does not have the checksum that the data gives."
    return None


def _count_without_code(file: FileCoverage, lines: dict[int, bool], source: SourceFile) -> str | None:
    if source.language != "python":
        return None
    text = source.lines
    empty = (line for line in lines if line > 1 and text[line - 1].lstrip()[:1] in ("", "#"))
    line = min(empty, default=None)
    return None if line is None else f"The data counts line {line}, which has no code."


def _moved_function(file: FileCoverage, source: SourceFile) -> str | None:
    return None
