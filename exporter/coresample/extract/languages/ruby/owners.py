"""Tells the files that define a Ruby class or module from those that only reopen it.

The syntax is the same for both. So this goes by the naming convention that Zeitwerk and RubyGems share, by whether a
superclass is written, and by the gems that the project uses.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from posixpath import dirname, splitext

from coresample.extract.languages.scoped.layout import Home, Opening
from coresample.extract.languages.scoped.rules import words

_CORE = words("""
    array basicobject binding class comparable complex data date datetime dir encoding enumerable enumerator exception
    falseclass fiber file float hash integer io kernel marshal matchdata math method module mutex nilclass numeric
    object pathname proc process random range rational regexp set standarderror string struct symbol thread time
    trueclass warning
""")
# These gems define constants that are not named after them.
_OTHER_CONSTANTS = {
    "rails": "actioncable actionmailer actiontext actionview activejob activemodel activerecord activestorage "
    "activesupport abstractcontroller actioncontroller actiondispatch arel i18n mail mime rack rake",
    "actionpack": "abstractcontroller actioncontroller actiondispatch mime",
    "activerecord": "arel",
    "railties": "rails",
    "rubygems": "gem bundler",
}
_LOAD_ROOT = re.compile(r"|(.*/)?(lib|src|extras|app/[^/]+(/concerns)?)")
_PATCHES = re.compile(
    r"(^|/)(initializers|(core_?)?ext(ension)?s?|(\w+_|monkey)?patch(es)?|overrides|refinements|hacks|sorbet)/"
)


def plain(name: str) -> str:
    """Return the form in which a constant and its file or gem are spelled alike, whatever their acronyms."""
    return name.lower().replace("_", "").replace("-", "")


class Owners:
    def __init__(self, used: Iterable[str], own: Iterable[str]) -> None:
        """`used` has the names of the libraries that the project uses, and `own` those of the gems that it builds."""
        self._own = set(map(plain, own))
        names = {plain(part) for name in used for part in (name, name.partition("-")[0], name.partition("_")[0])}
        self._outside = names.union(*(_OTHER_CONSTANTS.get(name, "").split() for name in names)) - self._own

    def of(self, name: Home, openings: Sequence[Opening], *, in_outside: bool) -> list[str] | None:
        """Return the files that define a constant, or None if it is defined outside the repository."""
        wanted = list(map(plain, name))
        deriving = [each.path for each in openings if each.has_superclass]
        matches = {each.path: _matching_segments(each.path, wanted) for each in openings}
        if len(name) == 1 and wanted[0] in _CORE and wanted[0] not in self._own:
            return deriving or None
        unpatched = [path for path, count in matches.items() if count and not _PATCHES.search(path)]
        if in_outside:
            return [*unpatched, *deriving] or None
        if len(name) == 1 and wanted[0] in self._outside:
            return [*(path for path in unpatched if _LOAD_ROOT.fullmatch(dirname(path))), *deriving] or None
        return _of_own_constant(openings, matches, deriving)


def _of_own_constant(openings: Sequence[Opening], matches: dict[str, int], deriving: list[str]) -> list[str]:
    if most := max(matches.values(), default=0):
        named = [path for path, count in matches.items() if count == most]
        return [*(path for path in named if not _PATCHES.search(path)), *deriving] or named
    return deriving or [each.path for each in openings if each.has_members or len(openings) == 1]


def _matching_segments(path: str, wanted: list[str]) -> int:
    """Count the last segments of a path that spell the last parts of a constant's name."""
    pairs = zip(map(plain, reversed(splitext(path)[0].split("/"))), reversed(wanted), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
