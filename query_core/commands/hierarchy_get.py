from collections import deque
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import BaselineArguments, MetricNames, Roles, Scope
from query_core.contract.details import DetailedNode, detailed_fields
from query_core.contract.optional import unless_empty
from query_core.contract.results import Compared
from query_core.errors import QueryError
from query_core.metrics.values import Gauge
from query_core.model.nodes import DIRECTORY, FILE, REPO
from query_core.model.selection import Selection
from query_core.rounding import difference

_MOST_ROWS = 5000
_DEEPEST = 8
_DEPTH = "At 8, a folder that holds only a folder is not counted, so that `src/main/java/com` hides no files."


class HierarchyArguments(BaselineArguments, kw_only=True):
    root: Scope = ""
    depth: Annotated[int, Meta(ge=1, le=_DEEPEST, description=_DEPTH)] = 2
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
    snapshot, tree, comparison = subject.head, subject.head.tree, subject.comparison
    selection = Selection.without(args.exclude_roles, code_only=args.code_only)
    root = tree.require(args.root)
    if root != REPO and not selection.keeps(snapshot, root):
        raise QueryError("not_found", f"The filters leave nothing of {args.root!r}.")
    context.check_metrics(snapshot, args.metrics)
    gauges = {name: Gauge(snapshot, name, selection) for name in args.metrics}
    base_gauges = {name: Gauge(comparison.base, name, selection) for name in args.metrics} if comparison else {}

    rows: list[HierarchyRow] = []
    parent = tree.parent(root)
    queue = deque([(root, tree.id(parent) if parent else None, 0, args.depth)])
    while queue and len(rows) < _MOST_ROWS:
        node, parent_id, depth, levels_left = queue.popleft()
        children = tree.children(node) if node.table != FILE or args.include_symbols else []
        if node.table == DIRECTORY:
            children = [child for child in children if selection.keeps(snapshot, child)]
        readings = {name: gauge.read(node) for name, gauge in gauges.items()}
        row = HierarchyRow(
            **detailed_fields(tree, node, subject.ref(node)),
            parent_id=parent_id,
            depth=depth,
            child_count=tree.top_symbol_count(node.row) if node.table == FILE else len(children),
            values={name: reading.value for name, reading in readings.items()},
            missing=unless_empty({name: reading.missing for name, reading in readings.items() if reading.missing}),
        )
        if comparison:
            before = comparison.before(node)
            if before and before != REPO and not selection.keeps(comparison.base, before):
                before = None
            row.in_baseline = before is not None
            row.deltas = {name: difference(row.values[name], then.value(before)) for name, then in base_gauges.items()}
        rows.append(row)
        if levels_left and (node.table == DIRECTORY or args.include_symbols):
            is_passed = args.depth == _DEEPEST and len(children) == 1 and children[0].table == DIRECTORY
            queue += [(child, row.id, depth + 1, levels_left - (not is_passed)) for child in children]
    return Hierarchy(**subject.header(), truncated=bool(queue), nodes=rows)
