"""Parses a file and runs its language's query, in one pass each, so that Python sees only the nodes that matter.

Nothing that reads a tree may recurse over it: generated code nests thousands of levels deep.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from itertools import islice
from pathlib import Path

import tree_sitter
from tree_sitter import Node

from exporter.languages.regions import Regions, in_source_order

_NO_BRACE = re.compile(rb"[^{}]")
_MOST_LINES_LEFT_OUT, _MOST_LINES_TRIED = 3, 4

DEEPEST_TREE = 10_000
"""A query's time grows with the square of a tree's depth."""


class TooDeepError(Exception):
    pass


Captures = dict[str, list[Node]]
Repair = Callable[[bytes, Node], bytes]
"""From a text and its tree with errors, a text of the same length and lines that may parse better."""


class ParsedFile:
    def __init__(
        self, source: bytes, root: Node, captures: Captures, matches: Sequence[Captures] = (), *, partial: bool = False
    ) -> None:
        self.matches = matches
        """The captures of each match, where the grammar is queried `by_match`."""
        self.partial = partial
        """Only some lines were queried, and only the symbols' names and spans are wanted."""
        self.source = source
        self.root = root
        self.error_line: int | None = None
        self.captures = defaultdict(list, captures)
        """Nodes by capture name, in no particular order."""

    @cached_property
    def functions(self) -> Regions:
        return Regions(self.captures["function"])

    @cached_property
    def _comments(self) -> list[Node]:
        return in_source_order(self.captures["comment"])

    @cached_property
    def _comment_starts(self) -> list[int]:
        return [comment.start_byte for comment in self._comments]

    def comments_between(self, start_byte: int, end_byte: int) -> list[Node]:
        starts = self._comment_starts
        return self._comments[bisect_left(starts, start_byte) : bisect_left(starts, end_byte)]

    def text(self, node: Node | None) -> str:
        """Empty for a node that is absent, as any part of a statement with a syntax error may be."""
        return "" if node is None else self.between(node.start_byte, node.end_byte)

    def between(self, start_byte: int, end_byte: int) -> str:
        return self.source[start_byte:end_byte].decode(errors="replace")

    def field_text(self, node: Node, field: str) -> str:
        return self.text(node.child_by_field_name(field))


@dataclass(frozen=True)
class Grammar:
    package: str
    """The distribution that holds it."""
    queries: tuple[str, ...]
    """Files below this folder, which run as one query."""
    entry_point: str = "language"
    unknown_syntax: tuple[bytes, ...] = ()
    """Patterns for valid code that the grammar rejects. Blanking each one's group leaves code that it accepts."""

    repairs: tuple[Repair, ...] = ()
    """Tried in turn on a file with errors. Each is kept if it leaves fewer."""
    by_match: bool = False

    def parse(self, text: str) -> ParsedFile:
        source = text.encode(errors="replace")
        root, error_line = self.tree(source)
        file = self.query(source, root)
        file.error_line = error_line
        return file

    def tree(self, source: bytes) -> tuple[Node, int | None]:
        """With the line of the first error that no repair removes. Raises `TooDeepError`."""
        parser = tree_sitter.Parser(load(self)[0])
        root, parsed = parser.parse(source).root_node, source
        _check_depth(root)
        if root.has_error and self.unknown_syntax:
            parsed = blanked(b"|".join(self.unknown_syntax), source)
            if parsed != source:
                root = parser.parse(parsed).root_node
        for repair in self.repairs:
            if root.has_error and (repaired := repair(parsed, root)) != parsed:
                other = parser.parse(repaired).root_node
                if _damage(other) < _damage(root):
                    root, parsed = other, repaired
        error_line = _first_error_line(root)
        if error_line and self.by_match:
            return _salvaged(parser, parsed, root, error_line)
        return root, error_line

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        """With `ranges` of bytes, only what touches them is found."""
        cursor = tree_sitter.QueryCursor(load(self)[1])
        captures: Captures = defaultdict(list)
        matches: list[Captures] = []
        for start, end in [(0, len(source))] if ranges is None else ranges:
            if start >= end:
                continue
            cursor.set_byte_range(start, end)
            found = [match for _, match in cursor.matches(root)] if self.by_match else [cursor.captures(root)]
            for match in found:
                for name, nodes in match.items():
                    captures[name] += nodes
            matches += found if self.by_match else ()
        if ranges is not None or self.by_match:
            captures = {name: list(dict.fromkeys(nodes)) for name, nodes in captures.items()}
        return ParsedFile(source, root, captures, matches, partial=ranges is not None)


