"""Decides whether the code that we could not parse is sure to hide no function, import or call.

That holds only for errors in types and in plain declarations. An error in a statement or between statements always
counts as hiding code, since the parser may have misread what follows it.
"""

import re

from tree_sitter import Node

_ONLY_TYPES = frozenset({"type_alias_declaration", "interface_declaration", "type_annotation", "type_parameters"})
"""The nodes that hold no code that runs, in TypeScript."""
_DECLARATIONS = re.compile(
    r"type_(arguments|parameters|definition|declaration|item|argument_list|parameter_list|alias_statement)"
    r"|typealias_declaration|field_declaration(_list)?|enumerator_list|enum_variant_list|where_clause"
)
# These words show that a type has an import, or has swallowed the code after it.
_CODE_IN_A_TYPE = re.compile(rb"\b(?:import|require|function|class|const|let|var|export|return)\b(?!\??:)")
_CODE_ON_A_LINE = re.compile(rb"""[(){}`"'@#]|\b(?:import|use|using|new|fn|fun|func|def|lambda)\b""")
_COMMENT = re.compile(rb"(?<=\s)(?://.*|/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z))")
_BRACKETS = ((b"(", b")"), (b"[", b"]"), (b"{", b"}"))


def are_harmless(source: bytes, root: Node, *, is_typescript: bool) -> bool:
    """Return whether all the errors of a tree that has some are harmless."""
    pending = [(root, False)]
    while pending:
        node, is_declared = pending.pop()
        broken = [child for child in node.children if child.has_error]
        if is_typescript and node.type in _ONLY_TYPES:
            if not _is_only_a_type(source[node.start_byte : node.end_byte]):
                return False
        elif node.is_error or not broken:
            if not is_declared or node.type in (")", "]", "}") or _CODE_ON_A_LINE.search(_lines_of(source, node)):
                return False
        else:
            is_function = any(word in node.type for word in ("function", "method", "lambda"))
            is_declared = bool(_DECLARATIONS.fullmatch(node.type)) or (is_declared and not is_function)
            pending += [(child, is_declared) for child in broken]
    return True


def _is_only_a_type(text: bytes) -> bool:
    text = _COMMENT.sub(b"", text)
    is_balanced = all(text.count(opening) == text.count(closing) for opening, closing in _BRACKETS)
    return is_balanced and not _CODE_IN_A_TYPE.search(text)


def _lines_of(source: bytes, node: Node) -> bytes:
    end = source.find(b"\n", node.end_byte)
    return _COMMENT.sub(b"", source[node.start_byte - node.start_point[1] : end if end >= 0 else None])
