"""Finds the body lines of private keys, however the key is quoted, escaped, indented or commented out."""

import re
from collections.abc import Iterator

from coresample.support.credentials.text_search import Span, Text, compiled
from coresample.support.credentials.values import RANDOM, is_placeholder, randomness

_HEADERS = (
    (b"begin ", r"BEGIN(?: [A-Z0-9]{1,12}){0,3} (?:PRIVATE|SECRET) KEY(?: BLOCK)? ?-*|BEGIN OpenVPN Static key V1-*"),
    (b"private-lines: ", r"Private-Lines: \d+"),
)
# This matches the parts that can follow a header. Quotes, indentation and comment signs do not match, and are skipped.
_PART = r"""(?x)
    (?P<stop> \0 | -\ ?(?=BEGIN\ ) )
  | (?P<end> (?<![A-Za-z0-9+/]) -{0,5}\ ?END\ [A-Z] | Private-(?:MAC|Hash): )
  | (?P<field> (?:Proc-Type|DEK-Info):\ ?[\w,-]+
      | (?:Version|Comment|Charset):\ (?:(?![A-Za-z0-9+/]{40})[^\n\0\\]){0,200} )
  | \\++[nrt] | &\#\w{1,4}; | <br\ ?/?> | \\++ | (?<=[\s(])[bruf](?=["'])
  | (?P<run> [A-Za-z0-9+/=_] (?:[A-Za-z0-9+/=_]|\\{1,4}/|\\u00[23][BDbd])*+ )
"""
_LINE_START = r"""(?:(?:\n|\\[nr]|&#1[03];|<br ?/?>)[\s#*>;/!-]*|["'`])\Z"""
_LINE_END = r"""[ \t]*(?:[\r\n\0]|\\+[nr]|\\\r?\n|\Z|-+END)|\\*["'`](?!-)|\.\.\.|…|&#1[03];|<br"""
_END_LINE = r"""(?: =[A-Za-z0-9+/]{4})?(?:[\s"'`+.,#*>;/&-]|\\+[nrt]?){0,200}+END """

# At most this many characters, such as indentation or `builder.append(`, may separate two lines of a body.
_LONGEST_GAP = 200
_NEXT_WORD = rf"[^\0A-Za-z0-9]{{0,{_LONGEST_GAP}}}+[A-Za-z0-9]"
_LONGEST_FIELDS = 1000
_SHORTEST_FULL_LINE = 16

# JSON Web Keys and .NET's XML keys have no header. Each has a literal that marks it, and members that are private.
_STRUCTURED_KEYS = (
    (b"kty", r"""(?<![\w-])(?:d|p|q|dp|dq|qi|k)\\?["']?(?::| =>) ?\\?["']([\w+/=-]{20,})"""),
    (b"<rsakeyvalue>", r"<(?:D|P|Q|DP|DQ|InverseQ)>([A-Za-z0-9+/=]{20,})"),
)
_LONGEST_STRUCTURED_KEY = 5000


def private_key_lines(text: Text) -> Iterator[Span]:
    for literal, pattern in _HEADERS:
        read_to = 0
        for offset in text.offsets(literal):
            if offset >= read_to and (header := compiled(pattern).match(text.value, offset)):
                lines = _body(text.value, header.end())
                yield from lines
                read_to = lines[-1][1] if lines else offset
    for literal, pattern in _STRUCTURED_KEYS:
        yield from _private_members(text, literal, pattern)


def _private_members(text: Text, literal: bytes, pattern: str) -> Iterator[Span]:
    read_to = 0
    for offset in text.offsets(literal):
        start = max(read_to, offset - _LONGEST_STRUCTURED_KEY)
        start = max(start, text.value.rfind("\0", start, offset))
        end = offset + _LONGEST_STRUCTURED_KEY
        if (separator := text.value.find("\0", offset, end)) >= 0:
            end = separator
        for member in compiled(pattern).finditer(text.value, start, end):
            if randomness(member[1]) >= RANDOM:
                yield (compiled(pattern).match(text.value, member.start()) or member).span(1)
        # The next search overlaps this one a little, in case a member's name was at its very end.
        read_to = max(offset, end - 40)


def _body(text: str, header_end: int) -> list[Span]:
    """Return the runs of base64 that follow a header.

    A long random run is part of the key wherever it stands. Any other run is so only if it has a line or a string to
    itself, which keeps the code around a key, and code that only mentions the header, readable.
    """
    lines: list[Span] = []
    undecided: list[Span] = []
    offset = last_end = header_end
    adjacent = only_lines = True
    while compiled(_NEXT_WORD).match(text, offset):
        part = compiled(_PART).search(text, offset)
        if not part or part["stop"] or part.start() - last_end > _LONGEST_GAP:
            break
        if part["end"]:
            return sorted(lines + undecided) if lines or only_lines else []
        offset = part.end()
        if part["field"] and offset - header_end < _LONGEST_FIELDS:
            last_end = offset
        if not part["run"] or not part["run"].strip("+/=_"):
            continue
        if _is_key_line(text, part, adjacent, lines):
            lines.append(part.span())
            last_end, adjacent = offset, True
            continue
        adjacent = False
        if _stands_alone(text, part) and (lines or not is_placeholder(part[0])):
            undecided.append(part.span())
        else:
            only_lines = False
    return lines


def _is_key_line(text: str, part: re.Match[str], adjacent: bool, earlier: list[Span]) -> bool:
    """Return whether a run of base64 characters is a line of the key.

    `adjacent` is true if no other word has appeared since the header or the previous line of the key.
    """
    run = part[0]
    long = len(run) >= _SHORTEST_FULL_LINE
    if long and randomness(run) >= (RANDOM if adjacent or earlier else 3 * RANDOM):
        return True
    if not earlier:
        return adjacent and (long or run.startswith("MI")) and _stands_alone(text, part) and not is_placeholder(run)
    if adjacent and (len(run) >= 40 or compiled(_END_LINE).match(text, part.end())):
        return True
    follows_full_line = adjacent and earlier[-1][1] - earlier[-1][0] >= 40
    ends_body = len(run) % 4 == 0 and (follows_full_line or run.endswith("="))
    return (ends_body or len(run) >= 40 or (long and adjacent)) and _stands_alone(text, part)


def _stands_alone(text: str, part: re.Match[str]) -> bool:
    """Return whether a run fills a line or a string. In `"…"+body+"…"` it only seems to."""
    if not compiled(_LINE_END).match(text, part.end()) or compiled(r"\+\w+\+").fullmatch(part[0]):
        return False
    return bool(compiled(_LINE_START).search(text, max(0, part.start() - 80), part.start()))
