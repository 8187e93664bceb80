"""Makes the short texts that describe a symbol: its signature, its purpose and a name for a callback."""

import re
from itertools import takewhile
from zlib import crc32

from tree_sitter import Node

from coresample.extract.languages.facts.api import MAX_HEADER
from coresample.extract.languages.syntax import ParsedFile
from coresample.support.credentials.masking import truncated

MAX_SIGNATURE = 300
MAX_PURPOSE = 200
MAX_NAME_PART = 80

# These start with a character, and look behind it only then, so that `re` can skip the rest of the text.
_SENTENCE_END = re.compile(r"[.!?](?= )(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)")
_BRACKET_PADDING = re.compile(r"\n(?<=[(\[<]\n)|,\n(?=[)\]>])|\n(?=[)\]>])")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else truncated(text, limit, "…")


def one_line(code: str, limit: int) -> str:
    """Join wrapped code into one line, so that reformatting changes no name or signature."""
    if "\n" in code:
        lines = "\n".join(filter(None, map(str.strip, code[: limit * 20].split("\n"))))
        code = _BRACKET_PADDING.sub("", lines)
    return shorten(" ".join(code.split()), limit)


def signature(file: ParsedFile, node: Node, end_byte: int) -> str:
    return signature_between(file, node.start_byte, end_byte)


def signature_between(file: ParsedFile, position: int, end_byte: int, limit: int = MAX_SIGNATURE) -> str:
    """Return the source between two offsets on one line and without comments."""
    pieces = []
    for comment in file.comments_between(position, end_byte):
        pieces.append(file.between(position, comment.start_byte))
        position = comment.end_byte
    pieces.append(file.between(position, end_byte))
    return one_line("".join(pieces), limit)


def whole_header(file: ParsedFile, start_byte: int, end_byte: int) -> str:
    """Return a signature for comparing. One that is too long even for that ends with a checksum of the whole."""
    header = signature_between(file, start_byte, end_byte, MAX_HEADER)
    if len(header) < MAX_HEADER:
        return header
    return header + f"{crc32(b''.join(file.source[start_byte:end_byte].split())) & 0xFFFF:04x}…"


def first_sentence(documentation: str) -> str:
    """Return the first sentence.

    A blank line, a heading's underline or a tag such as `@param` or `:param` also ends it.
    """
    start = documentation.lstrip("=-~*# \t\n")[: MAX_PURPOSE * 10].partition("\n\n")[0]
    paragraph = " ".join(takewhile(_is_prose, map(str.strip, start.split("\n"))))
    end = _SENTENCE_END.search(paragraph)
    return shorten(paragraph[: end.end()] if end else paragraph, MAX_PURPOSE)


def _is_prose(line: str) -> bool:
    return bool(line.strip("=-~*")) and not line.startswith(("@", ":param", ":return", ">>>"))


def call_name(callee: str, first_string: str | None) -> str:
    """Return the name for a function that is passed to a call, such as `app.get("/users")` or `items.map()`."""
    label = "" if first_string is None else f'"{one_line(first_string, MAX_NAME_PART)}"'
    return f"{shorten(callee, MAX_NAME_PART)}({label})"
