"""What every rule is, and what it reports."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from query_core.contract.results import RuleSummary, Span
from query_core.dataset.sections import Role
from query_core.model.edges import Edge
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.patterns import matches_any

Text = Annotated[str, Meta(min_length=1)]
Number = Annotated[int, Meta(ge=-(10**15), le=10**15)] | Annotated[float, Meta(ge=-1e15, le=1e15)]


class Violation(NamedTuple):
    node: Node
    message: str
    metric: str | None = None
    value: float | None = None
    threshold: float | None = None
    is_minimum: bool = False
    destination: Node | None = None
    flagged: tuple[Span, ...] = ()
    members: tuple[Node, ...] = ()
    """The files of a cycle."""
    about: str = ""
    """What tells it from the rule's other findings on the node, where that is no node itself."""


class Rule(Struct, kw_only=True, rename="camel", tag_field="type", omit_defaults=True):
    id: Text
    severity: Literal["error", "warning"] = "error"

    def summary(self) -> RuleSummary:
        return RuleSummary(id=self.id, type=str(self.__struct_config__.tag), severity=self.severity, text=self.text())

    def text(self) -> str:
        """The rule in one sentence."""
        raise NotImplementedError

    def check(self, snapshot: Snapshot) -> Iterable[Violation]:
        raise NotImplementedError

    def obstacle(self, snapshot: Snapshot) -> str | None:
        """Why the rule cannot be run on this snapshot."""
        return None if any(snapshot.tree.files.languages) else "No code was analysed."


class FilteredRule(Rule, kw_only=True):
    exclude: list[Text] = []
    exclude_roles: list[Role] = []
    code_only: bool = False
    """Sees only files that have an extractor."""

    def sees(self, snapshot: Snapshot, node: Node) -> bool:
        tree = snapshot.tree
        if tree.has_role(node, self.exclude_roles):
            return False
        if self.code_only and not (tree.role(node) and tree.files.languages[tree.file_of(node)]):
            return False
        if not self.exclude:
            return True
        # A glob for a file excludes the file's symbols too.
        node_id = tree.id(node)
        return not (matches_any(self.exclude, node_id) or matches_any(self.exclude, node_id.partition("#")[0]))


def edge_violations(edges: Iterable[tuple[Edge, str]]) -> list[Violation]:
    """One for each importer and target, though two edges may join them. Each edge comes with its message."""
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
