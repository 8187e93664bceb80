"""Parses Rust with the bodies of its wrapper macros in the open."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from coresample.extract.languages.rust.macros import MAY_WRAP_ITEMS, Unwrapped, unwrap
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.syntax import Grammar, ParsedFile, check_depth


@dataclass(frozen=True)
class RustGrammar(ScopedGrammar):
    def hides_code(self, source: bytes) -> bool:
        return MAY_WRAP_ITEMS.search(source) is not None

    def tree(self, source: bytes, root: Node | None = None) -> tuple[Node, int | None]:
        if self.hides_code(source):
            source, root, *_ = _unwrapped(self, source)
        return super().tree(source, root)

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        file = super().query(source, root, ranges)
        if ranges is None and self.hides_code(source):
            unwrapped = _unwrapped(self, source)
            file.captures["for_tests"], file.captures["unread"] = unwrapped.for_tests, unwrapped.unread
        return file


@lru_cache(maxsize=1)
def _unwrapped(grammar: Grammar, source: bytes) -> Unwrapped:
    """The result is kept, since the query of a file follows its parse and needs it too."""
    parser = grammar.parser()
    check_depth(root := parser.parse(source).root_node)
    return unwrap(parser, source, root)
