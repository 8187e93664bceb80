"""Turns the bytes of a user's file into text. Nothing else decides which encoding a file has."""

import codecs

import webencodings

SOFT_BREAK = "\u2028"
"""Separates the lines of code that share one line of a file, as those in a notebook's JSON string do."""

# git looks this far into a file for a NUL.
_SNIFFED_FOR_NUL = 8000


def decode(data: bytes, encoding: str = "utf-8", *, errors: str = "replace", lone_return: str = "\n") -> str:
    """Return the text without its byte order mark, and with `\\n` for every line ending.

    A byte order mark selects UTF-8 or UTF-16, and `encoding` applies to a file without one. A carriage return that no
    line feed follows becomes `lone_return`.
    """
    text, _ = webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), errors)
    return text.replace("\r\n", "\n").replace("\r", lone_return) if "\r" in text else text


def is_binary(data: bytes) -> bool:
    """Apply git's test to the decoded text, so that the zero bytes of UTF-16 do not count."""
    return "\0" in decode(data[:_SNIFFED_FOR_NUL])
