"""Splits source text into tokens, without its comments and layout.

Any two snapshots of a store can be compared, and the core has no parser, so this is done with regular expressions. A
misread literal costs little, because both versions of a file are misread alike.
"""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

NAME, LITERAL = "<name>", "<literal>"

# U+2028 separates the lines of a notebook's cell that share one line of the file.
_BLOCK, _SLASHES, _HASH = r"/\*[\s\S]*?(?:\*/|\Z)", r"//[^\n]*", r"#[^\n\u2028]*"
_MARKUP = r"<!--[\s\S]*?(?:-->|\Z)"
_COMMENTS = {
    "python": [_HASH, r"\\(?=\n)"],
    "ruby": [_HASH, r"(?<![^\n])=begin[\s\S]*?(?:\n=end|\Z)"],
    "php": [_BLOCK, _SLASHES, r"#(?!\[)[^\n]*"],
    "ada": [r"--[^\n]*"],
    **{language: [_BLOCK, _SLASHES, _MARKUP] for language in ("vue", "svelte", "astro")},
}
# In these languages, an apostrophe starts a character, a lifetime or an attribute.
_WITHOUT_SINGLE_QUOTES = ("go", "rust", "java", "kotlin", "c", "cpp", "csharp", "swift", "ada")
_LONG_STRINGS = [r'"""[\s\S]*?(?:"""|\Z)', r"'''[\s\S]*?(?:'''|\Z)", r"`[^`]*`?"]
_OPERATOR = r"[=!]==?|[-=]>|[-+*/%&|^<>:]=|&&|\|\||\+\+|--|::|\?[.?]|\S"
_KEYWORD_TEXT = """
    False None True abstract and as assert async await begin bool boolean break byte case catch char class const
    continue def default defer del do double elif else elsif end ensure enum except export false final finally float fn
    for foreach from fun func function go goto guard if impl in instanceof int interface is lambda let long loop match
    mut new nil not null nullptr or override pass private protected pub public raise range rescue return self short
    static struct super switch then this throw true try typeof undefined unless unsigned until val var void when while
    with yield
"""
_KEYWORDS = frozenset(_KEYWORD_TEXT.split())
_CLOSING = frozenset(")]}")


class Tokens(NamedTuple):
    texts: list[str]
    shapes: list[str]
    """The same tokens, with `NAME` for each identifier and `LITERAL` for each string and number."""
    lines: list[int]

    def on_lines(self, first: int, last: int) -> range:
        return range(bisect_left(self.lines, first), bisect_left(self.lines, last + 1))

    def part(self, indexes: range) -> "Tokens":
        cut = slice(indexes.start, indexes.stop)
        return Tokens(self.texts[cut], self.shapes[cut], self.lines[cut])


def tokenize(text: str, language: str) -> Tokens:
    """Leave out what formatters choose too: semicolons, trailing commas and the kind of quotes."""
    texts: list[str] = []
    lines: list[int] = []
    line = 1
    for comment, token in _pattern(language).findall(text):
        if not token:
            line += comment.count("\n")
            continue
        if token in _CLOSING and texts[-1:] == [","]:
            del texts[-1], lines[-1]
        if token != ";" and not (language == "python" and _is_docstring(token, line, texts, lines)):
            texts.append('"' + token.strip("\"'") if token[0] in "\"'" else token)
            lines.append(line)
        line += token.count("\n")
    shapes = {token: _shape(token) for token in set(texts)}
    return Tokens(texts, list(map(shapes.__getitem__, texts)), lines)


@cache
def _pattern(language: str) -> re.Pattern[str]:
    comments = [r"\n", *_COMMENTS.get(language, [_BLOCK, _SLASHES])]
    single = r"'(?:\\[^\n][^'\n]{0,8}|[^'\\\n])'" if language in _WITHOUT_SINGLE_QUOTES else r"'(?:[^'\\\n]|\\.)*'?"
    tokens = [r"[\w$]+", *_LONG_STRINGS, r'"(?:[^"\\\n]|\\.)*"?', single, _OPERATOR]
    return re.compile(f"({'|'.join(comments)})|({'|'.join(tokens)})")


def _is_docstring(token: str, line: int, texts: list[str], lines: list[int]) -> bool:
    if token[0] not in "\"'" or not texts or lines[-1] == line:
        return False
    # The colon of a dictionary's key follows a string, and that of a declaration never does.
    is_first_in_block = texts[-1] == ":" and not texts[-2:][0].startswith('"')
    return is_first_in_block or (token[:3] in ('"""', "'''") and texts[-1] not in "=([{,+%:" and texts[-1][0] != '"')


def _shape(token: str) -> str:
    if token[0] in '"`' or token[0].isdigit():
        return LITERAL
    return NAME if (token[0].isalpha() or token[0] in "_$") and token not in _KEYWORDS else token
