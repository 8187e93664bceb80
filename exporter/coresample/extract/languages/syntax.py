"""Parses a file and runs its language's query in one pass each, so that Python code sees only the nodes that matter.

No code that reads a tree may recurse over it without a limit, because generated code nests thousands of levels deep.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from itertools import filterfalse
from operator import attrgetter
from pathlib import Path

import tree_sitter
from tree_sitter import Node

from coresample.extract.languages.origin import Origin
from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.repairs import Repair, apply, errors, repaired

DEEPEST_TREE = 10_000
"""The depth limit for a tree. It exists because a query's time grows with the square of the depth."""
_FEW_CHILDREN = 6
"""Each child that is read by its index is searched for from the first, which suits only short lists."""
_IS_EXTRA = attrgetter("is_extra")


class TooDeepError(Exception):
    pass


Captures = dict[str, list[Node]]


class ParsedFile:
    def __init__(
        self, source: bytes, root: Node, captures: Captures, matches: Sequence[Captures] = (), *, partial: bool = False
    ) -> None:
        self.matches = matches
        """The captures of each match, if the grammar keeps them together."""
        self.partial = partial
        """Whether only some lines were queried. Only the symbols' names and spans are then wanted."""
        self.source = source
        self.root = root
        self.error_line: int | None = None
        self.generated = False
        """Whether the file says that a program wrote it, so that advice on editing it would be of no use."""
        self.origin: Origin | None = None
        """Where the source came from, if it is code from inside a file of another format."""
        self.captures = defaultdict(list, captures)
        """The nodes of each capture name, in no particular order."""

    @cached_property
    def functions(self) -> Regions:
        return Regions(self.captures["function"])

    @cached_property
    def decorated(self) -> dict[Node | None, Node]:
        """Each `@decorated` node, by the definition in it."""
        return {whole.child_by_field_name("definition"): whole for whole in self.captures["decorated"]}

    @cached_property
    def _comments(self) -> list[Node]:
        return in_source_order(self.captures["comment"])

    @cached_property
    def _comment_starts(self) -> list[int]:
        return [comment.start_byte for comment in self._comments]

    def error_lines(self) -> list[int]:
        if self.error_line is None:
            return []
        return sorted({self.error_line, *(map(first_line, errors(self.root)) if self.root.has_error else ())})

    def comments_between(self, start_byte: int, end_byte: int) -> list[Node]:
        starts = self._comment_starts
        return self._comments[bisect_left(starts, start_byte) : bisect_left(starts, end_byte)]

    def text(self, node: Node | None) -> str:
        """Return a node's text, or the empty string for None.

        Any part of a statement with a syntax error may be missing.
        """
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def between(self, start_byte: int, end_byte: int) -> str:
        return self.source[start_byte:end_byte].decode("utf-8", "replace")

    def field_text(self, node: Node, field: str) -> str:
        return self.text(node.child_by_field_name(field))


@dataclass(frozen=True)
class Grammar:
    package: str
    """The Python distribution that contains the grammar."""
    queries: tuple[str, ...]
    """The query files, relative to this folder. They run as one query."""
    entry_point: str = "language"
    gaps: tuple[Repair, ...] = ()
    """The rewrites for valid code that the grammar rejects."""
    naming_queries: tuple[str, ...] = ()
    """The query files that are enough to find the symbols' names and spans. By default, all of them are needed."""
    often_fails: bool = False
    """Whether so many files need rewrites that an old version gets the first round unasked, and no further effort."""

    def parse(self, text: str) -> ParsedFile:
        source = parser_input(text)
        root, error_line = self.tree(source)
        file = self.query(source, root)
        file.error_line = error_line
        return file

    def parser(self) -> tree_sitter.Parser:
        return tree_sitter.Parser(_language(self))

    def hides_code(self, source: bytes) -> bool:
        """Return whether a plain parse may lack code, even without an error, that `tree` finds."""
        return False

    def cursor(self, *, partial: bool) -> tree_sitter.QueryCursor:
        return tree_sitter.QueryCursor(_query(self, (partial and self.naming_queries) or self.queries))

    def tree(self, source: bytes, root: Node | None = None) -> tuple[Node, int | None]:
        """Return the tree and the line of its first remaining error, or raise `TooDeepError`.

        Pass `root` to reuse a parse of the same source, which must not have been incremental.
        """
        parser = self.parser()
        root = root or parser.parse(source).root_node
        check_depth(root)
        parsed, root = repaired(parser, source, root, self.gaps)
        if parsed is not source:
            check_depth(root)
        return self.recover(parser, parsed, root) if root.has_error else (root, None)

    def input_of_old_version(self, source: bytes) -> bytes:
        """Return the text to parse for a version of which only the symbols' names and spans are wanted."""
        return apply(self.gaps, source) if self.often_fails else source

    def tree_of_old_version(self, source: bytes, root: Node) -> Node:
        """Return the tree to use, given a parse of `input_of_old_version` that was not incremental."""
        if not self.often_fails:
            return self.tree(source, root)[0]
        check_depth(root)
        return root

    def recover(self, parser: tree_sitter.Parser, source: bytes, root: Node) -> tuple[Node, int | None]:
        """Return the tree and the line of its first error. A subclass may try to get a better tree first."""
        return root, first_error_line(root)

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        """Run the query. If byte `ranges` are given, find only the nodes that overlap them."""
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


def parser_input(text: str) -> bytes:
    """Encode text for the parser. Grammars reject NUL even in a string, so another control character replaces it."""
    return text.encode(errors="replace").replace(b"\0", b"\1")


def check_depth(root: Node) -> None:
    """Raise `TooDeepError` if the tree is too deep.

    Only nodes with enough descendants to reach the limit are visited.
    """
    level, room = [root], DEEPEST_TREE
    while level := [node for node in level if node.descendant_count > room]:
        if not room:
            raise TooDeepError
        level, room = [child for node in level for child in node.children], room - 1


def first_error_line(node: Node) -> int | None:
    if not node.has_error:
        return None
    while broken_child := next((child for child in node.children if child.has_error), None):
        node = broken_child
    return first_line(node)


@cache
def _language(grammar: Grammar) -> tree_sitter.Language:
    module = import_module(grammar.package.replace("-", "_"))
    return tree_sitter.Language(getattr(module, grammar.entry_point)())


@cache
def _query(grammar: Grammar, files: tuple[str, ...]) -> tree_sitter.Query:
    patterns = "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in files)
    return tree_sitter.Query(_language(grammar), patterns)


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def named_children(node: Node) -> list[Node]:
    """Return `node.named_children`, which makes an object for each bracket and comma too, and keeps them all."""
    count = node.named_child_count
    if count == 2:
        return [node.named_child(0), node.named_child(1)]
    return [*map(node.named_child, range(count))] if count <= _FEW_CHILDREN else node.named_children


def parts(node: Node | None) -> list[Node]:
    """Return a node's named children without comments."""
    return [] if node is None else [*filterfalse(_IS_EXTRA, node.named_children)]


def first_part(node: Node | None) -> Node | None:
    if node is None:
        return None
    index, count = 0, node.named_child_count
    while index < count:
        if not (child := node.named_child(index)).is_extra:
            return child
        index += 1
    return None


def last_part(node: Node | None) -> Node | None:
    return next(reversed(parts(node)), None)


def has_keyword(node: Node, keyword: str) -> bool:
    return any(child.type == keyword and not child.is_named for child in node.children)
