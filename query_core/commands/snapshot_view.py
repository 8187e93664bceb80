from collections.abc import Callable, Iterable
from itertools import chain
from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import astuple

from query_core.contract.arguments import Scope
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import Finding, NodeRef, Result, Snapshot, Span
from query_core.dataset.calls import State, Via
from query_core.dataset.sections import Completeness
from query_core.errors import invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, findings
from query_core.model.calls import CallSite
from query_core.model.edges import Edge
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot as LoadedSnapshot
from query_core.presentation.completeness import bounded_completeness
from query_core.presentation.details import DetailedNode, detailed_fields
from query_core.reach.declarations import Declared, declared, stored_metrics
from query_core.support.ids import in_scope

Family = Literal["files", "entities", "imports", "calls", "metrics", "findings"]


class ViewArguments(BoundedArguments, kw_only=True):
    fields: Annotated[list[Family] | None, Meta(description="The families to include. By default, all.")] = None
    scope: Annotated[Scope, Meta(description="A folder or a file.")] = ""


class ViewedFile(DetailedNode, kw_only=True):
    content_hash: str


class ViewedImport(Result, kw_only=True):
    source: str = field(name="from")
    to: str
    kind: str
    specifier: str | None
    lines: list[Span]
    type_only: bool
    deferred: bool
    implied: bool
    """Whether the dependency needs no import statement, as within a Go package. `lines` then holds the first use."""


class ViewedCall(Result, kw_only=True):
    source: str = field(name="from")
    line: int
    name: str
    state: State
    via: Via | None
    to: list[str]
    """The declarations that the call may reach. Empty unless its state is `in_tree`."""


class ViewedMetrics(Result, kw_only=True):
    node: NodeRef
    values: dict[str, float]


class View(Bounded, kw_only=True):
    snapshot: Snapshot
    files: list[ViewedFile] | UnsetType = UNSET
    entities: list[Declared] | UnsetType = UNSET
    imports: list[ViewedImport] | UnsetType = UNSET
    calls: list[ViewedCall] | UnsetType = UNSET
    metrics: list[ViewedMetrics] | UnsetType = UNSET
    findings: list[Finding] | UnsetType = UNSET
    omitted: list[Family]
    completeness: Completeness


@command("snapshot.view", "A snapshot's raw facts, by family: files, entities, imports, calls, metrics and findings.")
def snapshot_view(context: Context, args: ViewArguments) -> View:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    scope = snapshot.tree.require(args.scope)
    if scope.table == SYMBOL:
        raise invalid_arguments("scope: give a folder or a file; `entity.get` shows a symbol")
    result = View(
        snapshot_id=snapshot.record.id,
        snapshot=context.describe(snapshot.record),
        omitted=[family for family in get_args(Family) if args.fields is not None and family not in args.fields],
        completeness=bounded_completeness(snapshot, bounds),
        cuts=[],
    )
    for family in get_args(Family):
        if family not in result.omitted:
            rows, total = _FAMILIES[family](snapshot, scope)
            setattr(result, family, bounds.first(family, rows, total))
    return bounds.fitted(result)


Listed = tuple[Iterable[Any], int]
"""A lazy sequence of rows, and its length."""


def _files(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    def row(file: int) -> ViewedFile:
        fields = detailed_fields(snapshot.tree, Node(FILE, file), snapshot.tree.file_ref(file))
        return ViewedFile(**fields, content_hash=snapshot.content_hash(file).hex())

    files = snapshot.tree.file_range(scope)
    return map(row, files), len(files)


def _entities(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    symbols = snapshot.tree.symbol_range(scope)
    return (declared(snapshot, Node(SYMBOL, row)) for row in symbols), len(symbols)


def _imports(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    def row(edge: Edge) -> ViewedImport:
        return ViewedImport(
            source=snapshot.tree.id(edge.source),
            to=snapshot.tree.id(edge.target),
            kind=edge.kind,
            specifier=edge.specifier,
            lines=[site.span for site in edge.sites],
            type_only=edge.type_only,
            deferred=edge.deferred,
            implied=edge.implied,
        )

    files = snapshot.tree.file_range(scope)
    edges = snapshot.edges.imports[snapshot.edges.first_imports[files.start] : snapshot.edges.first_imports[files.stop]]
    return map(row, edges), len(edges)


def _calls(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    def row(site: CallSite) -> ViewedCall:
        name, state, via, targets = astuple(site.callee)
        source, to = snapshot.tree.id(site.caller), list(map(snapshot.tree.id, targets))
        return ViewedCall(source=source, line=site.line, name=name, state=state, via=via if targets else None, to=to)

    files = snapshot.tree.file_range(scope)
    total = sum(snapshot.calls.table.site_counts[files.start : files.stop])
    return map(row, chain.from_iterable(map(snapshot.calls.in_file, files))), total


def _metrics(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    tree = snapshot.tree
    files, symbols = tree.file_range(scope), tree.symbol_range(scope)
    nodes = chain((Node(FILE, row) for row in files), (Node(SYMBOL, row) for row in symbols))
    rows = (ViewedMetrics(node=tree.ref(node), values=stored_metrics(snapshot, node)) for node in nodes)
    return rows, len(files) + len(symbols)


def _findings(snapshot: LoadedSnapshot, scope: Node) -> Listed:
    scope_id = snapshot.tree.id(scope)
    inside = [found for found in findings(snapshot) if in_scope(scope_id, found.node_id)]
    return map(FindingRecord.present, inside), len(inside)


_FAMILIES: dict[Family, Callable[[LoadedSnapshot, Node], Listed]] = {
    "files": _files,
    "entities": _entities,
    "imports": _imports,
    "calls": _calls,
    "metrics": _metrics,
    "findings": _findings,
}
