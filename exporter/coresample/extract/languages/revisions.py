"""Finds the symbols around a few lines of a file, for one version of the file after another.

Extracting every version of the most changed files would cost several times as much as the rest of an export. So each
version is parsed incrementally, as an edit of the previous one, and the query runs only on the wanted lines. It still
finds all the declarations that contain those lines, which is enough to name them. For a change inside `run`, it finds
`class Job` and `def run`, and so the symbol `Job.run`.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property, partial
from itertools import accumulate, repeat
from operator import add

import tree_sitter

from coresample.extract.languages.embedded.language import EmbeddedLanguage
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.language import Language
from coresample.extract.languages.syntax import parser_input

Lines = tuple[int, int]
"""A range of lines that is counted from 0 and excludes its end."""

_MOST_PAIRS_OF_LINES = 250_000
"""The limit for an exact diff of two runs of lines, as its time grows with the product of their lengths."""


class Revision:
    def __init__(self, language: Language, text: str, duplicate_names: Collection[str]) -> None:
        """Hold one version of a file.

        `duplicate_names` are the names that the file may declare twice. Telling `f` from `f~2` takes a query of the
        whole file.
        """
        self.language = language
        self.source = parser_input(text)
        self.lines = self.source.split(b"\n")
        self._duplicate_names = duplicate_names
        self._tree: tree_sitter.Tree | None = None

    def parse_as_edit_of(self, earlier: "Revision", hunks: Sequence[tuple[Lines, Lines]] | None = None) -> None:
        """Parse this version as an edit of another. `hunks` are the lines that differ, if they are known."""
        if self._tree or earlier._tree is None or earlier._tree.root_node.has_error:
            return
        tree = earlier._tree.copy()
        if self.language.grammar.often_fails:
            # A rewrite may depend on other lines, so the texts that are parsed can differ outside the hunks.
            hunks = _quick_diff(earlier._parsed.split(b"\n"), self._parsed.split(b"\n"))
        for old, new in reversed(_widen_hunks(earlier.lines, hunks or _quick_diff(earlier.lines, self.lines))):
            (start, at), (old_end, old_end_at) = map(earlier._line_start, old)
            (new_start, new_at), (new_end, new_end_at) = map(self._line_start, new)
            end_at = (at[0] + new_end_at[0] - new_at[0], new_end_at[1])
            tree.edit(start, old_end, start + new_end - new_start, at, old_end_at, end_at)
        self._tree = self.language.grammar.parser().parse(self._parsed, tree)

    def hunks_since(self, earlier: "Revision", in_file: Sequence[tuple[Lines, Lines]]) -> Sequence[tuple[Lines, Lines]]:
        """Return the ranges of `lines` that differ, given those that differ in the file."""
        return in_file

    def symbols(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        """Return at least the symbols that overlap the ranges.

        Their names and spans are right, but their scores are not.
        """
        found = self._query(ranges)
        return found if found.keys().isdisjoint(self._duplicate_names) else self.all_symbols

    def line_at(self, byte: int) -> int:
        return bisect_right(self._line_starts, byte) - 1

    def _query(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        spans = [(self._line_start(max(0, first))[0], self._line_start(end)[0]) for first, end in ranges]
        facts = self.language.read_facts(self.language.grammar.query(self.source, self._root, spans))
        return {symbol.name: symbol for symbol in facts.symbols}

    @cached_property
    def all_symbols(self) -> dict[str, Symbol]:
        return self._query([(0, len(self.lines))])

    @cached_property
    def _parsed(self) -> bytes:
        return self.language.grammar.input_of_old_version(self.source)

    @cached_property
    def _root(self) -> tree_sitter.Node:
        grammar = self.language.grammar
        # How a parser recovers from an error depends on what it reused.
        if self._tree is None or self._tree.root_node.has_error:
            self._tree = grammar.parser().parse(self._parsed)
        elif not grammar.hides_code(self.source):
            return self._tree.root_node
        return grammar.tree_of_old_version(self._parsed, self._tree.root_node)

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate(map(add, map(len, self.lines), repeat(1)), initial=0))

    def _line_start(self, line: int) -> tuple[int, tuple[int, int]]:
        """Return the byte offset and the tree-sitter point at which a line starts, or at which the file ends."""
        if line < len(self.lines):
            return self._line_starts[line], (line, 0)
        return len(self.source), (len(self.lines) - 1, len(self.lines[-1]))


class _MarkupRevision(Revision):
    """A version of a file with code among its markup. It is parsed whole, since an edit of markup can move any code."""

    def __init__(self, language: EmbeddedLanguage, text: str) -> None:
        super().__init__(language, text, ())
        self._outline = partial(language.outline, text)

    def symbols(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        return self.all_symbols

    @cached_property
    def all_symbols(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in self._outline()}


class _EscapedRevision(Revision):
    """The code that a version of a file holds in strings. A change to the data around it edits no symbol."""

    def hunks_since(self, earlier: Revision, in_file: Sequence[tuple[Lines, Lines]]) -> Sequence[tuple[Lines, Lines]]:
        hunks = []
        for old, new in _quick_diff(earlier.lines, self.lines):
            before, after = earlier.lines[slice(*old)], self.lines[slice(*new)]
            if len(before) * len(after) > _MOST_PAIRS_OF_LINES:
                hunks.append((old, new))
                continue
            hunks += [
                ((old[0] + start, old[0] + end), (new[0] + new_start, new[0] + new_end))
                for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes()
                if tag != "equal"
            ]
        return hunks


def revision_of(language: Language, text: str, duplicate_names: Collection[str] = ()) -> Revision:
    if not isinstance(language, EmbeddedLanguage):
        return Revision(language, text, duplicate_names)
    if not language.escaped:
        return _MarkupRevision(language, text)
    projection = language.project(text)
    return _EscapedRevision(projection.host, projection.code, duplicate_names)


def _widen_hunks(old: list[bytes], hunks: Sequence[tuple[Lines, Lines]]) -> list[tuple[Lines, Lines]]:
    """Extend each hunk upwards until it starts at a line that is indented like the line above it.

    After an edit that touches the start or end of an indented block, tree-sitter reuses little of the rest of the tree.
    """
    widened, floor = [], 0
    for (start, end), (new_start, new_end) in hunks:
        while floor < start < len(old) and not _has_same_indentation(old[start - 1], old[start]):
            start, new_start = start - 1, new_start - 1
        widened.append(((start, end), (new_start, new_end)))
        floor = end
    return widened


def _has_same_indentation(above: bytes, line: bytes) -> bool:
    text, text_above = line.lstrip(), above.lstrip()
    return bool(text and text_above) and len(line) - len(text) == len(above) - len(text_above)


def _quick_diff(old: list[bytes], new: list[bytes]) -> list[tuple[Lines, Lines]]:
    """Return hunks that cover all differences but may not be minimal.

    After a difference, matching resumes at the next line that is unique in both versions.
    """
    counts = Counter(old), Counter(new)
    indexes = {line: index for index, line in enumerate(old) if counts[0][line] == 1 == counts[1][line]}
    hunks = []
    # The last lines count as different, as only they have no line end.
    at_old, at_new, old_end, new_end = 0, 0, len(old) - 1, len(new) - 1
    while at_old < old_end and at_new < new_end:
        if old[at_old] == new[at_new]:
            at_old, at_new = at_old + 1, at_new + 1
            continue
        ahead = (line for line in range(at_new, new_end) if at_old <= indexes.get(new[line], -1) < old_end)
        if (anchor := next(ahead, None)) is None:
            break
        hunks.append(((at_old, indexes[new[anchor]]), (at_new, anchor)))
        at_old, at_new = indexes[new[anchor]], anchor
    return [*hunks, ((at_old, len(old)), (at_new, len(new)))]
