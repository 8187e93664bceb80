"""Finds the name that someone most likely meant."""

from collections.abc import Iterable

_LONGEST_NAME = 64
_MOST_DIFFERENCE = 0.4
# People guess these words for parts of the columns' names.
_SYNONYMS = {"complexity": "cognitive", "lines": "loc", "length": "loc", "params": "parameters", "all": "lifetime"}


def nearest(written: str, names: Iterable[str]) -> str | None:
    """Return the name with the fewest typing errors, or else the first that holds all of the written words."""
    words = [_SYNONYMS.get(word, word) for word in written[:_LONGEST_NAME].lower().split("_")]
    wanted, names = "_".join(words), list(names)
    errors, best = min(((_distance(wanted, name), index) for index, name in enumerate(names)), default=(0, -1))
    if errors > 1 + len(wanted) // 8:
        for name in names:
            if set(words) <= set(name.split("_")):
                return name
    return names[best] if names and errors <= _MOST_DIFFERENCE * max(len(wanted), len(names[best])) else None


def _distance(one: str, other: str) -> int:
    """Count the insertions, deletions, substitutions and swaps of neighbours that turn one text into the other."""
    before, last = [0], list(range(len(other) + 1))
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, theirs in enumerate(other, 1):
            row.append(min(last[j] + 1, row[-1] + 1, last[j - 1] + (letter != theirs)))
            if i > 1 and j > 1 and letter == other[j - 2] and one[i - 2] == theirs:
                row[-1] = min(row[-1], before[j - 2] + 1)
        before, last = last, row
    return last[-1]
