"""Presents a node with details such as its role, language and signature."""

from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from query_core.contract.optional import unless_empty, unless_none
from query_core.contract.results import NodeRef
from query_core.dataset.sections import EXPORTED, Completeness, Descriptions
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.model.tree import Tree


class DetailedNode(NodeRef, kw_only=True):
    role: str | UnsetType = UNSET
    language: str | UnsetType = UNSET
    symbol_kind: str | UnsetType = UNSET
    skipped: str | UnsetType = UNSET
    """The reason why the file is listed but was not analysed."""


class NodeInFull(DetailedNode, kw_only=True):
    exported: bool | UnsetType = UNSET
    signature: str | UnsetType = UNSET
    purpose: str | UnsetType = UNSET
    syntax_error_line: int | UnsetType = UNSET
    """The first line of its file that we could not parse. Its figures may then be too low."""


def detailed_fields(tree: Tree, node: Node, ref: NodeRef) -> dict[str, Any]:
    fields = asdict(ref)
    if node.table in (FILE, SYMBOL):
        file = tree.file_of(node)
        fields["role"] = tree.role(node)
        fields["language"] = unless_empty(tree.files.languages[file])
        fields["skipped"] = unless_empty(tree.files.skipped[file])
    if node.table == SYMBOL:
        fields["symbol_kind"] = tree.symbols.kinds[node.row]
    return fields


def in_full(snapshot: Snapshot, node: Node, ref: NodeRef) -> NodeInFull:
    tree, sections = snapshot.tree, snapshot.sections
    full = NodeInFull(**detailed_fields(tree, node, ref))
    if node.table == SYMBOL:
        full.exported = bool(tree.symbols.flags[node.row] & EXPORTED)
    if node.table == SYMBOL and Descriptions in sections:
        full.signature = unless_empty(sections[Descriptions].signatures[node.row])
        full.purpose = unless_empty(sections[Descriptions].purposes[node.row])
    if node.table == FILE and Descriptions in sections:
        full.purpose = unless_empty(sections[Descriptions].file_purposes[node.row])
    if node.table in (FILE, SYMBOL):
        file_id, skipped = tree.files.ids[tree.file_of(node)], sections[Completeness].skipped_files
        lines = (each.line for each in skipped if each.id == file_id and each.code == "syntax_error")
        full.syntax_error_line = unless_none(next(lines, None))
    return full
