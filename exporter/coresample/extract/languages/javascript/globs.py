"""Matches the repository's paths against the globs that JavaScript's tools take."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fnmatch import translate
from functools import cached_property, lru_cache
from itertools import islice, takewhile

_ALTERNATIVES = re.compile(r"\{([^{}]*)\}|([@?+]?)(?<!\[)\(([^()]*)\)")
_NEGATED = re.compile(r"!(\([^()]*\))")
_MAGIC = re.compile(r"[*?\[]")
_MOST_EXPANSIONS = 256
_LONGEST_PATTERN = 1000


class Glob:
    """A pattern with `*`, `**`, `?`, `[a-z]`, `{a,b}`, `@(a|b)` or `!(a|b)`, below a folder whose name is literal."""

    def __init__(self, folder: str, pattern: str) -> None:
        self.folder = f"{folder}/" if folder else ""
        self.options = _expanded(_NEGATED.sub("*", pattern))
        self._excluded = _expanded(_NEGATED.sub(r"\1", pattern)) if _NEGATED.search(pattern) else []

    def matches(self, path: str) -> bool:
        if not path.startswith(self.folder):
            return False
        names = path[len(self.folder) :].split("/")
        return any(_matches(each, names) for each in self.options) and not any(
            _matches(each, names) for each in self._excluded
        )


class PathIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = paths

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._paths)

    def starting_with(self, prefix: str) -> Iterator[str]:
        paths = self._sorted
        following = map(paths.__getitem__, range(bisect_left(paths, prefix), len(paths)))
        return takewhile(lambda path: path.startswith(prefix), following)

    def has_folder(self, folder: str) -> bool:
        return not folder or any(islice(self.starting_with(f"{folder}/"), 1))

    def matching(self, glob: Glob) -> list[str]:
        """Return the matches in order. Only the paths that start as the pattern does are looked at."""
        starts = {glob.folder + _MAGIC.split("/".join(option))[0] for option in glob.options}
        return sorted(filter(glob.matches, {path for start in starts for path in self.starting_with(start)}))


def split_glob(pattern: str) -> tuple[str, str]:
    """Split a pattern into its leading literal folders and the rest."""
    literal = re.split(r"[*?\[{(]", pattern)[0]
    end = literal.rfind("/") + 1
    return pattern[:end], pattern[end:]


def _expanded(pattern: str) -> list[list[str]]:
    """Return the segments of each pattern that the alternatives stand for."""
    done, pending = [], [pattern] if len(pattern) <= _LONGEST_PATTERN else []
    for _ in range(_MOST_EXPANSIONS):
        if not pending:
            break
        text = pending.pop()
        if (group := _ALTERNATIVES.search(text)) is None:
            done.append(text.split("/"))
            continue
        options = group[1].split(",") if group[1] is not None else group[3].split("|") + [""] * (group[2] == "?")
        pending += (text[: group.start()] + option + text[group.end() :] for option in options[:_MOST_EXPANSIONS])
    return done


@lru_cache(maxsize=1024)
def _segment(pattern: str) -> re.Pattern[str]:
    """A wildcard does not match a leading dot."""
    return re.compile(("" if pattern.startswith(".") else r"(?!\.)") + translate(pattern))


def _matches(segments: list[str], names: list[str]) -> bool:
    if segments[-1] != "**" and not _segment(segments[-1]).match(names[-1]):
        return False
    reached = {0}
    for segment in segments:
        if segment == "**":
            reached = {end for start in reached for end in _visible_run(names, start)}
        else:
            reached = {at + 1 for at in reached if at < len(names) and _segment(segment).match(names[at])}
    return len(names) in reached


def _visible_run(names: list[str], start: int) -> range:
    hidden = (at for at in range(start, len(names)) if names[at].startswith(".") or names[at] == "node_modules")
    return range(start, next(hidden, len(names)) + 1)
