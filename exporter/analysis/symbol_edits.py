"""What one change of a file did to each of its symbols. It follows from the two blobs, and is cached by them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from zlib import crc32

from msgspec import Struct

from exporter.analysis.file_facts import spelled_name, symbol_sketch
from exporter.analysis.watchdog import ending_if_stuck
from exporter.files.content import ContentReader, Location
from exporter.git.hunks import Diff
from exporter.languages import LANGUAGES
from exporter.languages.facts import Symbol
from exporter.languages.revisions import Lines, Revision
from query_core.comparison.bodies import Body, match_bodies
from query_core.names import unlabelled

_LONE_RETURN = re.compile(rb"\r(?!\n)")
_WORD_CHARACTER = re.compile(rb"\w")
_VERSIONS_KEPT = 8
_START, _END = itemgetter(0), itemgetter(1)


class SymbolBody(Struct, array_like=True):
    sketch: bytes
    lines: list[int]
    """A hash of each, without its indentation."""

    def edits_since(self, earlier: "SymbolBody") -> tuple[int, int]:
        """The lines added and deleted, for a body that was moved. The move itself is no churn."""
        now, then = Counter(self.lines), Counter(earlier.lines)
        return (now - then).total(), (then - now).total()


class SymbolEdits(Struct, array_like=True):
    edited: dict[str, tuple[int, int]] = {}
    """The lines added and deleted in each symbol that both versions have."""
    appeared: dict[str, SymbolBody] = {}
    vanished: dict[str, SymbolBody] = {}


class EditsJob(Struct, array_like=True, tag=True):
    """Changes of one file, oldest first."""

    language: str
    namesakes: frozenset[str]
    diffs: list[Diff]


def read_edits(reader: ContentReader, job: EditsJob) -> Iterator[SymbolEdits]:
    language = next(language for language in LANGUAGES if language.key == job.language)

    def revision(blob: str) -> Revision:
        content = reader.read(Location(blob)) if blob else None
        # git ends a line at `\n` alone, and the numbers here must be its own.
        data = _LONE_RETURN.sub(b" ", content.data) if content and not content.too_large else b""
        return Revision(language, language.decode(data), job.namesakes)

    # Where branches interleave, a change starts from some earlier version, and not from the last.
    recent = {"": revision("")}
    last = recent[""]
    for diff in ending_if_stuck(job.diffs):
        old, new = (recent.pop(blob) if blob in recent else revision(blob) for blob in diff.blobs)
        old.follow(last)
        yield _edits(old, new, diff.hunks)
        last = new
        recent = dict([*recent.items(), *zip(diff.blobs, (old, new), strict=True)][-_VERSIONS_KEPT:])


def _edits(old: Revision, new: Revision, hunks: Sequence[tuple[Lines, Lines]]) -> SymbolEdits:
    went, came = [hunk[0] for hunk in hunks], [hunk[1] for hunk in hunks]
    before, after = _touched(old, new, hunks)
    edits = SymbolEdits(
        appeared={name: _body(new, symbol) for name, symbol in after.items() if name not in before},
        vanished={name: _body(old, symbol) for name, symbol in before.items() if name not in after},
    )
    for name in _hollowed_out(old, before, after, edits.appeared):
        edits.vanished[name], edits.appeared[name] = _body(old, before[name]), _body(new, after[name])
    for name in sorted((before.keys() & after) - edits.vanished.keys()):
        then, now = _span(before[name]), _span(after[name])
        lines = _shared(now, came), _shared(then, went)
        # A diff shows a symbol that moved inside its file as deleted here and added there.
        if any(lines) and (
            _hunk_at(then[0], went) != _hunk_at(now[0], came) or old.lines[slice(*then)] == new.lines[slice(*now)]
        ):
            lines = _body(new, after[name]).edits_since(_body(old, before[name]))
        if any(lines):
            edits.edited[name] = lines
    return edits


def _touched(
    old: Revision, new: Revision, hunks: Sequence[tuple[Lines, Lines]]
) -> tuple[dict[str, Symbol], dict[str, Symbol]]:
    """The symbols that the change may bear on, in each version."""
    old_lines, new_lines = _padded([went for went, _ in hunks]), _padded([came for _, came in hunks])
    before = _overlapping(_symbols(old, old_lines), old_lines)
    new.follow(old, hunks)
    after = _overlapping(_symbols(new, new_lines), new_lines)
    # A name that one side lacks here may stand elsewhere in it, as that of an overload does.
    before, after = before | _elsewhere(old, after, before), after | _elsewhere(new, before, after)
    # An overload that comes or goes may give another its label, or take it away.
    lone = [symbol for name, symbol in (before | after).items() if (name in before) != (name in after)]
    if overloads := list(filter(_is_labelled, lone)):
        before, after = before | _overloads(old, overloads), after | _overloads(new, overloads)
    # A class that came or went under a name takes its members along.
    return before | _members(old, before, after), after | _members(new, after, before)


def _symbols(revision: Revision, ranges: list[Lines]) -> dict[str, Symbol]:
    """An overload's label comes from its parameters, which may lie outside the ranges."""
    found = revision.symbols(ranges)
    return revision.all_symbols if any(map(_is_labelled, found.values())) else found


