"""Parses a file and runs its language's query, in one pass each, so that Python sees only the nodes that matter.

Nothing that reads a tree may recurse over it: generated code nests thousands of levels deep.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import tree_sitter
from tree_sitter import Node

from exporter.languages.regions import Regions, in_source_order

DEEPEST_TREE = 10_000
"""A query's time grows with the square of a tree's depth."""


class TooDeepError(Exception):
    pass


Captures = dict[str, list[Node]]


class ParsedFile:
    def __init__(
        self, source: bytes, root: Node, captures: Captures, matches: Sequence[Captures] = (), *, partial: bool = False
    ) -> None:
        self.matches = matches
        """The captures of each match, where the grammar keeps them together."""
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
    naming_queries: tuple[str, ...] = ()
    """Those that are enough for the symbols' names and spans. By default it takes all."""

    def parse(self, text: str) -> ParsedFile:
        source = text.encode(errors="replace")
        root, error_line = self.tree(source)
        file = self.query(source, root)
        file.error_line = error_line
        return file

    def parser(self) -> tree_sitter.Parser:
        return tree_sitter.Parser(_language(self))

    def cursor(self, *, partial: bool) -> tree_sitter.QueryCursor:
        return tree_sitter.QueryCursor(_query(self, (partial and self.naming_queries) or self.queries))

    def tree(self, source: bytes, root: Node | None = None) -> tuple[Node, int | None]:
        """With the line of the first error that is left. `root` is of a parse from scratch. Raises `TooDeepError`."""
        parser = self.parser()
        root, parsed = root or parser.parse(source).root_node, source
        _check_depth(root)
        if root.has_error and self.unknown_syntax:
            parsed = blanked(b"|".join(self.unknown_syntax), source)
            if parsed != source:
                root = parser.parse(parsed).root_node
        return self.mended(parser, parsed, root) if root.has_error else (root, None)

    def mended(self, parser: tree_sitter.Parser, source: bytes, root: Node) -> tuple[Node, int | None]:
        """What a grammar can still do about a tree with errors."""
        return root, first_error_line(root)

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        """With `ranges` of bytes, only what touches them is found."""
        cursor = self.cursor(partial=ranges is not None)
        if ranges is None:
            return ParsedFile(source, root, cursor.captures(root))
        found: dict[str, dict[Node, None]] = defaultdict(dict)
        for start, end in ranges:
            if start < end:
                cursor.set_byte_range(start, end)
                for name, nodes in cursor.captures(root).items():
                    found[name] |= dict.fromkeys(nodes)
        return ParsedFile(source, root, {name: list(nodes) for name, nodes in found.items()}, partial=True)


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


def first_error_line(node: Node) -> int | None:
    if not node.has_error:
        return None
    while broken_child := next((child for child in node.children if child.has_error), None):
        node = broken_child
    return first_line(node)


def blanked(pattern: bytes, source: bytes) -> bytes:
    """With spaces for the group of each match."""
    return re.sub(pattern, _blank_group, source)


@cache
def _language(grammar: Grammar) -> tree_sitter.Language:
    module = import_module(grammar.package.replace("-", "_"))
    return tree_sitter.Language(getattr(module, grammar.entry_point)())


@cache
def _query(grammar: Grammar, files: tuple[str, ...]) -> tree_sitter.Query:
    patterns = "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in files)
    return tree_sitter.Query(_language(grammar), patterns)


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
