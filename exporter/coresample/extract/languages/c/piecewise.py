"""Finds the symbols around a few lines of an old version of a C or C++ file, by parsing only the pieces around them.

Most of these files have syntax errors, after which a parser can reuse nothing, and many have overloads. So each piece
is parsed alone, once for all the versions that have it. A symbol's label and number depend on its namesakes, which are
sought in the pieces that mention its outermost name outside their braces.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate, compress, count
from operator import not_

from msgspec.structs import replace

from coresample.extract.languages.c.hollowing import hollowed
from coresample.extract.languages.c.pieces import Splitter, top_level_words, without_surroundings
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.language import Language
from coresample.extract.languages.revisions import Lines, Revision
from coresample.extract.languages.symbols import Unnamed
from coresample.extract.languages.syntax import check_depth, parser_input

_PIECES_KEPT = 4096
# All the tests of a file start alike, so `TEST(suite, name)` is sought by its last word.
_OUTERMOST_WORD = re.compile(rb"(?:\w*TEST\w*\((?:\w+,)++)?(\w+)")


class _Piece:
    def __init__(self, language: Language, text: bytes) -> None:
        self.text = text
        self.line_count = text.count(b"\n") + 2
        """The count includes the empty line that follows the piece."""
        self._language = language

    @cached_property
    def declarations(self) -> list[Unnamed]:
        grammar, source = self._language.grammar, hollowed(self.text) + b"\n"
        root = grammar.parser().parse(without_surroundings(grammar.input_of_old_version(source))).root_node
        check_depth(root)
        assert self._language.read_unnamed
        return self._language.read_unnamed(grammar.query(source, root, [(0, len(source))]))

    @cached_property
    def words(self) -> frozenset[bytes]:
        return top_level_words(self.text)


class PiecewiseReader:
    """Reads the versions of one file, which share their pieces."""

    def __init__(self, language: Language, duplicate_names: Collection[str]) -> None:
        self._language, self._duplicate_names = language, duplicate_names
        self._piece = lru_cache(_PIECES_KEPT)(partial(_Piece, language))
        self._split = Splitter()

    def __call__(self, text: str) -> Revision:
        pieces = self._split(parser_input(text))
        if pieces is None:
            return Revision(self._language, text, self._duplicate_names)
        return PiecewiseRevision(self._language, text, list(map(self._piece, pieces)))


class PiecewiseRevision(Revision):
    def __init__(self, language: Language, text: str, pieces: list[_Piece]) -> None:
        super().__init__(language, text, ())
        self._pieces = pieces
        self._first_lines = list(accumulate([piece.line_count for piece in pieces[:-1]], initial=0))

    def parse_as_edit_of(self, earlier: Revision, hunks: Sequence[tuple[Lines, Lines]] | None = None) -> None:
        """Do nothing, since the pieces are already shared."""

    def symbols(self, ranges: Iterable[Lines]) -> dict[str, Symbol]:
        starts = self._first_lines
        wanted = {
            index
            for start, end in ranges
            for index in range(bisect_right(starts, max(0, start)) - 1, bisect_left(starts, end))
        }
        words = {_outermost_word(each.path) for index in wanted for each in self._pieces[index].declarations}
        return self._named(words, wanted)

    def namesakes(self, symbols: Iterable[Symbol]) -> dict[str, Symbol]:
        return self._named({_outermost_word(symbol.name) for symbol in symbols}, set())

    @cached_property
    def all_symbols(self) -> dict[str, Symbol]:
        return self.symbols([(0, len(self.lines))])

    @cached_property
    def _words(self) -> list[frozenset[bytes]]:
        return [piece.words for piece in self._pieces]

    def _named(self, words: set[bytes], wanted: set[int]) -> dict[str, Symbol]:
        """Return the symbols whose names start with one of the words. The `wanted` pieces are searched in any case."""
        if not words:
            return {}
        mentioning = compress(count(), map(not_, map(words.isdisjoint, self._words)))
        found = [
            (each, self._first_lines[index])
            for index in sorted(wanted.union(mentioning))
            for each in self._pieces[index].declarations
            if _outermost_word(each.path) in words
        ]
        labels: dict[str, set[str]] = defaultdict(set)
        for each, _ in found:
            if each.label is not None:
                labels[each.path].add(each.label)
        symbols: dict[str, Symbol] = {}
        names: dict[str, str] = {}
        repeats: Counter[str] = Counter()
        for each, shift in found:
            label = each.label if each.label and len(labels[each.path]) > 1 else ""
            name = plain = (f"{names[each.owner]}." if each.owner else "") + each.own_name + label
            while name in symbols:
                repeats[plain] += 1
                name = f"{plain}~{repeats[plain] + 1}"
            alone = each.symbol
            names[alone.name] = name
            symbols[name] = replace(
                alone, name=name, start_line=alone.start_line + shift, end_line=alone.end_line + shift
            )
        return symbols


@lru_cache(_PIECES_KEPT)
def _outermost_word(name: str) -> bytes:
    found = _OUTERMOST_WORD.search(name.encode(errors="replace"))
    return found[1] if found else b""