def _is_labelled(symbol: Symbol) -> bool:
    return not symbol.anonymous and unlabelled(symbol.name) != symbol.name


def _hollowed_out(
    old: Revision, before: dict[str, Symbol], after: dict[str, Symbol], appeared: dict[str, SymbolBody]
) -> list[str]:
    """The names whose body went on under a new name, and left a short wrapper behind."""
    shrunk = {
        name: Body(None, name, _body(old, symbol).sketch)
        for name, symbol in before.items()
        if appeared and name in after and 2 * len(range(*_span(after[name]))) < len(range(*_span(symbol)))
    }
    return list(match_bodies({name: Body(None, name, body.sketch) for name, body in appeared.items()}, shrunk).values())


def _span(symbol: Symbol) -> Lines:
    return symbol.start_line - 1, symbol.end_line


def _padded(ranges: list[Lines]) -> list[Lines]:
    """With a line on each side, so that a side on which nothing changed still shows where."""
    return [(start - 1, end + 1) for start, end in ranges]


def _shared(span: Lines, ranges: list[Lines]) -> int:
    """How many lines of the span lie in the ranges, which are sorted."""
    touched = ranges[bisect_right(ranges, span[0], key=_END) : bisect_left(ranges, span[1], key=_START)]
    return sum(min(span[1], end) - max(span[0], start) for start, end in touched)


def _overlapping(symbols: dict[str, Symbol], ranges: list[Lines]) -> dict[str, Symbol]:
    return {name: symbol for name, symbol in symbols.items() if _shared(_span(symbol), ranges)}


def _hunk_at(line: int, ranges: list[Lines]) -> int | None:
    return next((place for place, (start, end) in enumerate(ranges) if start <= line < end), None)


def _elsewhere(revision: Revision, sought: dict[str, Symbol], known: dict[str, Symbol]) -> dict[str, Symbol]:
    """Those of the sought symbols that this version has, besides the known."""
    names = sought.keys() - known
    found = _where_spelled(revision, [sought[name] for name in names]) if names else {}
    return {name: found[name] for name in found if name in names}


def _overloads(revision: Revision, symbols: list[Symbol]) -> dict[str, Symbol]:
    names = {unlabelled(symbol.name) for symbol in symbols}
    return {name: found for name, found in _where_spelled(revision, symbols).items() if unlabelled(name) in names}


def _where_spelled(revision: Revision, symbols: Iterable[Symbol]) -> dict[str, Symbol]:
    """The symbols around the lines that spell one of these symbols' names."""
    lines = {
        revision.line_at(start) for name in set(map(spelled_name, symbols)) for start in _words(revision.source, name)
    }
    return _symbols(revision, [(line, line + 1) for line in lines]) if lines else {}


def _words(source: bytes, word: bytes) -> Iterator[int]:
    """Where it stands as a whole word. Compiling a pattern for each would take longer than the search."""
    start = source.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        if not _WORD_CHARACTER.search(source[max(0, start - 1) : start] + source[end : end + 1]):
            yield start
        start = source.find(word, start + 1)


def _members(revision: Revision, own: dict[str, Symbol], other: dict[str, Symbol]) -> dict[str, Symbol]:
    """The symbols inside those that the other version lacks."""
    unmatched = [name for name in own if name not in other]
    found = _symbols(revision, [_span(own[name]) for name in unmatched]) if unmatched else {}
    prefixes = tuple(f"{name}." for name in unmatched)
    return {name: found[name] for name in found if name.startswith(prefixes)}


def _body(revision: Revision, symbol: Symbol) -> SymbolBody:
    lines = revision.lines[slice(*_span(symbol))]
    return SymbolBody(symbol_sketch(symbol, b"\n".join(lines)), [crc32(line.strip()) for line in lines])
