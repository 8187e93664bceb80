"""Finds the layers that a project's imports already keep.

Only sibling folders are compared, and only if they hold much of the code together. A folder lies one layer above the
highest one that it imports, and folders that import each other share a layer. A folder that few imports tie to its
siblings is left out, as its place would be an accident.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import zip_longest
from posixpath import dirname

from coresample.extract.languages.resolution import folders_above
from coresample.surfaces.init.proposal import LayersProposal
from query_core.graph.components import components
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import LayeredDeps
from query_core.support.formatting import counted
from query_core.support.roles import NON_PRODUCTION_ROLES, Role

_EXCLUDED_ROLES: list[Role] = [*NON_PRODUCTION_ROLES, "story"]
_LEAST_SHARE = 0.2
_LEAST_TIE = 2
"""Two folders are tied if this many files of one import the other."""
_LEAST_IMPORTERS = 5
"""A rule that rests on fewer importing files is a guess."""
_MOST_FOLDERS = 16
_MOST_RULES = 4

_Links = dict[tuple[str, str], set[str]]
"""For a folder and a sibling, the files of the first that import the second."""


def find_layers(snapshot: Snapshot, code: Collection[int]) -> list[LayersProposal]:
    """`code` has the rows of the project's own production code."""
    ids = snapshot.tree.files.ids
    sizes = Counter(folder for file in code for folder in folders_above(ids[file]))
    strict, at_run_time = (_links(snapshot, sizes, exempt_types=exempt) for exempt in (False, True))
    found = []
    for parent in sorted(strict, key=lambda folder: (-sizes[folder], folder)):
        options = [
            *_proposal(parent, strict[parent], exempt_types=False),
            *_proposal(parent, at_run_time[parent], exempt_types=True),
        ]
        large = [each for each in options if sum(map(sizes.__getitem__, each.rule.tiers())) >= _LEAST_SHARE * len(code)]
        found += sorted(large, key=lambda each: (each.is_guess, -len(each.rule.layers)))[:1]
    return found[:_MOST_RULES]


def _links(snapshot: Snapshot, folders: Collection[str], *, exempt_types: bool) -> dict[str, _Links]:
    """Group the imports that the rule would judge by the folder in which their two paths part."""
    tree = snapshot.tree
    found: dict[str, _Links] = defaultdict(lambda: defaultdict(set))
    for edge in snapshot.edges.file_imports:
        ends = edge.source, edge.target
        is_exempt = edge.for_tests or (exempt_types and edge.type_only)
        if is_exempt or any(tree.has_role(end, _EXCLUDED_ROLES) for end in ends):
            continue
        source, target = (sorted(folders_above(tree.id(end)), key=len) for end in ends)
        pair = next((pair for pair in zip_longest(source, target) if pair[0] != pair[1]), None)
        if pair and all(folder in folders for folder in pair):
            found[dirname(pair[0])][pair].add(tree.id(edge.source))
    return found


def _proposal(parent: str, links: _Links, *, exempt_types: bool) -> Iterator[LayersProposal]:
    folders = sorted({folder for pair, files in links.items() if len(files) >= _LEAST_TIE for folder in pair})
    links = {pair: files for pair, files in links.items() if pair[0] in folders and pair[1] in folders}
    levels, largest_cycle = _levels(folders, links)
    layers = [[each for each in folders if levels[each] == level] for level in sorted(set(levels.values()))]
    downwards = {pair: files for pair, files in links.items() if levels[pair[0]] > levels[pair[1]]}
    importers = set().union(*downwards.values())
    least = _LEAST_TIE if len(folders) > 2 else _LEAST_IMPORTERS
    # Where most folders import each other, the few that do not are no design.
    if len(importers) < least or 2 * largest_cycle > len(folders):
        return
    rule = LayeredDeps(
        id=f"layers-{parent}" if parent else "layers",
        layers=layers,
        exclude_roles=_EXCLUDED_ROLES,
        exempt_type_only=exempt_types,
    )
    is_guess = len(importers) < _LEAST_IMPORTERS or largest_cycle > 1 or len(folders) > _MOST_FOLDERS
    yield LayersProposal(rule, [_evidence(layer, downwards) for layer in layers], is_guess)


def _levels(folders: list[str], links: _Links) -> tuple[dict[str, int], int]:
    """Return each folder's layer, and the size of the largest group of folders that import each other."""
    numbers = {folder: number for number, folder in enumerate(folders)}
    graph: dict[int, list[int]] = {number: [] for number in numbers.values()}
    for source, target in links:
        graph[numbers[source]].append(numbers[target])
    levels: dict[int, int] = {}
    groups = components(graph)
    for group in groups:
        below = [levels[target] for member in group for target in graph[member] if target in levels]
        levels |= dict.fromkeys(group, max(below, default=-1) + 1)
    return {folder: levels[number] for folder, number in numbers.items()}, max(map(len, groups), default=0)


def _evidence(layer: list[str], downwards: _Links) -> str:
    users, using = (set().union(*(files for pair, files in downwards.items() if pair[end] in layer)) for end in (1, 0))
    sentences = [f"Imported by {counted(len(users), 'file')} of higher layers."] if users else []
    return " ".join(sentences or [f"Lower layers are imported by {counted(len(using), 'file')} here."])
