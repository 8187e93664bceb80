"""Holds the tokens of a change's files, and follows a block of code from one snapshot to the other."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from query_core.comparison.copies.alignment import align, runs
from query_core.comparison.copies.lexer import NAME, Tokens, tokenize
from query_core.dataset.copy_changes import Block
from query_core.metrics.duplicates import enclosing_symbol
from query_core.metrics.inner_functions import is_function
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.names import own_name

TextReader = Callable[[Snapshot, list[int]], Mapping[int, str]]
"""A function that returns the whole text of files by row. It leaves out those that are withheld, or raises `NoText`."""

RUN = 16
"""Code that moved is recognised by its runs of this many tokens."""


class Side:
    """One snapshot's code. `counterparts` maps the rows of a table to those of the other snapshot."""

    def __init__(self, snapshot: Snapshot, read: TextReader, counterparts: Callable[[str], dict[int, int]]) -> None:
        self.snapshot, self.counterparts, self._read = snapshot, counterparts, read
        self._texts: dict[int, str] = {}
        self.tokens = cache(self._tokenize)
        self.region = cache(self._region)
        self.counts = cache(lambda file: Counter(self.tokens(file).texts))
        self.function_starts = cache(self._function_starts)
        self.declared_names = cache(self._declared_names)

    def load(self, files: Iterable[int]) -> None:
        """Read these files at once, which is quicker than one by one."""
        if missing := sorted(set(files) - self._texts.keys()):
            self._texts |= dict.fromkeys(missing, "") | dict(self._read(self.snapshot, missing))

    def _tokenize(self, file: int) -> Tokens:
        self.load([file])
        return tokenize(self._texts[file], self.snapshot.tree.files.languages[file])

    def _region(self, node: Node) -> Tokens:
        tree = self.snapshot.tree
        tokens = self.tokens(tree.file_of(node))
        if node.table == FILE:
            return tokens
        span = tree.span(node.row)
        return tokens.part(tokens.on_lines(span.start_line, span.end_line))

    def _declared_names(self, file: int) -> set[str]:
        tree = self.snapshot.tree
        return {own_name(tree.symbols.names[row]) for row in tree.symbol_range(Node(FILE, file))}

    def _function_starts(self, file: int) -> list[int]:
        tree = self.snapshot.tree
        rows = tree.symbol_range(Node(FILE, file))
        return sorted(tree.symbols.start_lines[row] for row in rows if is_function(self.snapshot, Node(SYMBOL, row)))

    def block(self, block: Block) -> Tokens:
        tokens = self.tokens(block.file)
        return tokens.part(tokens.on_lines(block.start_line, block.end_line))

    def counterpart(self, node: Node) -> Node | None:
        row = self.counterparts(node.table).get(node.row)
        return None if row is None else Node(node.table, row)


def enclosing(snapshot: Snapshot, block: Block) -> Node:
    """Return the innermost symbol that holds all of a block, or else its file."""
    return enclosing_symbol(snapshot, block) or Node(FILE, block.file)


class Revision(NamedTuple):
    """Both versions of a symbol or a file."""

    old_node: Node
    new_node: Node
    old: Tokens
    new: Tokens
    pairs: dict[int, int]


class Versions:
    def __init__(self, head: Side, base: Side) -> None:
        self.head, self.base = head, base
        self.changed_now, self.changed_then = _changed_files(head, base), _changed_files(base, head)
        self.revision = cache(self._revision)

    def _revision(self, old_node: Node, new_node: Node) -> Revision:
        old, new = self.base.region(old_node), self.head.region(new_node)
        return Revision(old_node, new_node, old, new, align(old, new))

    @cached_property
    def growth(self) -> Counter[int]:
        """Count how much more often each run of tokens occurs than it did. Code that only moved counts 0."""
        counts = Counter[int](), Counter[int]()
        for side, files, count in zip(
            (self.head, self.base), (self.changed_now, self.changed_then), counts, strict=True
        ):
            side.load(files)
            for file in files:
                count.update(run_keys(side.tokens(file)))
        counts[0].subtract(counts[1])
        return counts[0]


def run_keys(tokens: Tokens) -> Iterable[int]:
    """Return a key for each run of tokens, in which names do not count."""
    blind = [NAME if shape == NAME else text for text, shape in zip(tokens.texts, tokens.shapes, strict=True)]
    return map(hash, runs(blind, RUN))


def _changed_files(side: Side, other: Side) -> set[int]:
    rows, own, theirs = side.counterparts(FILE), side.snapshot, other.snapshot
    return {
        file
        for file, language in enumerate(own.tree.files.languages)
        if language
        and own.has_text(file)
        and own.tree.files.roles[file] != "generated"
        and (file not in rows or own.content_hash(file) != theirs.content_hash(rows[file]))
    }
