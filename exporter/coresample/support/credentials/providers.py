"""Finds API tokens by their providers' formats, whatever they are assigned to."""

import re
from collections.abc import Iterator
from functools import cache

from coresample.support.credentials.shapes import DISTINCT_PREFIXES, SUFFIXED, UNPREFIXED, WEAK_PREFIXES, WEBHOOKS
from coresample.support.credentials.text_search import Span, Text, compiled
from coresample.support.credentials.values import RANDOM, randomness

# A token is found through its first long word. If punctuation joins that word to others, as in `SG.…`, the token's
# prefix may be this far before it.
_PREFIX_REACH = 48
_LONGEST_JUDGED = 1000
_JOINERS = frozenset(".$~/+:%")
# A token follows a character that is no letter or digit, or an escape such as `\n`, `%3D` or a terminal's colour.
_BEFORE_TOKEN = r"[^A-Za-z0-9](?:(?<=\\)[nrt]|(?<=%)[0-9A-F]{2}|(?<=\[)[0-9;]{1,8}m|)"


def provider_tokens(text: Text) -> Iterator[Span]:
    if not text.long_words:
        return
    # In this copy, each offset holds the character that comes before the same offset of the text.
    preceding = "\0" + text.value
    search_prefix, search_suffix = _prefixes().search, compiled(SUFFIXED).match
    searched_to = 0
    for start, end in text.long_words:
        if end <= searched_to:
            continue
        joined = preceding[start] in _JOINERS
        offset = max(searched_to, start - _PREFIX_REACH if joined else start)
        while prefix := search_prefix(preceding, offset, end + 1):
            offset = prefix.start(1) - 1
            if token := _token_at(text, offset, prefix[1]):
                yield token
            offset = token[1] if token else offset + 1
        searched_to = max(offset, end)
        if end - start >= 35 and (suffixed := search_suffix(text.value, start)):
            yield suffixed.span(1)
        if preceding[start] in UNPREFIXED and end - start >= 27:
            yield from _unprefixed_tokens(text, start)


def webhook_secret(text: Text, offset: int) -> Span | None:
    """Return the secret part of a URL whose host starts at `offset`, if the URL is a known kind of webhook."""
    found = compiled(WEBHOOKS).match(text.value, offset)
    return found.span(found.lastindex) if found and found.lastindex else None


def _token_at(text: Text, offset: int, prefix: str) -> Span | None:
    for length, pattern, must_be_random in _shapes_starting(prefix):
        start = offset + length
        # Judge only the start of a long value, so that a line of many prefixes is not read many times over.
        judged = compiled(pattern).match(text.value, start, start + _LONGEST_JUDGED)
        if not judged or (must_be_random and randomness(judged[0]) < RANDOM) or _is_in_base64(text, offset):
            continue
        if body := compiled(pattern).match(text.value, start):
            return offset, body.end()
    return None


def _is_in_base64(text: Text, offset: int) -> bool:
    """Return whether an offset is in the middle of encoded data, where any short prefix turns up by chance."""
    before = text.line_before(offset, 41)
    return (
        bool(compiled(r"(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/]{40}[+/]").fullmatch(before))
        and randomness(before) >= 2 * RANDOM
    )


def _unprefixed_tokens(text: Text, start: int) -> Iterator[Span]:
    for lead_pattern, word_pattern in UNPREFIXED[text.value[start - 1]]:
        word = compiled(word_pattern).match(text.value, start)
        lead = word and compiled(lead_pattern).search(text.line_before(start, 64))
        if word and lead and randomness(word[0]) >= RANDOM:
            yield start - len(lead[0]), word.end()


@cache
def _shapes_starting(prefix: str) -> list[tuple[int, str, bool]]:
    """List the shapes of a prefix, and of the shorter prefixes that it starts with.

    Each is the length of its prefix, the pattern of what follows, and whether that must also be random.
    """
    return [
        (len(known), f"(?a){pattern}", must_be_random)
        for shapes, must_be_random in ((DISTINCT_PREFIXES, False), (WEAK_PREFIXES, True))
        for prefixes, pattern in shapes
        for known in prefixes.split()
        if prefix.startswith(known)
    ]


@cache
def _prefixes() -> re.Pattern[str]:
    """Match the longest prefix at the start of a word. Grouping them by first letter makes the search faster."""
    rests: dict[str, list[str]] = {}
    known = {prefix for prefixes, _ in DISTINCT_PREFIXES + WEAK_PREFIXES for prefix in prefixes.split()}
    for prefix in sorted(known, reverse=True):
        rests.setdefault(prefix[0], []).append(re.escape(prefix[1:]))
    groups = "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items())
    return re.compile(f"{_BEFORE_TOKEN}({groups})")
