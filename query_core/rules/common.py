"""Defines what a rule reports, and the steps that several rule types share."""

from collections.abc import Iterable
from typing import NamedTuple

from query_core.contract.results import Span
from query_core.metrics.inner_functions import enclosing_ids
from query_core.model.edges import Edge
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import FilteredRule, Rule
from query_core.support.patterns import matches_any


class Violation(NamedTuple):
    node: Node
    message: str
    metric: str | None = None
    """The metric's name. The factors of a product are joined with ` * `."""
    value: float | None = None
    threshold: float | None = None
    is_minimum: bool = False
    destination: Node | None = None
    """The target of the offending import."""
    flagged: tuple[Span, ...] = ()
    members: tuple[Node, ...] = ()
    """The files of an import cycle."""
    about: str = ""
    """Text that distinguishes the rule's violations on one node, such as the target of a broken link."""


def missing_code(rule: Rule, snapshot: Snapshot) -> str | None:
    """Return the reason why a rule about code cannot run, or None if the snapshot has code."""
    return None if any(snapshot.tree.files.languages) else "No code was analysed."


def rule_applies(rule: FilteredRule, snapshot: Snapshot, node: Node) -> bool:
    """Return whether a node passes the rule's `exclude`, `exclude_roles` and `code_only` filters."""
    tree = snapshot.tree
    if tree.has_role(node, rule.exclude_roles):
        return False
    if rule.code_only and not (tree.role(node) and tree.files.languages[tree.file_of(node)]):
        return False
    if not rule.exclude:
        return True
    # A glob that matches a file excludes the file's symbols too, and one that matches a function its inner functions.
    ids = [*enclosing_ids(snapshot, node), tree.id(node).partition("#")[0]]
    return not any(matches_any(rule.exclude, node_id) for node_id in ids)


def edge_violations(edges: Iterable[tuple[Edge, str]]) -> list[Violation]:
    """Turn edges and their messages into one violation for each importer and target, even if two edges join them."""
    merged: dict[tuple[Node, Node], list[tuple[Edge, str]]] = {}
    for edge, message in edges:
        merged.setdefault((edge.source, edge.target), []).append((edge, message))
    return [
        Violation(
            source,
            group[0][1],
            destination=target,
            flagged=tuple(site.span for site in sorted({site for edge, _ in group for site in edge.sites})),
        )
        for (source, target), group in merged.items()
    ]
