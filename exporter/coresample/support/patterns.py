"""Compiles `.gitignore` patterns so that none of them takes exponential time to match."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import AnyStr

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

MAX_DOUBLE_STARS = 6

# In pathspec's expression, a `[!a]` also matches a slash, and in git it does not.
_NEGATED_CLASS = re.compile(r"(?<!\\)(?=\[\^(?!/\]))")
# In pathspec's expression, this matches a `*` and the text up to the next `*` in the same path segment.
_BETWEEN_STARS = re.compile(r"\[\^/\]\*((?:\[\^/\]|[^/])*?)(?=\[\^/\]\*)")


class PatternTooComplexError(Exception):
    pass


class _Pattern(GitIgnoreSpecPattern):
    @classmethod
    def pattern_to_regex(cls, pattern: AnyStr) -> tuple[AnyStr | None, bool | None]:
        """Translate a pattern, and make the text between two stars an atomic group.

        The earliest match of that text is as good as any later one, so backtracking into it is never needed.
        """
        expression, include = super().pattern_to_regex(pattern)
        if not isinstance(expression, str) or not isinstance(pattern, str):
            return expression, include
        if pattern.split("/").count("**") > MAX_DOUBLE_STARS:
            raise PatternTooComplexError(f"a pattern has more than {MAX_DOUBLE_STARS} `**`")
        expression = _NEGATED_CLASS.sub(r"(?!\\x2f)", expression)
        return _BETWEEN_STARS.sub(r"(?>[^/]*?\1)", expression), include


def compile_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """Compile patterns. Raise `ValueError` for an invalid one, and `PatternTooComplexError` for too many `**`."""
    try:
        return _spec([_Pattern(line) for line in lines if line])
    except re.error as error:
        raise ValueError(f"a pattern is not valid: {error.msg}") from error


def ignore_file_patterns(text: str) -> GitIgnoreSpec:
    """Compile a `.gitignore` file, skipping invalid lines as git does. This can raise `PatternTooComplexError`."""
    patterns = []
    for line in filter(None, text.splitlines()):
        with suppress(ValueError, re.error):
            patterns.append(_Pattern(line))
    return _spec(patterns)


def _spec(patterns: list[_Pattern]) -> GitIgnoreSpec:
    # The other engines, which pathspec uses where they are installed, have no atomic groups.
    return GitIgnoreSpec(patterns, backend="simple")
