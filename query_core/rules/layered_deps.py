from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from query_core.dataset.sections import Role
from query_core.model.snapshot import Snapshot
from query_core.patterns import Prefixes
from query_core.rules.rule import Rule, Text, Violation, edge_violations


class LayeredDeps(Rule, tag="layered-deps", kw_only=True):
    layers: Annotated[list[Annotated[list[Text], Meta(min_length=1)]], Meta(min_length=2)]
    """Lowest first."""
    exclude_roles: list[Role] = []
    exempt_type_only: bool = False

    def __post_init__(self) -> None:
        if len(self.tiers()) < sum(map(len, self.layers)):
            raise ValueError("layers: a prefix is listed twice")

    def tiers(self) -> dict[str, int]:
        return {prefix.rstrip("/"): tier for tier, layer in enumerate(self.layers) for prefix in layer}

    def text(self) -> str:
        layers = " < ".join(", ".join(layer) for layer in self.layers)
        return f"A layer must not import from one above it: {layers}."

    def check(self, snapshot: Snapshot) -> Iterable[Violation]:
        tiers, tree = self.tiers(), snapshot.tree
        layers = Prefixes(tiers)
        prefixes = {
            node: layers.longest(tree.id(node))
            for node in snapshot.edges.vertices
            if not tree.has_role(node, self.exclude_roles)
        }
        return edge_violations(
            (edge, f"{tree.id(edge.source)} imports {tree.id(edge.target)}, but {upper} is above {lower}")
            for edge in snapshot.edges.imports
            if (lower := prefixes.get(edge.source))
            and (upper := prefixes.get(edge.target))
            and tiers[upper] > tiers[lower]
            and not (self.exempt_type_only and edge.type_only)
        )
