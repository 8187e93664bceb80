"""Keeps a long, flat template from scoring as a tangled one.

The conditions that stand side by side in a template do not affect one another, unlike statements. A menu with thirty
optional entries reads like a `switch`. So in each block only the first few simple conditions add cognitive complexity.
The others still add cyclomatic complexity, and a branch or loop that holds another always counts in full.
"""

from collections import Counter

from tree_sitter import Node

from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.syntax import ParsedFile

_COUNTED_SIBLINGS = 5
_BLOCKS = ("if", "loop")
_CONDITIONS = ("if", "else_if", "ternary", "boolean")


def discount_siblings(file: ParsedFile, template: Node) -> None:
    captures = file.captures

    def inside(*names: str) -> set[Node]:
        nodes = (node for name in names for node in captures[name])
        return {node for node in nodes if template.start_byte < node.start_byte < template.end_byte}

    # An `else if` is a sibling of the branches before it, although the grammar nests it in them.
    chained, booleans, loops = inside("else_if"), inside("boolean"), inside("loop")
    constructs = inside(*_BLOCKS, *_CONDITIONS) - chained
    regions = Regions(constructs)
    parents = {node: regions.enclosing(node) for node in constructs}
    holding = {parents[node] for node in inside(*_BLOCKS) - chained}
    # A condition of three or more operands always counts, as its size is a metric of its own.
    compound = {each for node in booleans if parents[node] in booleans for each in (node, parents[node])}
    parents |= {node: regions.innermost(node.start_byte) for node in chained}
    counts: Counter[Node | None] = Counter()
    free: set[Node] = set()
    for node in in_source_order(parents):
        if node not in holding and node not in loops and node not in compound:
            counts[parents[node]] += 1
            if counts[parents[node]] > _COUNTED_SIBLINGS or parents[node] in free:
                free.add(node)
    alternatives = {node.child_by_field_name("alternative") for node in free}
    captures["else"] = [node for node in captures["else"] if node not in alternatives]
    for name in _CONDITIONS:
        captures[name] = [node for node in captures[name] if node not in free]
    captures["clause"] += free
