"""Runs a query match by match, so that the captures of one pattern stay together.

tree-sitter keeps a match open for each ancestor of the current node, so its time grows at least with the square of a
tree's depth. A deep tree, such as that of a long chain of calls, is therefore queried in layers of limited depth.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tree_sitter import Node, Parser

from coresample.extract.languages.scoped.error_recovery import blank_bad_lines
from coresample.extract.languages.syntax import Captures, Grammar, ParsedFile, first_error_line

_LAYER = 80


@dataclass(frozen=True)
class ScopedGrammar(Grammar):
    def recover(self, parser: Parser, source: bytes, root: Node) -> tuple[Node, int | None]:
        return blank_bad_lines(parser, source, root, first_error_line(root) or 1)

    def query(self, source: bytes, root: Node, ranges: Iterable[tuple[int, int]] | None = None) -> ParsedFile:
        spans = [(start, end) for start, end in ([(0, len(source))] if ranges is None else ranges) if start < end]
        cursor = self.cursor(partial=ranges is not None)
        cursor.set_max_start_depth(_LAYER)
        tops = _tops(root, min(spans)[0], max(end for _, end in spans)) if spans else []
        matches: list[Captures] = []
        captures: Captures = defaultdict(list)
        for span in spans:
            cursor.set_byte_range(*span)
            for top in tops:
                _gather(cursor.matches(top), matches, captures)
        distinct = {name: list(dict.fromkeys(nodes)) for name, nodes in captures.items()}
        return ParsedFile(source, root, distinct, matches, partial=ranges is not None)


def _gather(found: list[tuple[int, Captures]], matches: list[Captures], captures: Captures) -> None:
    """Add to the matches those that make a form or relate several captures, and to the captures those of no form."""
    uses = captures["use"]
    for _, match in found:
        if "use" in match and len(match) == 1:  # About half of all matches are such.
            uses += match["use"]
            continue
        is_kept = len(match) > 1
        for name in match:
            if "." in name:
                is_kept = True
            else:
                captures[name] += match[name]
        if is_kept:
            matches.append(match)


def _tops(root: Node, start: int, end: int) -> list[Node]:
    """Return the nodes at which layers begin.

    Each is also the bottom of the layer above, where it is matched with its siblings.
    """
    tops, pending = [], [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if not depth:
            tops.append(node)
        pending += [
            (child, (depth + 1) % _LAYER)
            for child in reversed(node.children)
            if child.descendant_count > _LAYER - depth and child.start_byte <= end and child.end_byte >= start
        ]
    return tops
