"""Finds what one change of a file did to each of its symbols. The result is cached by the two blobs.

The symbols that overlap the diff's hunks are found in both versions and paired by name. One that both versions have is
*edited*, with counts of added and deleted lines. Any other has *appeared* or *vanished*, and keeps a sketch of its body
so that history can match it with a renamed or moved one. If a commit renames `f` to `g` and adds a line to `h`, then
`f` has vanished, `g` has appeared, and `h` is edited with `(1, 0)`.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from zlib import crc32

from msgspec import Struct

from coresample.extract.file_facts import spelled_name, symbol_sketch
from coresample.extract.languages import language_of
from coresample.extract.languages.c.piecewise import PiecewiseReader, PiecewiseRevision
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.revisions import Lines, Revision, revision_of
from coresample.inputs.files.content import LARGEST_FILE, ContentReader, Location, size_limit
from coresample.inputs.git.hunks import Diff
from coresample.support.watchdog import exit_if_stuck
from query_core.comparison.bodies import Body, match_bodies
from query_core.support.names import without_label

_WORD_CHARACTER = re.compile(rb"\w")
_VERSIONS_KEPT = 8
_START, _END = itemgetter(0), itemgetter(1)


class SymbolBody(Struct, array_like=True):
    sketch: bytes
    lines: list[int]
    """A hash of each line without its indentation."""

    def edits_since(self, earlier: "SymbolBody") -> tuple[int, int]:
        """Count the lines added and deleted in a body that was moved. The move itself is not churn."""
        now, then = Counter(self.lines), Counter(earlier.lines)
        return (now - then).total(), (then - now).total()


class SymbolEdits(Struct, array_like=True):
    edited: dict[str, tuple[int, int]] = {}
    """The lines added and deleted in each symbol that both versions have."""
    appeared: dict[str, SymbolBody] = {}
    vanished: dict[str, SymbolBody] = {}


class EditsJob(Struct, array_like=True, tag=True):
    """The changes of one file, oldest first."""

    language: str
    duplicate_names: frozenset[str]
    diffs: list[Diff]


def read_edits(reader: ContentReader, job: EditsJob) -> Iterator[SymbolEdits]:
    language = language_of("", job.language)
    assert language
    limit = max(map(size_limit, language.extensions), default=LARGEST_FILE)
    if language.grammar.often_fails:
        read: Callable[[str], Revision] = PiecewiseReader(language, job.duplicate_names)
    else:
        read = partial(revision_of, language, duplicate_names=job.duplicate_names)

    def revision(blob: str) -> Revision:
        content = reader.read(Location(blob), limit) if blob else None
        data = content.data if content and not content.too_large else b""
        # git ends a line only at `\n`, and our line numbers must match those in its diffs.
        return read(language.decode(data, lone_return=" "))

    # Where branches interleave, a change starts from some earlier version, and not from the last.
    recent = {"": revision("")}
    last = recent[""]
    for diff in exit_if_stuck(job.diffs):
        old, new = (recent.pop(blob) if blob in recent else revision(blob) for blob in diff.blobs)
        old.parse_as_edit_of(last)
        yield _edits(old, new, new.hunks_since(old, diff.hunks))
        last = new
        recent = dict([*recent.items(), *zip(diff.blobs, (old, new), strict=True)][-_VERSIONS_KEPT:])


def _edits(old: Revision, new: Revision, hunks: Sequence[tuple[Lines, Lines]]) -> SymbolEdits:
    deleted, added = [hunk[0] for hunk in hunks], [hunk[1] for hunk in hunks]
    before, after = _affected_symbols(old, new, hunks)
    edits = SymbolEdits(
        appeared={name: _body(new, symbol) for name, symbol in after.items() if name not in before},
        vanished={name: _body(old, symbol) for name, symbol in before.items() if name not in after},
    )
    for name in _replaced_by_wrappers(old, before, after, edits.appeared):
        edits.vanished[name], edits.appeared[name] = _body(old, before[name]), _body(new, after[name])
    for name in sorted((before.keys() & after) - edits.vanished.keys()):
        then, now = _span(before[name]), _span(after[name])
        lines = _overlap(now, added), _overlap(then, deleted)
        # A diff shows a symbol that moved inside its file as deleted here and added there.
        if any(lines) and (
            _hunk_at(then[0], deleted) != _hunk_at(now[0], added) or old.lines[slice(*then)] == new.lines[slice(*now)]
        ):
            lines = _body(new, after[name]).edits_since(_body(old, before[name]))
        if any(lines):
            edits.edited[name] = lines
    return edits


def _affected_symbols(
    old: Revision, new: Revision, hunks: Sequence[tuple[Lines, Lines]]
) -> tuple[dict[str, Symbol], dict[str, Symbol]]:
    """Return the symbols of each version that the change may affect."""
    old_lines, new_lines = _padded([deleted for deleted, _ in hunks]), _padded([added for _, added in hunks])
    before = _overlapping(_symbols(old, old_lines), old_lines)
    new.parse_as_edit_of(old, hunks)
    after = _overlapping(_symbols(new, new_lines), new_lines)
    # A name that one version lacks near the hunks may be declared elsewhere in it, as an overload may be.
    before, after = before | _find_elsewhere(old, after, before), after | _find_elsewhere(new, before, after)
    # Adding or removing an overload may add a label to another overload's name, or remove it.
    lone = [symbol for name, symbol in (before | after).items() if (name in before) != (name in after)]
    if overloads := list(filter(_is_labelled, lone)):
        before, after = before | _overloads(old, overloads), after | _overloads(new, overloads)
    # When a class is added, removed or renamed, the names of all its members change too.
    return before | _members(old, before, after), after | _members(new, after, before)


def _symbols(revision: Revision, ranges: list[Lines]) -> dict[str, Symbol]:
    """Return the symbols in the ranges, or all if one is an overload.

    Its label comes from parameters that may lie outside the ranges.
    """
    found = revision.symbols(ranges)
    is_certain = isinstance(revision, PiecewiseRevision) or not any(map(_is_labelled, found.values()))
    return found if is_certain else revision.all_symbols


def _is_labelled(symbol: Symbol) -> bool:
    return not symbol.anonymous and without_label(symbol.name) != symbol.name


def _replaced_by_wrappers(
    old: Revision, before: dict[str, Symbol], after: dict[str, Symbol], appeared: dict[str, SymbolBody]
) -> list[str]:
    """Return the names whose body moved to a new name, so that only a short wrapper remains."""
    shrunk = {
        name: Body(None, name, _body(old, symbol).sketch)
        for name, symbol in before.items()
        if appeared and name in after and 2 * len(range(*_span(after[name]))) < len(range(*_span(symbol)))
    }
    return list(match_bodies({name: Body(None, name, body.sketch) for name, body in appeared.items()}, shrunk).values())


def _span(symbol: Symbol) -> Lines:
    return symbol.start_line - 1, symbol.end_line


def _padded(ranges: list[Lines]) -> list[Lines]:
    """Extend each range by a line at both ends, so that an empty range still marks a location."""
    return [(start - 1, end + 1) for start, end in ranges]


def _overlap(span: Lines, ranges: list[Lines]) -> int:
    """Count the lines of the span that lie in the ranges, which must be sorted."""
    touched = ranges[bisect_right(ranges, span[0], key=_END) : bisect_left(ranges, span[1], key=_START)]
    return sum(min(span[1], end) - max(span[0], start) for start, end in touched)


def _overlapping(symbols: dict[str, Symbol], ranges: list[Lines]) -> dict[str, Symbol]:
    return {name: symbol for name, symbol in symbols.items() if _overlap(_span(symbol), ranges)}


def _hunk_at(line: int, ranges: list[Lines]) -> int | None:
    return next((index for index, (start, end) in enumerate(ranges) if start <= line < end), None)


def _find_elsewhere(revision: Revision, sought: dict[str, Symbol], known: dict[str, Symbol]) -> dict[str, Symbol]:
    """Return the sought symbols that this version has, other than those already known."""
    names = sought.keys() - known
    found = _symbols_near_names(revision, [sought[name] for name in names]) if names else {}
    return {name: found[name] for name in found if name in names}


def _overloads(revision: Revision, symbols: list[Symbol]) -> dict[str, Symbol]:
    names = {without_label(symbol.name) for symbol in symbols}
    return {
        name: found for name, found in _symbols_near_names(revision, symbols).items() if without_label(name) in names
    }


def _symbols_near_names(revision: Revision, symbols: Iterable[Symbol]) -> dict[str, Symbol]:
    """Return the symbols around the lines that contain the name of any given symbol."""
    if isinstance(revision, PiecewiseRevision):
        return revision.namesakes(symbols)
    lines = {
        revision.line_at(start)
        for name in set(map(spelled_name, symbols))
        for start in _word_offsets(revision.source, name)
    }
    return _symbols(revision, [(line, line + 1) for line in lines]) if lines else {}


def _word_offsets(source: bytes, word: bytes) -> Iterator[int]:
    """Yield the offsets at which the word occurs whole. Compiling a pattern for each word would be slower."""
    start = source.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        if not _WORD_CHARACTER.search(source[max(0, start - 1) : start] + source[end : end + 1]):
            yield start
        start = source.find(word, start + 1)


def _members(revision: Revision, own: dict[str, Symbol], other: dict[str, Symbol]) -> dict[str, Symbol]:
    """Return the members of the symbols that the other version lacks."""
    unmatched = [name for name in own if name not in other]
    found = _symbols(revision, [_span(own[name]) for name in unmatched]) if unmatched else {}
    prefixes = tuple(f"{name}." for name in unmatched)
    return {name: found[name] for name in found if name.startswith(prefixes)}


def _body(revision: Revision, symbol: Symbol) -> SymbolBody:
    lines = revision.lines[slice(*_span(symbol))]
    return SymbolBody(symbol_sketch(symbol, lines), [crc32(line.strip()) for line in lines])
