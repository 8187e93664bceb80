from collections import Counter
from typing import Annotated

from msgspec import Meta, field

from query_core.contract.arguments import Deferred
from query_core.contract.results import NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.import_rules import broken_rules
from query_core.graph.layers import Link, assign_layers
from query_core.metrics.dependencies import dependencies, has_production_code, is_dev_import
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.model.edges import Edge
from query_core.model.tree import Tree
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
    """The part's layer, from 0 at the bottom. Every link that is not `upward` or `mutual` leads to a lower level."""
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
    mutual: bool
    """Whether the link closes a cycle that is no fault: it has only Rust's `mod`, or uses within one folder that need
    no import, as in a Go package.
    """
    implied: bool
    """Whether a longer chain of downward links joins the same two parts."""
    dev: bool
    """Whether the importing part has no production code, as a folder of tests or examples."""
    violations: int
    """The number of imports that break a rule."""


class DevLink(Result, kw_only=True):
    source: str = field(name="from")
    to: str
    imports: int
    violations: int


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
    dev_links: list[DevLink]
    """The imports made by the tests, examples, benchmarks and scripts inside parts that have production code too. They
    count towards nothing else. Those of inline tests are deferred.
    """


@command("architecture.get", "A folder's parts in layers, with the imports between them. Upward imports are marked.")
def architecture_get(context: Context, args: ArchitectureArguments) -> Architecture:
    snapshot = context.snapshot(args.snapshot)
    tree, parts = snapshot.tree, parts_of(snapshot, args)
    nodes = sorted(parts.files, key=tree.id)
    owners = {file: index for index, node in enumerate(nodes) for file in parts.files[node]}
    imports = dependencies(snapshot, args.selection, args.include_type_only, args.include_deferred)

    def between(pair: Link) -> Link:
        return owners.get(pair[0], _OUTSIDE), owners.get(pair[1], _OUTSIDE)

    roles = [{tree.files.roles[file] for file in parts.files[node]} for node in nodes]
    products = {index for index, own in enumerate(roles) if has_production_code(own)} | {_OUTSIDE}
    dev = {pair for pair, edge in imports.items() if between(pair)[0] in products and is_dev_import(snapshot, edge)}
    # A script uses the product from outside, wherever it is kept, as a Rake task in `lib/` does.
    beside_scripts = {index for index, own in enumerate(roles) if has_production_code(own - {"script"})}
    dev |= {pair for pair in imports if tree.files.roles[pair[0]] == "script" and between(pair)[0] in beside_scripts}
    normal, broken = imports.keys() - dev, broken_rules(snapshot).keys()
    weights, dev_weights = Counter(map(between, normal)), Counter(map(between, dev))
    violations, dev_violations = Counter(map(between, broken & normal)), Counter(map(between, broken & dev))
    outgoing, incoming, ties = Counter[int](), Counter[int](), Counter[int]()
    for (source, target), weight in weights.items():
        if source != target:
            outgoing[source] += weight
            incoming[target] += weight
            ties.update({} if _OUTSIDE in (source, target) else {source: weight, target: weight})
    ranked = sorted(range(len(nodes)), key=lambda index: -ties[index])
    opened = [index for index in ranked if args.expand and tree.id(nodes[index]).startswith(args.expand[-1])]
    shown = set(list(dict.fromkeys(opened[: args.limit // 2] + ranked))[: args.limit])

    def heaviest_first(counts: Counter[Link]) -> list[Link]:
        drawn = (link for link in counts if link[0] != link[1] and shown.issuperset(link))
        return sorted(drawn, key=lambda link: (-counts[link], link))

    links = {link: weights[link] for link in heaviest_first(weights)}
    directed = {between(pair) for pair in normal if not _is_within_a_unit(tree, imports[pair])}
    layers = assign_layers(sorted(shown), links, links.keys() - directed)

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
                mutual=link in layers.mutual,
                implied=link in layers.implied,
                dev=link[0] not in products,
                violations=violations[link],
            )
            for link in links
        ],
        dev_links=[
            DevLink(
                source=tree.id(nodes[link[0]]),
                to=tree.id(nodes[link[1]]),
                imports=dev_weights[link],
                violations=dev_violations[link],
            )
            for link in heaviest_first(dev_weights)
        ],
    )


def _is_within_a_unit(tree: Tree, edge: Edge) -> bool:
    """Return whether an edge only joins files that are compiled as one. Only a `mod` is implied and has a specifier."""
    return edge.implied and (bool(edge.specifier) or tree.parent(edge.source) == tree.parent(edge.target))
