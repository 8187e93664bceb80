"""Splits a header into tokens, and nests them by their brackets, so that its layout no longer matters.

`f(a, b: list[int],)` becomes `("f", ("(", "a", ",", "b", ":", "list", ("[", "int")))`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

Tokens = tuple["str | Tokens", ...]

_OTHERS = r"""[\w$]+|\.\.\.|[=-]>|\*\*|::|[=!]=|\S"""
_STRING = r""""(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"""{_STRING}|'(?:\\.|[^'\\])*'|`[^`]*`|{_OTHERS}""")
_RUST_TOKEN = re.compile(rf"{_STRING}|'\w+|{_OTHERS}")
# These say nothing that would tell two types apart.
_RUST_NOISE = re.compile(r"(::)?\b(std|core|alloc|crate)::|\bdyn\b|<'_>|'_\b,?")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_WITHOUT_ANGLES = ("python", "go", "ruby", "php", "ada")
_DEEPEST = 30
_NEEDLESS_SPACE = re.compile(
    r"(?<=[(\[<.*&@]) | (?=[.,;:?)\]>])|(?<=[\w)\]>]) (?=[(\[<])|(?<=::) |(?<=\[ \]) (?=[\w*])"
)


def tokens_of(text: str, language: str) -> Tokens:
    openers = "([{" if language in _WITHOUT_ANGLES else "([{<"
    stack: list[list[str | Tokens]] = [[]]
    for token in _RUST_TOKEN.findall(_RUST_NOISE.sub("", text)) if language == "rust" else _TOKEN.findall(text):
        # A `<` that is still open at another bracket's end was a comparison.
        while token in (")", "]", "}") and len(stack) > 1 and stack[-1][0] == "<":
            stack[-2] += stack.pop()
        if len(token) == 1 and token in openers and len(stack) < _DEEPEST:
            stack.append([token])
        elif len(stack) > 1 and token == _CLOSERS[str(stack[-1][0])]:
            group = stack.pop()
            stack[-1].append(tuple(group[:-1] if group[-1] in (",", ";") else group))
        else:
            stack[-1].append(_double_quoted(token))
    return tuple(token for level in stack for token in level)


def _double_quoted(token: str) -> str:
    is_string = len(token) > 1 and token[0] == token[-1] == "'"
    return '"' + token[1:-1].replace("\\'", "'").replace('"', '\\"') + '"' if is_string else token


def inside(token: "str | Tokens", opener: str) -> Tokens | None:
    """Return what a group holds, if it opens with this bracket."""
    return token[1:] if isinstance(token, tuple) and token[0] == opener else None


def split(tokens: Tokens, *separators: str) -> list[Tokens]:
    """Split at separators outside brackets, and leave out empty parts."""
    cuts = [-1, *(index for index, token in enumerate(tokens) if token in separators), len(tokens)]
    return [part for start, end in pairwise(cuts) if (part := tokens[start + 1 : end])]


def partition(tokens: Tokens, *separators: str) -> tuple[Tokens, Tokens]:
    index = next((index for index, token in enumerate(tokens) if token in separators), len(tokens))
    return tokens[:index], tokens[index + 1 :]


def joined(parts: list[Tokens], separator: str) -> Tokens:
    return tuple(token for part in parts for token in (separator, *part))[1:]


def without(tokens: Tokens, words: frozenset[str]) -> Tokens:
    return tuple(token for token in tokens if token not in words)


def text_of(tokens: Tokens) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(_flat(tokens)))


def _flat(tokens: Tokens) -> Iterator[str]:
    for token in tokens:
        yield from [token] if isinstance(token, str) else [*_flat(token), _CLOSERS[str(token[0])]]
