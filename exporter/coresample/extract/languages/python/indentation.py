"""Finds the errors in a Python file's block structure that tree-sitter's grammar accepts.

The grammar never rejects a line for its indentation. It attaches the line to whichever block is nearest, so one lost
space can move the rest of a function out of it, and the function then seems simpler than it is:

    def f():
        if a:
            b()
       c()      # Python rejects this line. The grammar ends `f` above it.

The result is the first line that breaks one of Python's rules, found in one walk over the statements:

1. The statements of a block have the same indentation, and those of the module have none.
2. A block is not empty, and is indented more than its header.
3. A clause such as `else`, and a decorated definition, line up with the start of their statement.
4. A clause has a statement to belong to, and a `try` has a handler or a `finally`. The grammar reads a stray `else:`
   and the line below it as an annotated variable.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_line

_CLAUSES = frozenset({"elif_clause", "else_clause", "except_clause", "finally_clause"})
_DEFINITIONS = frozenset({"function_definition", "class_definition"})
_ALIGNED_PARTS = _CLAUSES | _DEFINITIONS | {"decorator"}
_COMPOUND = (
    _CLAUSES
    | _DEFINITIONS
    | {f"{keyword}_statement" for keyword in ("if", "for", "while", "try", "with", "match")}
    | {"case_clause", "decorated_definition"}
)
_STRAY_CLAUSE = re.compile(rb"(?:else|elif|except|finally|try)(?![\w\x80-\xff])")
_STRAY_STARTS = frozenset({b"el", b"ex", b"fi", b"tr"})
_LINE_OF_CODE = re.compile(rb"\n[ \t\f]*+[^#\n]")

_Width = tuple[int, int]
"""An indentation's width with tab stops of 8 and of 1. Python requires both to order the lines in the same way."""


def first_indentation_error(file: ParsedFile) -> int | None:
    """Return the line of the first error in the block structure of a file that the grammar has accepted."""
    return min(_error_lines(file), default=None)


def _error_lines(file: ParsedFile) -> Iterator[int]:
    source = file.source
    # Each entry holds statements, or the parts of one, that must all have the given indentation.
    pending: list[tuple[list[Node], bytes]] = [(file.root.named_children, b"")]
    while pending:
        nodes, expected = pending.pop()
        line_start = b"\n" + expected
        for node in nodes:
            if node.is_extra:
                continue
            start = node.start_byte
            # The first test is a shortcut that nearly every statement passes.
            if not source.endswith(line_start, 0, start) and _is_misaligned(source, node, expected):
                yield first_line(node)
            elif node.type in _COMPOUND:
                yield from _check_compound(file, node, expected, pending)
            elif source[start : start + 2] in _STRAY_STARTS and _STRAY_CLAUSE.match(source, start):
                yield first_line(node)


def _check_compound(
    file: ParsedFile, statement: Node, indentation: bytes, pending: list[tuple[list[Node], bytes]]
) -> list[int]:
    """Return the errors of one compound statement or clause, and add its blocks and clauses to `pending`."""
    errors, aligned = [], []
    for child in statement.named_children:
        if (kind := child.type) != "block":
            if kind in _ALIGNED_PARTS:
                aligned.append(child)
        elif (first := first_part(child)) is None:
            errors.append(_line_after(file, child))
        elif (inner := _indentation(file.source, first)) is None:
            pending.append((child.named_children, indentation))  # The body shares its header's line.
        elif _is_deeper(inner, indentation):
            pending.append((child.named_children, inner))
        else:
            errors.append(first_line(first))
    if aligned:
        pending.append((aligned, indentation))
    if statement.type == "try_statement" and all(clause.type == "else_clause" for clause in aligned):
        errors.append(_line_after(file, statement))
    return errors


@lru_cache(maxsize=100)
def _is_deeper(inner: bytes, outer: bytes) -> bool:
    return all(wide > narrow for wide, narrow in zip(_width(inner), _width(outer), strict=True))


def _is_misaligned(source: bytes, node: Node, expected: bytes) -> bool:
    found = _indentation(source, node)
    return found is not None and _width(found) != _width(expected)


def _indentation(source: bytes, node: Node) -> bytes | None:
    """Return the white space before a node, or None if the node does not start a logical line."""
    start = node.start_byte
    line_start = start - node.start_point[1]
    prefix = source[line_start:start]
    if prefix.strip():
        return None
    if source.endswith(b"\\\n", 0, line_start):
        # A statement can follow a backslash only after `:` or `;`, or at the start of a line. Others end a comment.
        line_above = source[source.rfind(b"\n", 0, line_start - 1) + 1 : line_start]
        if not line_above.strip(b" \t\f\\\n") or line_above.rstrip(b" \t\f\\\n").endswith((b":", b";")):
            return None
    return prefix


def _width(indentation: bytes) -> _Width:
    counted = indentation.rpartition(b"\f")[2]  # A form feed resets the column.
    return len(counted.expandtabs(8)), len(counted)


def _line_after(file: ParsedFile, node: Node) -> int:
    """Return the first line of code below a node, where Python notices that something is missing."""
    code = _LINE_OF_CODE.search(file.source, node.end_byte)
    return last_line(node) + (file.source.count(b"\n", node.end_byte, code.end()) if code else 0)
