"""Solves a snapshot's calls, and lays them out as the core's sections."""

import gc
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from exporter.binding.binder import BoundFile
from exporter.calls.naming import Naming, Target
from exporter.calls.placing import OUTSIDE, Placer
from exporter.calls.program import Module, Program
from exporter.calls.solving import solve
from exporter.languages.facts import CodeFacts
from exporter.linking.links import Links
from query_core.dataset.calls import STATES, VIAS, Calls, Uses

_Row = tuple[str, int, int, tuple[Target, ...]]
"""A callee's name, state, via and targets."""


class CallGraph:
    def __init__(self) -> None:
        self.calls = Calls(*([] for _ in Calls.__struct_fields__))
        self.uses = Uses([], [], [], [])
        self.counts: dict[str, int] = dict.fromkeys(STATES, 0)
        """The call sites by state."""
        self.bounded_files = 0
        """Those with a site that was left undetermined at a bound."""

    def add_calls(self, callees: Collection[_Row], sites: Sequence[tuple[int, int, Any]]) -> None:
        """The next file's. A site is a line, a caller and a place among the callees."""
        calls, counts = self.calls, Counter(callee for _, _, callee in sites)
        calls.site_counts.append(len(sites))
        calls.site_lines += [line for line, _, _ in sites]
        calls.site_callers += [caller for _, caller, _ in sites]
        calls.site_callees += [callee for _, _, callee in sites]
        calls.callee_counts.append(len(callees))
        for place, (name, state, via, targets) in enumerate(callees):
            self.counts[STATES[state]] += counts[place]
            calls.callee_names.append(name)
            calls.callee_states.append(state)
            calls.callee_vias.append(via)
            calls.target_counts.append(len(targets))
            for file, symbol in targets:
                calls.target_files.append(file)
                calls.target_places.append(symbol)

    def add_uses(self, rows: Iterable[tuple[int, int, int]]) -> None:
        """The next file's, each a user and a target."""
        used, uses = sorted(rows), self.uses
        uses.counts.append(len(used))
        uses.users += [user for user, _, _ in used]
        uses.target_files += [file for _, file, _ in used]
        uses.target_places += [place for _, _, place in used]


def place_calls(paths: Sequence[str], facts: Mapping[str, CodeFacts], links: Links) -> CallGraph:
    """`paths` are all the snapshot's files, in the order that numbers them."""
    graph, numbers = CallGraph(), {path: number for number, path in enumerate(paths)}
    with _collector_paused():
        program = Program(facts, numbers, links.resolvers)
        solver = solve(program)
        naming = Naming(solver)
        placer = Placer(solver, naming)
        for path in paths:
            if path in program.modules:
                also_named = _add_calls(graph, program.modules[path], placer, naming)
                _add_uses(graph, program.modules[path], naming, also_named)
            else:
                _add_bound(graph, links.bound.get(path) or BoundFile([]), numbers)
        solver.tasks.clear()  # They refer back to the solver, and would keep it until the next collection.
    return graph


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The solver makes many small objects and frees few, so each collection would walk all the facts for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _add_calls(graph: CallGraph, module: Module, placer: Placer, naming: Naming) -> dict[int, list[Target]]:
    """Returns what each callee names besides its targets, such as the class whose constructor it runs."""
    flow = module.flow
    rows: dict[_Row, int] = {}
    places: list[int | None] = []
    also_named = {}
    bounded = flow.too_deep
    for callee in flow.callees:
        node = module.base + callee.expression
        state, targets, at_bound = placer.verdict(node)
        if callee.implicit and not targets:
            places.append(None)
            continue
        bounded |= at_bound
        if state != OUTSIDE and not at_bound:
            named = naming.named(node)
            if named != targets and (others := [each for each in named if each not in targets]):
                also_named[len(places)] = others
        places.append(rows.setdefault((callee.name, state, placer.via(node) if targets else 0, targets), len(rows)))
    graph.bounded_files += bounded

    sites = zip(flow.site_lines, flow.site_callers, map(places.__getitem__, flow.site_callees), strict=True)
    graph.add_calls(rows, [site for site in sites if site[2] is not None])
    return also_named


def _add_bound(graph: CallGraph, file: BoundFile, numbers: Mapping[str, int]) -> None:
    places = {callee: place for place, callee in enumerate(dict.fromkeys(callee for *_, callee in file.sites))}
    rows = [
        (name, STATES.index(state), VIAS.index(via) if targets else 0, tuple((numbers[p], at) for p, at in targets))
        for name, state, via, targets in places
    ]
    graph.add_calls(rows, [(line, caller, places[callee]) for line, caller, callee in file.sites])
    graph.add_uses({(user, numbers[path], place) for user, (path, place) in file.uses})
    graph.bounded_files += file.bounded


def _add_uses(graph: CallGraph, module: Module, naming: Naming, also_named: dict[int, list[Target]]) -> None:
    flow = module.flow
    sites = set(zip(flow.site_callers, flow.site_callees, strict=True))
    rows = {(user, *target) for user, callee in sites if callee in also_named for target in also_named[callee]}
    for expression, users in flow.uses.items():
        for file, place in naming.named(module.base + expression):
            for user in users:
                rows.add((user, file, place))
    graph.add_uses(row for row in rows if row[1] != module.number or row[2] != row[0] - 1)
