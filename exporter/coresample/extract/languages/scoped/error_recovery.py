"""Recovers as much as possible from a tree that still has errors after its language's rewrites.

Up to three lines are blanked, so that a half-written `if (` does not cost the whole class around it. No byte changes
its position, so names and texts are still read from the original source.
"""

import re
from itertools import islice

import tree_sitter
from tree_sitter import Node

from coresample.extract.languages.repairs import error_size, errors
from coresample.extract.languages.syntax import first_line, last_line

_NO_BRACE = re.compile(rb"[^{}]")
_MOST_LINES_LEFT_OUT, _MOST_LINES_TRIED = 3, 4


def blank_bad_lines(parser: tree_sitter.Parser, source: bytes, root: Node, error_line: int) -> tuple[Node, int]:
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
        best = min(roots, key=lambda line: error_size(roots[line]), default=0)
        if not best or error_size(roots[best]) >= error_size(root) - worst.child_count / 2:
            break
        root, lines, error_line = roots[best], tries[best], error_line if attempt else best
        if not root.has_error:
            break
    return root, error_line
