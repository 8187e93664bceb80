"""Cross-checks a diff by comparing whole families by id, without matching, to detect differences that it missed."""

from collections.abc import Hashable

from query_core.dataset.sections import FileMetrics, Inputs, SymbolMetrics
from query_core.difference.links import FAMILIES, NodeKeys, differing_links
from query_core.difference.nodes import file_facts, symbol_columns, symbol_facts
from query_core.model.snapshot import Snapshot
from query_core.reach.declarations import stored_metrics


def differs(head: Snapshot, base: Snapshot, family: str) -> bool:
    """Return whether a family differs between two snapshots in anything but line numbers."""
    if family in FAMILIES:
        now, then = differing_links(FAMILIES[family], head, _ids(head), base, _ids(base))
        return now.keys() != then.keys()
    if family == "dependencies":
        return set(head.tree.externals) != set(base.tree.externals)
    return _columns(head, family) != _columns(base, family) and _rows(head, family) != _rows(base, family)


def _columns(snapshot: Snapshot, family: str) -> list[object]:
    """Return the columns from which `_rows` is built. They are usually equal, and the rows are then not needed."""
    tree, sections = snapshot.tree, snapshot.sections
    if family == "files":
        return [tree.files, sections[Inputs].content_hashes]
    if family == "metrics":
        return [tree.symbol_ids, tree.files.ids, sections[FileMetrics], sections[SymbolMetrics]]
    return [tree.files.ids, tree.symbols.counts, *symbol_columns(snapshot)]


def _rows(snapshot: Snapshot, family: str) -> set[Hashable]:
    tree = snapshot.tree
    if family == "metrics":
        nodes = (*tree.file_nodes, *tree.symbol_nodes)
        return {(tree.id(node), *stored_metrics(snapshot, node).items()) for node in nodes}
    ids, facts = (tree.files.ids, file_facts) if family == "files" else (tree.symbol_ids, symbol_facts)
    return {(node_id, *facts(snapshot, row).values()) for row, node_id in enumerate(ids)}


def _ids(snapshot: Snapshot) -> NodeKeys:
    return NodeKeys(snapshot.tree.files.ids + snapshot.tree.externals, snapshot.tree.symbol_ids)
