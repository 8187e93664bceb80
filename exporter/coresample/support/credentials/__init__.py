"""Finds the credentials in a text, so that a report can mask them. docs/publishing.md says what counts as one."""

from collections.abc import Iterator

from coresample.support.credentials.assignments import assigned_secrets
from coresample.support.credentials.connections import connection_secrets
from coresample.support.credentials.private_keys import private_key_lines
from coresample.support.credentials.providers import provider_tokens
from coresample.support.credentials.text_search import Span, Text, compiled

__all__ = ["find_credentials"]

_NEVER_MASKED = r"\[masked(?: \d+)?\]|[\0\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"
_LONGEST_MARKER = 24


def find_credentials(text: str) -> list[tuple[int, int]]:
    """Return the sorted, disjoint spans of the secret values in a text.

    No span holds a line break, a NUL, or part of a marker such as `[masked 2]`. A NUL separates unrelated texts, so
    nothing before one decides what is found after it.
    """
    searched = Text(text)
    found = [
        *provider_tokens(searched),
        *private_key_lines(searched),
        *connection_secrets(searched),
        *assigned_secrets(searched),
    ]
    return [piece for span in _merged(found) for piece in _maskable_pieces(text, span)]


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _maskable_pieces(text: str, span: Span) -> Iterator[Span]:
    """Cut the line breaks and the markers out of a span."""
    start, end = span
    for kept in compiled(_NEVER_MASKED).finditer(text, max(0, start - _LONGEST_MARKER), end + _LONGEST_MARKER):
        if start < min(kept.start(), end):
            yield start, min(kept.start(), end)
        start = max(start, kept.end())
    if start < end:
        yield start, end
