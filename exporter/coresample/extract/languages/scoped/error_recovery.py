"""Recovers as much as possible from a tree with syntax errors.

The language's repairs are tried first, and each is kept if the new parse has smaller errors. If errors remain, up to
three lines are blanked, so that a half-written `if (` does not cost the whole class around it. No byte changes its
position, so names and texts are still read from the original source.
"""

import re
from collections.abc import Callable, Iterable
from itertools import islice

import tree_sitter
from tree_sitter import Node

from coresample.extract.languages.syntax import errors, first_error_line, first_line, last_line

Repair = Callable[[bytes, Node], bytes]
"""A function that takes a text and its tree with errors, and returns a text that may parse better.

The length and the lines stay the same.
"""

_NO_BRACE = re.compile(rb"[^{}]")
_MOST_LINES_LEFT_OUT, _MOST_LINES_TRIED = 3, 4


def recover(
    parser: tree_sitter.Parser, source: bytes, root: Node, repairs: Iterable[Repair]
) -> tuple[Node, int | None]:
    """Return the best tree that can be had, and the line of its first remaining error."""
    for repair in repairs:
        if root.has_error and (repaired := repair(source, root)) != source:
            other = parser.parse(repaired).root_node
            if _error_size(other) < _error_size(root):
                root, source = other, repaired
    error_line = first_error_line(root)
    return _blank_bad_lines(parser, source, root, error_line) if error_line else (root, None)


def _blank_bad_lines(parser: tree_sitter.Parser, source: bytes, root: Node, error_line: int) -> tuple[Node, int]:
    """Blank the lines that cause errors, since some grammars otherwise give up on all the code around them."""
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
        best = min(roots, key=lambda line: _error_size(roots[line]), default=0)
        if not best or _error_size(roots[best]) >= _error_size(root) - worst.child_count / 2:
            break
        root, lines, error_line = roots[best], tries[best], error_line if attempt else best
        if not root.has_error:
            break
    return root, error_line


def _error_size(root: Node) -> int:
    """Measure a tree's errors by the number of nodes that the parser could not attach."""
    return sum(1 + node.child_count for node in errors(root)) if root.has_error else 0
