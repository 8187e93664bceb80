"""Lists the statements of a module or a class."""

from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.syntax import first_part, parts

_COMPOUND = frozenset({"if_statement", "try_statement", "with_statement"})
_CLAUSES = frozenset({"block", "elif_clause", "else_clause", "except_clause", "finally_clause"})


def scope_statements(root: Node | None) -> Iterator[Node]:
    """Yield the statements and bare expressions of one scope, including those in `if`, `try` and `with`."""
    pending = parts(root)[::-1]
    while pending:
        node = pending.pop()
        kind = node.type
        if kind == "block":
            pending += parts(node)[::-1]
        elif kind in _COMPOUND or kind in _CLAUSES:
            pending += [child for child in parts(node)[::-1] if child.type in _CLAUSES]
        elif kind == "expression_statement":
            yield first_part(node) or node
        else:
            yield node
