from collections import Counter
from math import fsum
from typing import Annotated, Literal

from msgspec import Meta, field

from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.dependencies import has_production_code, is_dev_import
from query_core.metrics.packages import detected_roots
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import LayeredDeps
from query_core.support.patterns import Prefixes
from query_core.support.roles import TEST_CODE
from query_core.support.rounding import rounded, share

Origin = Literal["args", "tiers", "detected", "none"]


class PackagesArguments(SnapshotArguments, kw_only=True):
    packages: Annotated[
        Annotated[list[Name], Meta(max_length=500)] | None,
        Meta(description="The packages' folders. By default they come from `layered-deps` rules, or are detected."),
    ] = None


class DeclaredLayer(Result, kw_only=True, tag_field="status", tag="declared"):
    tier: int
    """The number of the package's layer, from 0 at the bottom."""
    rule: str


class UndeclaredLayer(Result, kw_only=True, tag_field="status", tag="undeclared"):
    pass


class Package(Result, kw_only=True):
    id: str
    name: str
    file_count: int
    internal_edges: int
    outgoing_edges: int
    incoming_edges: int
    cohesion: float
    instability: float
    abstractness: float
    band: Literal["foundation", "middle", "top"]
    flags: list[str]
    layer: DeclaredLayer | UndeclaredLayer


class CrossEdge(Result, kw_only=True):
    source: str = field(name="from")
    to: str
    edges: int
    intensity: float
    flag: Literal["tight", "moderate", "none"]


class PackageStats(Result, kw_only=True):
    snapshot_id: int
    packages_from: Origin
    modularity: float
    total_edges: int
    unassigned_files: int
    packages: list[Package]
    cross_edges: list[CrossEdge]


@command("packages.stats", "How the packages depend on each other: cohesion, instability and import counts.")
def packages_stats(context: Context, args: PackagesArguments) -> PackageStats:
    snapshot = context.snapshot(args.snapshot)
    files = snapshot.tree.files
    layers: dict[str, DeclaredLayer] = {}
    for rule in snapshot.rules:
        for root, tier in rule.tiers().items() if isinstance(rule, LayeredDeps) else ():
            layers.setdefault(root, DeclaredLayer(tier=tier, rule=rule.id))
    origin, written = _roots(snapshot, args, list(layers))
    roles: dict[str, list[str]] = {root: [] for root in sorted({root.rstrip("/") or "." for root in written})}

    counted = [file for file, role in enumerate(files.roles) if role not in TEST_CODE]
    prefixes = Prefixes(roles)
    owners = {file: owner for file in counted if (owner := prefixes.longest(files.ids[file]))}
    for file, root in owners.items():
        roles[root].append(files.roles[file])
    products = {root for root, own in roles.items() if has_production_code(own)}
    edges = Counter(
        (source, target)
        for edge in snapshot.edges.file_imports
        if (source := owners.get(edge.source.row))
        and (target := owners.get(edge.target.row))
        and not (source in products and is_dev_import(snapshot, edge))
    )
    leaving, arriving = Counter[str](), Counter[str]()
    for (source, target), count in edges.items():
        if source != target:
            leaving[source] += count
            arriving[target] += count
    packages = [
        _package(root, own, edges[root, root], leaving[root], arriving[root], layers.get(root, UndeclaredLayer()))
        for root, own in roles.items()
    ]
    return PackageStats(
        snapshot_id=snapshot.record.id,
        packages_from=origin,
        modularity=_modularity(packages, edges.total()),
        total_edges=edges.total(),
        unassigned_files=len(counted) - len(owners),
        packages=packages,
        cross_edges=[
            _cross_edge(source, target, count, len(roles[source]))
            for (source, target), count in sorted(edges.items())
            if source != target
        ],
    )


def _roots(snapshot: Snapshot, args: PackagesArguments, tiers: list[str]) -> tuple[Origin, list[str]]:
    if args.packages is not None:
        return "args", args.packages
    if tiers:
        return "tiers", tiers
    detected = detected_roots(snapshot)
    return "detected" if detected else "none", detected


def _package(
    root: str, roles: list[str], internal: int, outgoing: int, incoming: int, layer: DeclaredLayer | UndeclaredLayer
) -> Package:
    instability = outgoing / (outgoing + incoming) if outgoing else 0
    return Package(
        id=root,
        name=root.rpartition("/")[2],
        file_count=len(roles),
        internal_edges=internal,
        outgoing_edges=outgoing,
        incoming_edges=incoming,
        cohesion=share(internal, internal + outgoing),
        instability=rounded(instability),
        abstractness=share(roles.count("types"), len(roles)),
        band="foundation" if instability <= 0.3 else "top" if instability >= 0.9 else "middle",
        flags=["weak-boundary"] if instability < 0.9 and internal < outgoing else [],
        layer=layer,
    )


def _cross_edge(source: str, target: str, count: int, files: int) -> CrossEdge:
    intensity = count / files
    return CrossEdge(
        source=source,
        to=target,
        edges=count,
        intensity=rounded(intensity),
        flag="tight" if intensity >= 0.6 else "moderate" if intensity >= 0.3 else "none",
    )


def _modularity(packages: list[Package], total: int) -> float:
    def part(package: Package) -> float:
        ends = 2 * package.internal_edges + package.outgoing_edges + package.incoming_edges
        return package.internal_edges / total - (ends / (2 * total)) ** 2

    return rounded(fsum(map(part, packages))) if total else 0
