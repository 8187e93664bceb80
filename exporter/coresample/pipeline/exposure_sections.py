"""Lays out the ways by which symbols may run without a call that we follow, and the indirect calls that we follow."""

from collections import Counter
from collections.abc import Iterator

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import Symbol
from coresample.pipeline.unparsed_sections import Mentions, findable_name
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.call_graph import CallGraph, columns_of
from query_core.dataset.calls import Exposures, IndirectCalls, TopLevels, Way
from query_core.dataset.policy import Section
from query_core.support.call_families import call_family
from query_core.support.roles import TEST_CODE

_Witness = tuple[int, int]
"""A file's number, and 1 + the index of a symbol in it or 0."""


def exposure_sections(analysis: Analysis, graph: CallGraph) -> list[Section]:
    files, mentions = analysis.files, Mentions(analysis.files)
    names = _Names(files, graph, mentions)
    witnesses: dict[tuple[int, int, int], _Witness] = {}
    for number, openings in enumerate(graph.openings):
        for file, index, way, user in openings.exposed:
            witnesses.setdefault((file, index, way), (number, user))
    for number, analysed in enumerate(files):
        family = _family(analysed)
        for index, symbol in enumerate(analysed.facts.symbols):
            if symbol.exposure is not None:
                witnesses.setdefault((number, index, Way[symbol.exposure.upper()]), (number, index + 1))
            for way, witness in names.ways_to(symbol, family):
                witnesses.setdefault((number, index, way), witness)
    exposed, *columns = columns_of([(*key, *witnesses[key]) for key in sorted(witnesses)], 5)
    counts = Counter(exposed)
    starters = [number for number, file in enumerate(files) if file.role in TEST_CODE and file.facts.starts_processes]
    places, ways, witness_files, witness_places = columns
    indirect = [sorted(set(openings.indirect)) for openings in graph.openings]
    return [
        Exposures(
            counts=[counts[number] for number in range(len(files))],
            places=places,
            ways=list(map(int, ways)),
            witness_files=witness_files,
            witness_places=witness_places,
            unread_languages=_unread_languages(analysis),
            scripts=[number for number, file in enumerate(files) if "__main__" in file.facts.mentions],
            process_starters=starters,
        ),
        TopLevels([file.facts.code.top_level_hash if file.facts.code else 0 for file in files]),
        IndirectCalls(list(map(len, indirect)), *columns_of([row for rows in indirect for row in rows], 4)),
        *mentions.sections(),
    ]


class _Names:
    """The names by which code may reach a symbol without resolving to it, for each family of languages."""

    def __init__(self, files: list[AnalysedFile], graph: CallGraph, unparsed: Mentions) -> None:
        self._unparsed = unparsed.by_name
        self._quoted: dict[str, dict[str, _Witness]] = {}
        self._loose: dict[str, dict[str, _Witness]] = {}
        self._prefixes: dict[str, _Witness] = {}
        # The last witness stands, so production code comes last.
        for number in sorted(range(len(files)), key=lambda number: (files[number].role not in TEST_CODE, -number)):
            file, openings, family = files[number], graph.openings[number], _family(files[number])
            mentions = dict.fromkeys(file.facts.mentions.split(), (number, 0))
            if not family:
                continue
            # The title of a test in JavaScript is a string that names what it tests.
            self._quoted.setdefault(family, {}).update(
                {} if (family, file.role) == ("javascript", "test") else mentions
            )
            self._loose.setdefault(family, {}).update({name: (number, by) for name, by in openings.loose_names.items()})
            self._prefixes |= {prefix: (number, by) for prefix, by in openings.prefixes.items()}
        self._any_prefix = tuple(sorted(self._prefixes))

    def ways_to(self, symbol: Symbol, family: str) -> Iterator[tuple[Way, _Witness]]:
        is_method = symbol.kind == "method"
        if not (name := findable_name(symbol)):
            return
        if is_method and name in self._loose[family]:
            yield Way.UNKNOWN_RECEIVER, self._loose[family][name]
        if name in self._unparsed:
            yield Way.UNPARSED_FILE, (next(iter(self._unparsed[name])), 0)
        # Go cannot look a function up by name, and JavaScript only on a module that is passed on.
        if name in self._quoted[family] and (is_method or family not in ("go", "javascript")):
            yield Way.STRING, self._quoted[family][name]
        if family == "python" and name.startswith(self._any_prefix):
            yield Way.COMPUTED_NAME, self._prefixes[next(filter(name.startswith, self._any_prefix))]


def _family(file: AnalysedFile) -> str:
    return call_family(language.name) if file.facts.code and (language := file.language) else ""


def _unread_languages(analysis: Analysis) -> list[str]:
    """A minified file is left out, as it is a build's output and imports no source."""
    read = {file.path for file in analysis.files if file.facts.code or file.facts.skipped == "minified"}
    listing = analysis.listing
    # An excluded file counts only if it is committed, so that a snapshot that is not dirty equals that of its commit.
    uncommitted = listing.added - {file.path for file in analysis.files}
    unread = {*listing.files, *(() if analysis.dirty else listing.deleted)} - read - uncommitted
    scripts = {file.path: file.facts.script for file in analysis.files}
    languages = (language_of(path, scripts.get(path, "")) for path in unread)
    return sorted({call_family(language.name) for language in languages if language})
