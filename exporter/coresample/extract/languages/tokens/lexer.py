"""Splits source into tokens with one regular expression, and runs Python code only for each distinct token.

Commas and semicolons are dropped, and so is the kind of a string's quotes, because formatters change them.
"""

import re
from collections.abc import Callable
from functools import cache
from zlib import crc32

from coresample.extract.languages.facts import tokens as kinds
from coresample.extract.languages.tokens.lexicons import Lexicon, lexicon_of

_MOST_REMEMBERED = 50_000
_LINE_END = b"\n\0\0\0"
_QUOTES = b"\"'`"
_CONSTANTS = frozenset(b"true false null nil undefined True False None NULL nullptr".split())
_NAME = r"[a-zA-Z_$\x80-\xff][\w$\x80-\xff]*+"
_PLAIN_NAME = re.compile(_NAME.encode())
_QUALIFIED_NAME = re.compile(rb"([({,]|[.@:]|->|)(\s*+)(#?\w*+)(\s*+)(=?)")
_OPERATOR = r"[=!]==?|[<>:]=|&&|\|\||[=-]>|::"


class Lexer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # `re` passes over an alternative quickly only if it starts with a character or a set of them.
        patterns = (
            lexicon.docstring and rf"\n(?<=\A.)\s*+{lexicon.docstring}",
            rf"\n(?:[ \t]*+(?:{lexicon.imports}))?",
            lexicon.prefixed,
            lexicon.keys,
            _NAME,
            r"[(){}\[\],]|\.\.\.?|::",
            lexicon.members,
            lexicon.strings,
            lexicon.docstring and rf":\s*+{lexicon.docstring}",
            rf"\d\w*+(?:\.\d\w*+)?|{_OPERATOR}|\S",
        )
        alternatives = "|".join(filter(None, patterns))
        self._pattern = re.compile(rf"[ \t\r\f\v;\\]*+({alternatives})".encode(), re.DOTALL)
        self._keywords = {
            **dict(zip(lexicon.words.encode().split(), kinds.OTHER_WORDS, strict=False)),
            **dict(zip(lexicon.control.encode().split(), kinds.CONTROL_WORDS, strict=False)),
            **kinds.OPERATORS,
        }
        self._encoded = _Encodings(self._encode)

    def read(self, source: bytes) -> tuple[bytes, bytes]:
        """Return `Tokens.words`, and a layout that has a byte for each token and a line end before each line."""
        found = self._pattern.findall(b"\n" + (source.lower() if self.lexicon.ignores_case else source) + b"\n")
        if len(self._encoded) > _MOST_REMEMBERED:
            self._encoded.clear()
        words = "".join(map(self._encoded.__getitem__, found)).encode("latin-1")
        # No kind is 0, so a line end's word cannot be found across two other words.
        return words.replace(_LINE_END, b""), words[::4]

    def _encode(self, text: bytes) -> bytes:
        """Return the words of one match, which may hold any number of tokens and line ends."""
        if kind := self._keywords.get(text):
            return _word(kind)
        if text[0] in _QUOTES and len(text) > 1:
            return _string(text)
        if _PLAIN_NAME.fullmatch(text):
            return _word(kinds.NUMBER if text in _CONSTANTS else kinds.NAME, text)
        if text[0] == ord("\n") or text == b",":
            return _line_ends(text)
        if text[:1].isdigit():
            return _word(kinds.NUMBER, text)
        if len(text) == 1:
            return _word(text[0] if text[0] > ord(" ") else ord("?"))
        if qualified := _QUALIFIED_NAME.fullmatch(text):
            return _qualified_name(*qualified.groups())
        if text[0] == ord(":"):
            return _word(text[0]) + _line_ends(text)
        return _string(text)


class _Encodings(dict[bytes, str]):
    """Remembers the words of each match. They are held as Latin-1, since strings join much faster than bytes."""

    def __init__(self, encode: Callable[[bytes], bytes]) -> None:
        self._encode = encode

    def __missing__(self, text: bytes) -> str:
        words = self[text] = self._encode(text).decode("latin-1")
        return words


@cache
def lexer_of(language: str) -> Lexer:
    return Lexer(lexicon_of(language))


def _string(text: bytes) -> bytes:
    word = _word(kinds.STRING, text.replace(b"'", b'"').strip(b'"`'))
    return word + _line_ends(text) + _word(kinds.STRING_END) if b"\n" in text else word


def _qualified_name(before: bytes, space: bytes, name: bytes, later_space: bytes, after: bytes) -> bytes:
    bracket = _word(before[0]) if before in (b"(", b"{") else b""
    kind = kinds.KEY if bracket or after or before == b"," else kinds.MEMBER
    equals = _word(after[0]) if after else b""
    word = _word(kind, name)
    return bracket + (_line_ends(space) + word + _line_ends(later_space) if space or later_space else word) + equals


def _word(kind: int, text: bytes = b"") -> bytes:
    return (crc32(text) & 0xFFFFFF00 | kind).to_bytes(4, "little")


def _line_ends(text: bytes) -> bytes:
    return _LINE_END * text.count(b"\n")
