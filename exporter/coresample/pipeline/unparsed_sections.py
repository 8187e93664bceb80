"""Lays out the files that we do not parse, and the names of symbols that they have."""

import re
from collections.abc import Collection

from coresample.extract.languages.components.component import SIGNATURE
from coresample.extract.languages.facts import Symbol
from coresample.extract.unparsed import Unparsed
from coresample.resolve.analysis import AnalysedFile
from query_core.dataset.policy import Section
from query_core.dataset.unparsed import UnparsedFiles, UnparsedMentions
from query_core.support.names import own_name
from query_core.support.roles import TEST_CODE

_GETTER = re.compile(r"(?:get|is|has)([A-Z])(\w*)")
_READS_GETTERS_AS_FIELDS = ("JSP", "Twig", "FreeMarker", "Velocity", "HTML templates")


def findable_name(symbol: Symbol) -> str:
    """Return the name by which another file can refer to a symbol, or an empty string if there is none."""
    if symbol.anonymous or symbol.signature == SIGNATURE or (symbol.inner and symbol.kind != "method"):
        return ""
    name = own_name(symbol.name)
    return "" if name.startswith("__") and name.endswith("__") else name


def _spellings(names: Collection[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Map each word to the names that it may stand for: in any file, and where a getter is read as a field."""
    spelled = {name: [name] for name in names}
    as_field: dict[str, list[str]] = {}
    for name in names:
        if name.endswith("="):  # A form in Ruby sets an attribute by its plain name.
            spelled.setdefault(name[:-1], []).append(name)
        elif getter := _GETTER.fullmatch(name):
            as_field.setdefault(getter[1].lower() + getter[2], []).append(name)
    return spelled, as_field


class Mentions:
    """The unparsed files that have the name of some symbol."""

    def __init__(self, files: list[AnalysedFile]) -> None:
        self._files = files
        self._symbols: dict[str, tuple[int, int]] = {}
        self.by_name: dict[str, dict[int, int]] = {}
        """For each name, the files with their first line. Production code comes first, and configs last."""
        unparsed = [(number, file.facts.unparsed) for number, file in enumerate(files) if file.facts.unparsed]
        for number, file in enumerate(files if unparsed else ()):
            for index, symbol in enumerate(file.facts.symbols):
                self._symbols.setdefault(findable_name(symbol), (number, index))
        unparsed.sort(key=lambda row: (not row[1].language, files[row[0]].role in TEST_CODE))
        self._match(unparsed)

    def _match(self, unparsed: list[tuple[int, Unparsed]]) -> None:
        spelled, as_field = _spellings(self._symbols)
        for number, facts in unparsed:
            tables = (spelled, as_field) if facts.language in _READS_GETTERS_AS_FIELDS else (spelled,)
            for index, word in enumerate(facts.names.split()):
                for name in (name for table in tables for name in table.get(word, ())):
                    self.by_name.setdefault(name, {}).setdefault(number, facts.lines[index] if facts.lines else 0)

    def sections(self) -> list[Section]:
        code = {row: each for row, file in enumerate(self._files) if (each := file.facts.unparsed) and each.language}
        names = [name for name in self._symbols if name in self.by_name]
        return [
            UnparsedFiles(list(code), [each.language for each in code.values()], [each.loc for each in code.values()]),
            UnparsedMentions(
                symbol_files=[self._symbols[name][0] for name in names],
                symbol_places=[self._symbols[name][1] for name in names],
                counts=[len(self.by_name[name]) for name in names],
                files=[file for name in names for file in self.by_name[name]],
                lines=[line for name in names for line in self.by_name[name].values()],
            ),
        ]
