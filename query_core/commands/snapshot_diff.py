from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.nodes import Comparison
from query_core.compatibility.presenting import present_api_changes
from query_core.compatibility.results import ApiChanges
from query_core.contract.arguments import Ref
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import Finding
from query_core.dataset.imported import ImportedFindings
from query_core.difference import results
from query_core.difference.combined import Difference, difference_from
from query_core.difference.edges import ChangedLink, LinkChanges
from query_core.difference.nodes import Match, NodeChanges
from query_core.difference.revalidation import callers_to_check, present_revalidation
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.presentation.details import NodeInFull, in_full
from query_core.reach.endpoints import tests_among
from query_core.reach.rows import WalkRows
from query_core.support.rounding import difference


class DiffArguments(BoundedArguments, kw_only=True):
    baseline: Annotated[Ref, Meta(description="The snapshot to compare with.")]
    depth: Depth = 2


class Diff(Bounded, kw_only=True):
    baseline_snapshot_id: int
    comparable: bool
    """False if the two index versions differ. Nothing is then compared, and the fields below are null."""
    files: results.NodeDiff | None
    entities: results.NodeDiff | None
    api: ApiChanges | None
    """What changed for the callers of public declarations. Also null if a snapshot does not record those."""
    imports: results.LinkDiff | None
    calls: results.LinkDiff | None
    references: results.LinkDiff | None
    dependencies: results.DependencyDiff | None
    metrics: list[results.MetricDelta] | None
    incompleteness: list[results.NewGap] | None
    revalidate: results.Revalidation | None
    unexplained: list[str] | None
    """The families that differ although no row shows a difference. Any entry here is a bug in coresample."""
    imported: list[Finding] | UnsetType = UNSET
    """The tool findings that are new or resolved. Present only if the snapshot has a tool report."""


@command("snapshot.diff", "What a change touched: declarations, imports and calls; and the callers to check again.")
def snapshot_diff(context: Context, args: DiffArguments) -> Diff:
    subject = context.compared(args.snapshot, args.baseline)
    comparison, bounds = subject.comparison, Bounds(args)
    result = Diff(
        snapshot_id=subject.head.record.id,
        baseline_snapshot_id=subject.baseline_id or 0,
        comparable=comparison is not None,
        cuts=[],
        files=None,
        entities=None,
        api=present_api_changes(comparison, bounds, "api") if comparison else None,
        imports=None,
        calls=None,
        references=None,
        dependencies=None,
        metrics=None,
        incompleteness=None,
        revalidate=None,
        unexplained=None,
    )
    if comparison:
        _Presenter(comparison, bounds).fill(result, args.depth)
    return bounds.fitted(result)


class _Presenter:
    def __init__(self, comparison: Comparison, bounds: Bounds) -> None:
        self._comparison, self._head, self._base, self._bounds = comparison, comparison.head, comparison.base, bounds

    def fill(self, result: Diff, depth: int) -> None:
        diff, ref = difference_from(self._comparison), self._head.tree.ref
        result.files, result.entities = self._nodes("files", diff.files), self._nodes("entities", diff.symbols)
        for family, changes in diff.links.items():
            setattr(result, family, self._links(family, changes))
        result.dependencies = results.DependencyDiff(
            added=self._rows("dependencies.added", self._head, diff.externals.added),
            removed=self._rows("dependencies.removed", self._base, diff.externals.removed),
        )
        result.metrics = self._bounds.rows(
            "metrics",
            [*diff.symbols.metrics, *diff.files.metrics],
            lambda row: results.MetricDelta(
                node=ref(row.node),
                metric=row.metric,
                before=row.before,
                after=row.after,
                delta=difference(row.after, row.before),
            ),
        )
        result.incompleteness = self._bounds.rows(
            "incompleteness",
            diff.gaps,
            lambda gap: results.NewGap(
                code=gap.code, node=ref(gap.node) if gap.node else None, line=gap.line, message=gap.message
            ),
        )
        result.revalidate, result.unexplained = self._revalidation(diff, depth), list(diff.unexplained)
        if ImportedFindings in self._head.sections:
            moved = [
                one for one in self._comparison.findings if one.tool_finding and one.status not in ("carryover", None)
            ]
            moved.sort(key=lambda one: one.status == "resolved")
            result.imported = self._bounds.rows("imported", moved, FindingRecord.present)

    def _revalidation(self, diff: Difference, depth: int) -> results.Revalidation:
        walk = callers_to_check(self._comparison, diff.symbols, diff.links["calls"], depth)
        return present_revalidation(
            WalkRows(walk, self._bounds), self._comparison, "revalidate", walk.reached, tests_among(walk)
        )

    def _rows(self, field: str, snapshot: Snapshot, nodes: list[Node]) -> list[results.NodeRow]:
        return self._bounds.rows(field, nodes, lambda node: results.NodeRow(node=_described(snapshot, node)))

    def _nodes(self, family: str, changes: NodeChanges) -> results.NodeDiff:
        def changed(match: Match) -> results.ChangedNode:
            row = results.ChangedNode(
                node=_described(self._head, match.node), fields=match.fields, docs_only=match.docs_only
            )
            if "signature" in match.fields:
                row.signature_before = _described(self._base, match.before).signature
            return row

        def renamed(match: Match) -> results.RenamedNode:
            source = self._base.tree.ref(match.before)
            return results.RenamedNode(node=_described(self._head, match.node), source=source, fields=match.fields)

        return results.NodeDiff(
            added=self._rows(f"{family}.added", self._head, changes.added),
            removed=self._rows(f"{family}.removed", self._base, changes.removed),
            changed=self._bounds.rows(f"{family}.changed", changes.changed, changed),
            renamed=self._bounds.rows(f"{family}.renamed", changes.renamed, renamed),
        )

    def _links(self, family: str, changes: LinkChanges) -> results.LinkDiff:
        def rows(side: str, snapshot: Snapshot, links: list[ChangedLink]) -> list[results.LinkRow]:
            def row(link: ChangedLink) -> results.LinkRow:
                source, target = snapshot.tree.ref(link.source), snapshot.tree.ref(link.target)
                return results.LinkRow(node=source, to=target, kind=link.kind, line=link.line)

            return self._bounds.rows(f"{family}.{side}", links, row)

        return results.LinkDiff(
            added=rows("added", self._head, changes.added), removed=rows("removed", self._base, changes.removed)
        )


def _described(snapshot: Snapshot, node: Node) -> NodeInFull:
    full = in_full(snapshot, node, snapshot.tree.ref(node))
    full.purpose = UNSET
    return full
