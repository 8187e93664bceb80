"""Replaces each credential with a marker, without changing any line's number."""

from collections.abc import Callable

from coresample.support.credentials import find_credentials
from coresample.support.decoding import SOFT_BREAK

MASK = "[masked]"


def masked(text: str) -> str:
    pieces, position = [], 0
    for start, end in find_credentials(text.replace(SOFT_BREAK, "\n")):
        pieces.append(text[position:start])
        position = end
    return MASK.join([*pieces, text[position:]])


def masked_column(texts: list[str], mask: Callable[[str], str] = masked) -> list[str]:
    """Mask many short texts in one search. Return the same list if none of them holds a credential."""
    joined = "\0".join(texts)
    if (result := mask(joined)) == joined:
        return texts
    return result.split("\0") if joined.count("\0") == len(texts) - 1 else list(map(masked, texts))


def truncated(text: str, limit: int, ending: str = "") -> str:
    """Cut a text to a length. It is masked first, because half of a credential is no longer recognised as one."""
    if len(text) > limit:
        text = masked(text)
    return text if len(text) <= limit else text[: limit - len(ending)] + ending
