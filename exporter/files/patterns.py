"""`.gitignore` patterns, compiled so that none takes exponential time to match."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import AnyStr

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

MOST_DOUBLE_STARS = 6

# In pathspec's expression, a `[!a]` also matches a slash, and in git it does not.
_NEGATED_CLASS = re.compile(r"(?<!\\)(?=\[\^(?!/\]))")
# In pathspec's expression: a `*` and what follows it, up to the next `*` of the same name.
_BETWEEN_STARS = re.compile(r"\[\^/\]\*((?:\[\^/\]|[^/])*?)(?=\[\^/\]\*)")


class TooIntricateError(Exception):
    pass


class _Pattern(GitIgnoreSpecPattern):
    @classmethod
    def pattern_to_regex(cls, pattern: AnyStr) -> tuple[AnyStr | None, bool | None]:
        """The earliest match of what stands between two stars is as good as any, so no other is tried."""
        expression, include = super().pattern_to_regex(pattern)
        if not isinstance(expression, str) or not isinstance(pattern, str):
            return expression, include
        if pattern.split("/").count("**") > MOST_DOUBLE_STARS:
            raise TooIntricateError(f"a pattern has more than {MOST_DOUBLE_STARS} `**`")
        expression = _NEGATED_CLASS.sub(r"(?!\\x2f)", expression)
        return _BETWEEN_STARS.sub(r"(?>[^/]*?\1)", expression), include


def compile_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """Raises `ValueError` for a line that is no pattern, and `TooIntricateError`."""
    try:
        return _spec([_Pattern(line) for line in lines if line])
    except re.error as error:
        raise ValueError(f"a pattern is not valid: {error.msg}") from error


def ignore_file_patterns(text: str) -> GitIgnoreSpec:
    """Passes over a line that is no pattern, as git does. Raises `TooIntricateError`."""
    patterns = []
    for line in filter(None, text.splitlines()):
        with suppress(ValueError, re.error):
            patterns.append(_Pattern(line))
    return _spec(patterns)


def _spec(patterns: list[_Pattern]) -> GitIgnoreSpec:
    # The other engines, which pathspec uses where they are installed, have no atomic groups.
    return GitIgnoreSpec(patterns, backend="simple")
