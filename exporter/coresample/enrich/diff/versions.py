"""Splits a version of a file into the lines that git sees, and puts a hunk together from them."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from coresample.extract.languages import decode_source
from coresample.inputs.git.tree_diff import HunkShape
from coresample.support.credentials.masking import MASK
from coresample.support.decoding import is_binary
from query_core.dataset.diff import FileLines, StoredHunk

Mask = Callable[[str], str]
"""A function that hides secrets in a whole file's text, and keeps the number of its lines."""

_BOM = "\ufeff"
_LINE_ENDING = re.compile(r"(\r\n|\r|\n)")


class Version(NamedTuple):
    lines: list[str]
    """The lines without their line feeds. As in git's diff, a carriage return and a byte order mark stay."""
    lacks_newline: bool

    @classmethod
    def of(cls, path: str, data: bytes) -> "Version":
        *lines, last = _text(path, data).split("\n")
        return cls([*lines, last], True) if last else cls(lines, False)

    def masked(self, mask: Mask) -> list[str]:
        """Mask the text in the form in which source is masked: with no byte order mark, and with plain line feeds."""
        text = "\n".join(self.lines)
        parts = _LINE_ENDING.split(text.removeprefix(_BOM))
        plain = "\n".join(parts[::2])
        if (safe := mask(plain)) == plain:
            return self.lines
        joined = "".join(chain.from_iterable(zip(safe.split("\n"), [*parts[1::2], ""], strict=True)))
        return (_BOM * text.startswith(_BOM) + joined).split("\n")


def as_utf8(data: bytes) -> bytes | None:
    """Return content that git can split into lines, or None if it is binary. git takes UTF-16 for binary too."""
    if is_binary(data):
        return None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16", "replace").encode() if is_utf16 else data


def file_lines(shapes: list[HunkShape], old: Version, new: Version, mask: Mask | None) -> FileLines:
    result = FileLines([], len(old.lines), len(new.lines), old.lacks_newline, new.lacks_newline)
    safe_old, safe_new = (side.masked(mask) if mask else side.lines for side in (old, new))
    for shape in shapes:
        before, after, lines = shape.old_start - 1, shape.new_start - 1, []
        for sign in shape.signs.decode():
            plain, safe = (new.lines[after], safe_new[after]) if sign == "+" else (old.lines[before], safe_old[before])
            if sign == " " and safe_new[after] not in (safe, new.lines[after]):
                # What makes a value a credential may be on another line, which only one of the versions has.
                safe = safe_new[after] if safe == plain else MASK
            result.masked += safe != plain
            lines.append(sign + safe)
            before, after = before + (sign != "+"), after + (sign != "-")
        result.hunks.append(StoredHunk(*shape[:4], "\n".join(lines)))
    return result


def _text(path: str, data: bytes) -> str:
    """Decode UTF-8, or else the encoding that the file declares, or else each line as well as it can be."""
    with suppress(UnicodeDecodeError):
        return data.decode()
    raw, declared = data.split(b"\n"), decode_source(path, data)
    if "\ufffd" in declared or declared.count("\n") != len(raw) - 1:
        return "\n".join(map(_line_text, raw))
    return "\n".join(line + "\r" * own.endswith(b"\r") for line, own in zip(declared.split("\n"), raw, strict=True))


def _line_text(line: bytes) -> str:
    """Latin-1 gives each byte a character of its own, so lines that differ never read the same."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")
