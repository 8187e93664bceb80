from collections import deque
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field

from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.contract.arguments import BaselineArguments, MetricNames, Roles, Scope
from query_core.contract.optional import unless_empty
from query_core.contract.results import Compared
from query_core.errors import QueryError
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.values import MetricReader
from query_core.model.nodes import DIRECTORY, FILE, REPO, Node
from query_core.model.selection import Selection
from query_core.presentation.details import DetailedNode, detailed_fields
from query_core.support.rounding import difference

_MAX_ROWS = 5000
_MAX_DEPTH = 8
_DEPTH = "At 8, a folder with only one subfolder is not a level, so `src/main/java/com` hides no files."


class HierarchyArguments(BaselineArguments, kw_only=True):
    root: Scope = ""
    depth: Annotated[int, Meta(ge=1, le=_MAX_DEPTH, description=_DEPTH)] = 2
    metrics: MetricNames = field(default_factory=lambda: ["loc"])
    include_symbols: bool = False
    exclude_roles: Roles = []
    code_only: Annotated[bool, Meta(description="Keeps only files that have an extractor.")] = False


class HierarchyRow(DetailedNode, kw_only=True):
    parent_id: str | None
    depth: int
    child_count: int
    values: dict[str, float | None]
    missing: dict[str, str] | UnsetType = UNSET
    deltas: dict[str, float | None] | UnsetType = UNSET
    in_baseline: bool | UnsetType = UNSET


class Hierarchy(Compared, kw_only=True):
    truncated: bool
    nodes: list[HierarchyRow]


@command("hierarchy.get", "Folders, files and symbols below a root, breadth-first, each with the metrics asked for.")
def hierarchy_get(context: Context, args: HierarchyArguments) -> Hierarchy:
    subject = context.subject(args)
    snapshot, tree = subject.head, subject.head.tree
    selection = Selection.without(args.exclude_roles, code_only=args.code_only)
    root = tree.require(args.root)
    if root != REPO and not selection.keeps(snapshot, root):
        raise QueryError("not_found", f"The filters leave nothing of {args.root!r}.")
    context.check_metrics(snapshot, args.metrics)
    builder = _RowBuilder(subject, args, selection)

    rows: list[HierarchyRow] = []
    parent = tree.parent(root)
    queue = deque([(root, tree.id(parent) if parent else None, 0, args.depth)])
    while queue and len(rows) < _MAX_ROWS:
        node, parent_id, depth, levels_left = queue.popleft()
        children = builder.children(node)
        rows.append(row := builder.row(node, parent_id, depth, children))
        if levels_left and (node.table == DIRECTORY or args.include_symbols):
            is_free_level = args.depth == _MAX_DEPTH and len(children) == 1 and children[0].table == DIRECTORY
            queue += [(child, row.id, depth + 1, levels_left - (not is_free_level)) for child in children]
    return Hierarchy(**subject.header(), truncated=bool(queue), nodes=rows)


class _RowBuilder:
    def __init__(self, subject: Subject, args: HierarchyArguments, selection: Selection) -> None:
        self._subject, self._selection, self._include_symbols = subject, selection, args.include_symbols
        self._readers = {name: MetricReader(subject.head, name, selection) for name in args.metrics}
        base = subject.comparison.base if subject.comparison else None
        self._base_readers = {name: MetricReader(base, name, selection) for name in args.metrics} if base else {}

    def children(self, node: Node) -> list[Node]:
        """Return the children that pass the filters."""
        snapshot = self._subject.head
        if node.table == DIRECTORY:
            return [child for child in snapshot.tree.children(node) if self._selection.keeps(snapshot, child)]
        return snapshot.tree.children(node) if node.table != FILE or self._include_symbols else []

    def row(self, node: Node, parent_id: str | None, depth: int, children: list[Node]) -> HierarchyRow:
        tree = self._subject.head.tree
        readings = {name: reader.read(node) for name, reader in self._readers.items()}
        row = HierarchyRow(
            **detailed_fields(tree, node, self._subject.ref(node)),
            parent_id=parent_id,
            depth=depth,
            child_count=tree.top_symbol_count(node.row) if node.table == FILE else len(children),
            values={name: reading.value for name, reading in readings.items()},
            missing=unless_empty({name: reading.missing for name, reading in readings.items() if reading.missing}),
        )
        if comparison := self._subject.comparison:
            self._add_deltas(row, node, comparison)
        return row

    def _add_deltas(self, row: HierarchyRow, node: Node, comparison: Comparison) -> None:
        before = comparison.before(node)
        row.in_baseline = before is not None and (before == REPO or self._selection.keeps(comparison.base, before))
        row.deltas = {}
        for name, reader in self._base_readers.items():
            comparable = comparison.comparable_before(node, name) if row.in_baseline else None
            row.deltas[name] = difference(row.values[name], reader.value(comparable))
