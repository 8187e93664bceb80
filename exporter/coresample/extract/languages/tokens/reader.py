"""Reads the tokens of one file. The tree only says where the comments are, since walking its leaves would be slow."""

from array import array
from bisect import bisect_left
from itertools import accumulate, compress, count, pairwise

from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.extract.languages.facts.tokens import WINDOW, Tokens
from coresample.extract.languages.regions import edges_of
from coresample.extract.languages.syntax import ParsedFile
from coresample.extract.languages.tokens.lexer import lexer_of
from coresample.extract.languages.tokens.seeds import seeds_of


def read_tokens(file: ParsedFile, language: str, facts: CodeFacts) -> list[Tokens]:
    """Return the file's stretches of code. Inline tests are stretches of their own, so no copy reaches into them."""
    lexer = lexer_of(language)
    words, layout = lexer.read(_written_code(file))
    lengths = list(map(len, layout.split(b"\n")))
    starts = [0, *accumulate(lengths)]
    last = len(lengths)
    edges = [starts[min(line, last)] for line in _function_edges(facts.symbols)]
    cuts = [0, *(min(line, last) for line in _edges(facts.test_lines)), last]
    stretches = []
    for index, (top, bottom) in enumerate(pairwise(cuts)):
        first, end = starts[top], starts[bottom]
        if first == end:
            continue
        own, lines = words[4 * first : 4 * end], list(compress(count(top), lengths[top:bottom]))
        anchors, seeds = seeds_of(lexer.lexicon.family, own) if end - first >= WINDOW else (b"", b"")
        inside = edges[bisect_left(edges, first + 1) // 2 * 2 : (bisect_left(edges, end) + 1) // 2 * 2]
        stretches.append(
            Tokens(
                family=lexer.lexicon.family,
                is_test=index % 2 == 1,
                words=own,
                line_starts=array("I", [starts[line] - first for line in lines]).tobytes(),
                line_numbers=array("I", map(file.origin.line_in_file, lines) if file.origin else lines).tobytes(),
                function_edges=[edge - first for edge in inside],
                anchors=anchors,
                seeds=seeds,
            )
        )
    return stretches


def _function_edges(symbols: list[Symbol]) -> list[int]:
    return _edges([(each.start_line, each.end_line) for each in symbols if each.complexity and not each.inner])


def _edges(spans: list[tuple[int, int]]) -> list[int]:
    """Return the first line of each span and the line after it, in turn. Spans that overlap are joined."""
    return edges_of((first, last + 1) for first, last in spans)


def _written_code(file: ParsedFile) -> bytes:
    """Return the source without comments, and without the code that stands for a component's markup or a magic."""
    cuts = [comment.byte_range for comment in file.captures["comment"]]
    if origin := file.origin:
        names = ((node, node.child_by_field_name("name")) for node in file.captures["function"])
        cuts += [*origin.generated, *(node.byte_range for node, name in names if name and not origin.is_written(name))]
    source, pieces, position = file.source, list[bytes](), 0
    for start, end in sorted(cuts):
        if end > position:
            pieces += source[position:start], b"\n" * source.count(b"\n", max(start, position), end) or b" "
            position = end
    return b"".join([*pieces, source[position:]])
