"""A reason says in one sentence what changed, and how likely that is to break a caller."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from query_core.compatibility.tokens import Tokens, text_of

Impact = Literal["breaking", "may_break", "compatible"]

IMPACTS: tuple[Impact, ...] = get_args(Impact)
_LONGEST_QUOTE = 48
_MOST_NAMES = 4


class Reason(NamedTuple):
    impact: Impact
    text: str
    """Code stands between backticks."""
    minor: bool = False
    """Whether only a type checker can mind, and most callers will not notice even then."""
    every_call: bool = False
    """Whether no old call can still be valid. We do not see a call's arguments, so other breaks may spare a caller."""


def breaks(text: str, *, every_call: bool = False) -> Reason:
    return Reason("breaking", text, every_call=every_call)


def may_break(text: str, *, minor: bool = False) -> Reason:
    return Reason("may_break", text, minor)


def compatible(text: str) -> Reason:
    return Reason("compatible", text)


def worst(reasons: Iterable[Reason]) -> Impact:
    return min((reason.impact for reason in reasons), key=IMPACTS.index, default="compatible")


def code(text: str) -> str:
    return "`" + text.replace("`", "'") + "`"


def listed(names: Iterable[str]) -> str:
    """Write names as code, as in "`a`, `b` and `c`". A long list ends with a count."""
    quoted = list(map(code, dict.fromkeys(names)))
    if len(quoted) > _MOST_NAMES:
        quoted[_MOST_NAMES - 1 :] = [f"{len(quoted) - _MOST_NAMES + 1:,} more"]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def from_to(old: Tokens, new: Tokens) -> str:
    """Return " from `a` to `b`", or nothing if one side is missing or too long to read in a sentence."""
    texts = text_of(old), text_of(new)
    is_readable = all(0 < len(text) <= _LONGEST_QUOTE for text in texts)
    return f" from {code(texts[0])} to {code(texts[1])}" if is_readable else ""
