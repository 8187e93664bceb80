"""Tells where the code that was parsed came from, if it is not the file's own text. See `embedded/`."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

from tree_sitter import Node


@dataclass
class Origin:
    lines: list[int] = field(default_factory=list)
    """The file's line for each line of the parsed code. They may repeat, and need not rise."""
    generated: list[tuple[int, int]] = field(default_factory=list)
    """The byte ranges of the parsed code that nobody wrote, in order."""

    def line_in_file(self, line: int) -> int:
        return self.lines[min(max(line, 1), len(self.lines)) - 1] if self.lines else 1

    def is_written(self, node: Node) -> bool:
        """Return whether all of a node's code comes from the file."""
        index = bisect_right(self.generated, node.start_byte, key=itemgetter(1))
        return index == len(self.generated) or self.generated[index][0] >= node.end_byte

    def is_verbatim(self, node: Node) -> bool:
        """Return whether a node also keeps its lines, so that advice on editing those lines holds for the file."""
        lines = self.lines[node.start_point[0] : node.end_point[0] + 1]
        return self.is_written(node) and all(above + 1 == line for above, line in pairwise(lines))