def _check_depth(root: Node) -> None:
    """Looks only into the few nodes that hold enough others to reach the limit."""
    level, room = [root], DEEPEST_TREE
    while level := [node for node in level if node.descendant_count > room]:
        if not room:
            raise TooDeepError
        level, room = [child for node in level for child in node.children], room - 1


def errors(root: Node) -> Iterator[Node]:
    """What the parser skipped, and what it had to make up."""
    pending = [root]
    while pending:
        node = pending.pop()
        broken = [child for child in node.children if child.has_error]
        if node.is_error or not broken:
            yield node
        pending += broken


def _first_error_line(node: Node) -> int | None:
    if not node.has_error:
        return None
    while broken_child := next((child for child in node.children if child.has_error), None):
        node = broken_child
    return first_line(node)


def _salvaged(parser: tree_sitter.Parser, source: bytes, root: Node, error_line: int) -> tuple[Node, int]:
    """Some grammars give up on all that surrounds an error. Leaving out the line at fault keeps the rest."""
    lines = source.split(b"\n")
    for attempt in range(_MOST_LINES_LEFT_OUT):
        worst = max(errors(root), key=lambda node: last_line(node) - first_line(node))
        # The fault lies where one of the loose pieces ends.
        ends = dict.fromkeys(map(last_line, worst.children)) if last_line(worst) > first_line(worst) else {}
        tries = {
            line: [*lines[: line - 1], _NO_BRACE.sub(b" ", lines[line - 1]), *lines[line:]]
            for line in islice(ends, _MOST_LINES_TRIED)
        }
        roots = {line: parser.parse(b"\n".join(without)).root_node for line, without in tries.items()}
        best = min(roots, key=lambda line: _damage(roots[line]), default=0)
        if not best or _damage(roots[best]) >= _damage(root) - worst.child_count / 2:
            break
        root, lines, error_line = roots[best], tries[best], error_line if attempt else best
        if not root.has_error:
            break
    return root, error_line


def _damage(root: Node) -> int:
    """An error counts by the pieces that it leaves loose."""
    return sum(1 + node.child_count for node in errors(root)) if root.has_error else 0


def blanked(pattern: bytes, source: bytes) -> bytes:
    """With spaces for the group of each match."""
    return re.sub(pattern, _blank_group, source)


@cache
def load(grammar: Grammar) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    module = import_module(grammar.package.replace("-", "_"))
    language = tree_sitter.Language(getattr(module, grammar.entry_point)())
    patterns = "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in grammar.queries)
    return language, tree_sitter.Query(language, patterns)


def _blank_group(match: re.Match[bytes]) -> bytes:
    """Every byte and line keeps its position, so that texts are still read from the file as it was written."""
    start, end = (position - match.start() for position in match.span(match.lastindex or 0))
    text = match.group()
    return text[:start] + re.sub(rb"[^\n]", b" ", text[start:end]) + text[end:]


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [] if node is None else [child for child in node.named_children if not child.is_extra]


def first_part(node: Node | None) -> Node | None:
    if node is None:
        return None
    for index in range(node.named_child_count):
        child = node.named_child(index)
        if not child.is_extra:
            return child
    return None


def last_part(node: Node | None) -> Node | None:
    return next(reversed(parts(node)), None)


def has_keyword(node: Node, keyword: str) -> bool:
    return any(child.type == keyword and not child.is_named for child in node.children)
