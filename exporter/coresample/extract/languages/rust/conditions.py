"""Reads what attributes say about when an item is compiled: only for tests, or from which files."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.regions import edges_of, in_source_order
from coresample.extract.languages.syntax import ParsedFile

_TEST = re.compile(rb"#\s*\[\s*(?:\w+\s*::\s*)*(?:\w+_test|test(?:_case|_matrix)?|rstest|bench|quickcheck|proptest)\b")
_CFG = re.compile(rb"#!?\s*\[\s*cfg\s*(?=\()")
_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|//[^\n]*|(\w+\s*|)\(|\)|\w+')
_PATH = re.compile(r'\bpath\s*=\s*r?#*"([^"\n]+)"')


def attributes_of(item: Node) -> Iterator[Node]:
    """Yield the attributes and comments that stand before an item, the nearest first."""
    node = item.prev_sibling
    while node is not None and (node.type == "attribute_item" or node.is_extra):
        yield node
        node = node.prev_sibling


def marks_tests(attribute: bytes) -> bool:
    """Return whether an attribute marks a test, or has a condition that holds in no other build than that of tests."""
    if b"test" not in attribute or not (cfg := _CFG.match(attribute)):
        return _TEST.match(attribute) is not None
    # Each open bracket has its operator, and for each operand so far whether that needs `test`.
    stack: list[tuple[bytes, list[bool]]] = []
    for token in _TOKEN.finditer(attribute, cfg.end()):
        if token[1] is not None:
            stack.append((token[1].strip(), []))
        elif token[0] == b")":
            operator, operands = stack.pop()
            needs_test = any(operands) and operator != b"not" and (operator != b"any" or all(operands))
            if not stack:
                return needs_test
            stack[-1][1].append(needs_test)
        elif not token[0].startswith((b'"', b"/")):
            stack[-1][1].append(token[0] in (b"test", b"doctest"))
    return False


def test_ranges(file: ParsedFile) -> list[tuple[int, int]]:
    """Return the byte ranges of the code that only tests compile, in order and without overlaps."""
    ranges = [node.byte_range for node in file.captures["for_tests"]]
    covered = 0
    for attribute in in_source_order(file.captures["condition"]):
        if attribute.start_byte >= covered and marks_tests(file.source[attribute.start_byte : attribute.end_byte]):
            ranges.append(_governed(attribute))
            covered = ranges[-1][1]
    edges = edges_of(ranges)
    return list(zip(edges[::2], edges[1::2], strict=True))


def _governed(attribute: Node) -> tuple[int, int]:
    """Return the range of the item that an attribute applies to, with all its attributes and comments."""
    item: Node | None = attribute
    if attribute.type == "inner_attribute_item":
        before, holder = attribute.prev_sibling, attribute.parent or attribute
        while before is not None and (before.is_extra or before.type in ("inner_attribute_item", "{", "shebang")):
            before = before.prev_sibling
        if before is not None:
            return attribute.byte_range  # It opens the body of a macro, which is marked as a whole.
        item = holder.parent or holder
    else:
        while item is not None and (item.type == "attribute_item" or item.is_extra):
            item = item.next_sibling
    item = item or attribute
    first = [item, *attributes_of(item)][-1]
    while first.is_extra and first.child_by_field_name("inner") and first.next_sibling:
        first = first.next_sibling  # It documents the module around the item.
    # A comment at the end of a line belongs to the code before it.
    if (
        first.is_extra
        and (before := first.prev_sibling)
        and not before.is_extra
        and before.end_point[0] == first.start_point[0]
    ):
        first = first.next_sibling or first
    return first.start_byte, item.end_byte


def module_paths(file: ParsedFile, module: Node) -> list[str]:
    """Return each path that a `mod` may load. The empty string stands for the path that follows from its name."""
    attributes = [file.text(each) for each in attributes_of(module) if not each.is_extra][::-1]
    chosen = [path for each in attributes if "doc" not in each[:6] for path in _PATH.findall(each)]
    is_always_chosen = any(_PATH.match(each.lstrip("#[ ")) for each in attributes)
    return chosen if is_always_chosen else [*chosen, ""]
