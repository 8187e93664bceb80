"""Applies rewrites to the code of a C or C++ file, and not to its comments, strings and directives.

The first round works on one paragraph at a time and remembers the result, because the versions of a file in its history
share nearly all their paragraphs. Later rounds search only the paragraphs around the errors.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, groupby, pairwise

from coresample.extract.languages.repairs import Errors, FirstRound, Repair, Rewrite, apply, as_name, blank

_BLOCK_COMMENT = rb"/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z)"
_STRING = rb""""(?:[^"\\\n]++|\\(?s:.))*+"|'(?<![0-9a-fA-F]')(?:[^'\\\n]|\\.[^'\n]{0,8})'"""
_RAW_STRING = rb'"(?<=R")(?P<mark>\w*)\((?s:.*?)(?:\)(?P=mark)"|\Z)'
_IN_A_DIRECTIVE = rb"""(?:[^\n\\/"]++|\\(?s:.)|%b|//.*|%b|[/"])*+""" % (_BLOCK_COMMENT, _STRING)
NOT_CODE = re.compile(rb"#%b|//.*|%b|%b|%b" % (_IN_A_DIRECTIVE, _BLOCK_COMMENT, _RAW_STRING, _STRING))
_COMMENT_IN_A_MACRO = re.compile(rb"%b|//.*|(%b)" % (_STRING, _BLOCK_COMMENT))
_MESSAGE = re.compile(rb"#\s*(?:error|warning)\b")
_SPACE_AFTER_A_PATH = re.compile(rb'(#\s*include *[<"][^>"]*)([>"])([ \t]+)')
_CONDITION = re.compile(rb"#\s*(?:el)?if\b")
# #if __has_include(<a.h>) || __has_cpp_attribute(a::b)
_IN_A_CONDITION = Rewrite(rb"\w ?\((<[\w./-]+>|\w+::\w+)\)", as_name)
_HASHES = bytes(byte if byte == ord("\n") else ord("#") for byte in range(256))
PARAGRAPHS_KEPT = 8192
_NEIGHBOURS = 2


def in_code(*repairs: Rewrite) -> Repair:
    """Combine repairs. They see a comment as spaces, a string as its quotes around spaces, and a directive as `#`s."""
    first_round = FirstRound(repairs)

    def rewrite_code(code: bytes) -> bytes:
        # The comment above a declaration is often longer than its code, and would be searched by every pattern.
        skipped = code.rfind(b"\n", 0, len(code) - len(code.lstrip())) + 1
        return code[:skipped] + first_round(code[skipped:])

    @lru_cache(PARAGRAPHS_KEPT)
    def rewrite_paragraph(paragraph: bytes) -> bytes:
        return _rewrite(paragraph, rewrite_code)

    def repair(source: bytes, found: Errors | None) -> bytes:
        texts = list(paragraphs(source))
        return b"\n\n".join(_rewrite_near_errors(repairs, texts, found) if found else map(rewrite_paragraph, texts))

    return repair


def _rewrite_near_errors(repairs: tuple[Repair, ...], texts: list[bytes], found: Errors) -> Iterator[bytes]:
    """Rewrite the runs of paragraphs that have errors, with their neighbours, since a match may start or end there."""
    starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
    near = {
        index + step
        for index, (start, end) in enumerate(pairwise(starts))
        if found.share_a_line_with(start, end)
        for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1)
    }
    for is_near, (first, *rest) in groupby(range(len(texts)), near.__contains__):
        text = b"\n\n".join(texts[first : first + 1 + len(rest)])
        yield _rewrite(text, partial(apply, repairs, found=found.from_byte(starts[first]))) if is_near else text


def code_of(text: bytes) -> bytes:
    """Blank the comments, strings and directives."""
    return NOT_CODE.sub(lambda match: blank(match[0]), text)


def paragraphs(source: bytes, start: int = 0) -> Iterator[bytes]:
    """Split a text, from an offset on, at the empty lines that are outside block comments and raw strings."""
    position, closer = start, b""
    while (end := source.find(b"\n\n", position)) >= 0:
        piece = source[position:end]
        if not closer or closer in piece:
            closer = _missing_closer(piece)
        if not closer:
            yield piece if position == start else source[start:end]
            start = end + 2
        position = end + 2
    yield source[start:]


def _missing_closer(piece: bytes) -> bytes:
    """Return what ends the block comment or raw string that a text leaves open, if it does."""
    for opener, closer in ((b"/*", b"*/"), (b'R"(', b')"')):
        if (opened := piece.rfind(opener)) >= 0 and piece.find(closer, opened) < 0:
            return closer
    return b""


def _rewrite(source: bytes, rewrite_code: Callable[[bytes], bytes]) -> bytes:
    hidden: list[re.Match[bytes]] = []

    def mask(match: re.Match[bytes]) -> bytes:
        hidden.append(match)
        text = match[0]
        if text[:1] == b"#":
            return text.translate(_HASHES)
        return blank(text) if text[:1] == b"/" else text[:1] + blank(text[1:-1]) + text[-1:]

    code = NOT_CODE.sub(mask, source)
    changed = rewrite_code(code)
    if changed == code and ord("#") not in code:
        return source
    result = bytearray(changed)
    for match in hidden:
        text, (start, end) = match[0], match.span()
        if text[:1] == b"#":
            result[start:end] = _tidied(text)
        elif text[:1] == b"/" or result[start] == text[0]:
            result[start:end] = text
    return bytes(result)


def _tidied(directive: bytes) -> bytes:
    """Rewrite what the grammars reject in a directive. They end a macro at its first comment, for example."""
    if not directive[1:].strip() or _MESSAGE.match(directive):
        return blank(directive)
    if _CONDITION.match(directive):
        directive = _IN_A_CONDITION(directive)
    if included := _SPACE_AFTER_A_PATH.fullmatch(directive):
        return included[1] + included[3] + included[2]

    def replace(match: re.Match[bytes]) -> bytes:
        if not match[1] or match.end() == len(directive):
            return match[0]
        return blank(match[0]).replace(b" \n", b"\\\n")

    return _COMMENT_IN_A_MACRO.sub(replace, directive) if b"/*" in directive else directive
