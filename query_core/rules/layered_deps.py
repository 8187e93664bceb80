"""Reports imports that lead from a lower layer to a higher one."""

from collections.abc import Iterable

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, edge_violations
from query_core.settings.rules import LayeredDeps
from query_core.support.patterns import Prefixes


def describe(rule: LayeredDeps) -> str:
    layers = " < ".join(", ".join(layer) for layer in rule.layers)
    return f"A layer must not import from one above it: {layers}."


def check(rule: LayeredDeps, snapshot: Snapshot) -> Iterable[Violation]:
    tiers, tree = rule.tiers(), snapshot.tree
    layers = Prefixes(tiers)
    prefixes = {
        node: layers.longest(tree.id(node))
        for node in snapshot.edges.vertices
        if not tree.has_role(node, rule.exclude_roles)
    }
    return edge_violations(
        (edge, f"{tree.id(edge.source)} imports {tree.id(edge.target)}, but {upper} is above {lower}")
        for edge in snapshot.edges.imports
        if (lower := prefixes.get(edge.source))
        and (upper := prefixes.get(edge.target))
        and tiers[upper] > tiers[lower]
        and not (rule.exempt_type_only and edge.type_only)
        and not (edge.for_tests and "test" in rule.exclude_roles)
    )
