from collections import Counter
from typing import Annotated

from msgspec import Meta, field

from query_core.contract.arguments import Deferred
from query_core.contract.results import NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.import_rules import broken_rules
from query_core.graph.layers import Link, assign_layers
from query_core.metrics.dependencies import dependencies
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.support.rounding import share

_OUTSIDE = -1
_LIMIT = "Keeps the most connected parts. Up to half of them are reserved for the last folder of `expand`."


class ArchitectureArguments(PartsArguments, kw_only=True):
    include_type_only: bool = False
    include_deferred: Deferred = False
    limit: Annotated[int, Meta(ge=1, le=200, description=_LIMIT)] = 40


class Part(Result, kw_only=True):
    node: NodeRef
    files: int
    level: int
    """The part's layer, from 0 at the bottom. Every link that is not `upward` leads to a lower level."""
    internal: int
    outgoing: int
    """The part's imports of other files in the repository, whether or not they are below the root."""
    incoming: int
    cohesion: float | None
    """`internal` as a share of all the part's imports. Null for a single file, or for a part with no imports."""
    instability: float | None
    """`outgoing` as a share of the sum of `outgoing` and `incoming`."""


class PartLink(Result, kw_only=True):
    source: str = field(name="from")
    to: str
    imports: int
    """The number of pairs of an importing file and an imported file."""
    upward: bool
    """Whether the link closes a cycle between parts, and was chosen as the direction with fewer imports."""
    implied: bool
    """Whether a longer chain of downward links joins the same two parts."""
    violations: int
    """The number of imports that break a rule."""


class Architecture(Result, kw_only=True):
    snapshot_id: int
    root: NodeRef
    expanded: list[str]
    total: int
    """The number of parts before `limit` is applied."""
    parts: list[Part]
    """The parts, starting with the highest level."""
    links: list[PartLink]
    """The links, starting with the one that has the most imports."""


@command("architecture.get", "A folder's parts in layers, with the imports between them. Upward imports are marked.")
def architecture_get(context: Context, args: ArchitectureArguments) -> Architecture:
    snapshot = context.snapshot(args.snapshot)
    tree, parts = snapshot.tree, parts_of(snapshot, args)
    nodes = sorted(parts.files, key=tree.id)
    owners = {file: index for index, node in enumerate(nodes) for file in parts.files[node]}
    imports = dependencies(snapshot, args.selection, args.include_type_only, args.include_deferred)

    def between(pair: Link) -> Link:
        return owners.get(pair[0], _OUTSIDE), owners.get(pair[1], _OUTSIDE)

    weights = Counter(map(between, imports))
    violations = Counter(between(pair) for pair in broken_rules(snapshot) if pair in imports)
    outgoing, incoming, ties = Counter[int](), Counter[int](), Counter[int]()
    for (source, target), weight in weights.items():
        if source != target:
            outgoing[source] += weight
            incoming[target] += weight
            ties.update({} if _OUTSIDE in (source, target) else {source: weight, target: weight})
    ranked = sorted(range(len(nodes)), key=lambda index: -ties[index])
    opened = [index for index in ranked if args.expand and tree.id(nodes[index]).startswith(args.expand[-1])]
    shown = set(list(dict.fromkeys(opened[: args.limit // 2] + ranked))[: args.limit])
    links = {link: weight for link, weight in weights.items() if link[0] != link[1] and shown.issuperset(link)}
    layers = assign_layers(sorted(shown), links)

    def part(index: int) -> Part:
        files, internal, out = len(parts.files[nodes[index]]), weights[index, index], outgoing[index]
        return Part(
            node=tree.ref(nodes[index]),
            files=files,
            level=layers.levels[index],
            internal=internal,
            outgoing=out,
            incoming=incoming[index],
            cohesion=share(internal, internal + out) if files > 1 and internal + out else None,
            instability=share(out, out + incoming[index]) if out + incoming[index] else None,
        )

    return Architecture(
        snapshot_id=snapshot.record.id,
        root=tree.ref(parts.root),
        expanded=parts.expanded,
        total=len(nodes),
        parts=[part(index) for index in sorted(shown, key=lambda index: (-layers.levels[index], index))],
        links=[
            PartLink(
                source=tree.id(nodes[link[0]]),
                to=tree.id(nodes[link[1]]),
                imports=links[link],
                upward=link in layers.upward,
                implied=link in layers.implied,
                violations=violations[link],
            )
            for link in sorted(links, key=lambda link: (-links[link], link))
        ],
    )
