"""Makes the most of a tree with errors: by a language's repairs, and then by leaving lines out."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

import tree_sitter
from tree_sitter import Node

from exporter.languages.syntax import errors, first_error_line, first_line, last_line

Repair = Callable[[bytes, Node], bytes]
"""From a text and its tree with errors, a text of the same length and lines that may parse better."""

_NO_BRACE = re.compile(rb"[^{}]")
_MOST_LINES_LEFT_OUT, _MOST_LINES_TRIED = 3, 4


def mended(parser: tree_sitter.Parser, source: bytes, root: Node, repairs: Iterable[Repair]) -> tuple[Node, int | None]:
    """With the line of the first error that is left."""
    for repair in repairs:
        if root.has_error and (repaired := repair(source, root)) != source:
            other = parser.parse(repaired).root_node
            if _damage(other) < _damage(root):
                root, source = other, repaired
    error_line = first_error_line(root)
    return _salvaged(parser, source, root, error_line) if error_line else (root, None)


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
