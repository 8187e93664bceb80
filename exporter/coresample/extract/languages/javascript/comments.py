"""Finds the doc comments (`/** ... */`) of declarations and of files."""

import re

from tree_sitter import Node

from coresample.extract.languages.descriptions import first_sentence
from coresample.extract.languages.syntax import ParsedFile, first_line, last_line

_STATEMENT_PARTS = frozenset(
    {"export_statement", "lexical_declaration", "variable_declaration", "ambient_declaration", "expression_statement"}
)
_MARGIN = re.compile(r"^[ \t]*\*+", re.MULTILINE)
_FILE_TAG = re.compile(r"@(?:file|fileoverview|overview)\b")
_LICENCE = re.compile(r"copyright|@licen[cs]e|spdx-", re.IGNORECASE)


def declaration_purpose(file: ParsedFile, node: Node) -> str:
    while (parent := node.parent) and parent.type in _STATEMENT_PARTS:
        node = parent
    while (previous := node.prev_sibling) and previous.type == "decorator":
        node = previous
    if previous is None or last_line(previous) + 1 < first_line(node):
        return ""
    return first_sentence(_documentation(file, previous))


def file_purpose(file: ParsedFile) -> str:
    """Return the first sentence of a leading doc comment that is tagged `@file` or that documents no declaration."""
    leading = [node for node in file.root.children[:4] if node.type != "hash_bang_line"]
    for node, following in zip(leading, [*leading[1:], None], strict=False):
        if node.type != "comment":
            break
        text = _documentation(file, node)
        if tag := _FILE_TAG.search(text):
            return first_sentence(text[tag.end() :])
        stands_apart = (
            following is None
            or following.type in ("comment", "import_statement")
            or last_line(node) + 1 < first_line(following)
        )
        if text and stands_apart and not _LICENCE.search(text):
            return first_sentence(text)
    return ""


def _documentation(file: ParsedFile, node: Node) -> str:
    if node.type != "comment" or not file.source.startswith(b"/**", node.start_byte):
        return ""
    return _MARGIN.sub("", file.text(node)[3:-2])
