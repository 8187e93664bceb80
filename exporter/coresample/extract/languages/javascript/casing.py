"""Splits and joins the words of a name as Nuxt does, so that `base-button` and `BaseButton` are one name."""

import re

_WORD_BREAK = re.compile(r"[-_/.]|(?<=[^A-Z\d_/.-])(?=[A-Z])|(?<=[^_/.-])(?=[A-Z][^A-Z\d_/.-])")


def pascal_case(text: str) -> str:
    return join_words(split_words(text))


def join_words(words: list[str]) -> str:
    return "".join(word[:1].upper() + word[1:] for word in words)


def split_words(text: str) -> list[str]:
    return _WORD_BREAK.split(text) if text else []
