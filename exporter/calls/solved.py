"""Solves a snapshot's flow facts, and reads each file's calls and uses off the solution."""

from collections.abc import Mapping, Sequence
from itertools import compress

from exporter.calls.graph import FileCalls, Row
from exporter.calls.naming import Naming, Target
from exporter.calls.placing import OUTSIDE, Placer
from exporter.calls.program import Module, Program
from exporter.calls.solving import solve
from exporter.languages.facts import CodeFacts
from exporter.languages.resolution import Resolver

_NO_SITE = -1


def solve_calls(
    paths: Sequence[str], facts: Mapping[str, CodeFacts], resolvers: Mapping[str, Resolver], *, consume: bool = False
) -> dict[str, FileCalls]:
    """`paths` are all the snapshot's files, in the order that numbers them.

    `consume` empties each file's sites once they are placed, so that the results take their room in memory.
    """
    program = Program(facts, {path: number for number, path in enumerate(paths)}, resolvers)
    solver = solve(program)
    naming = Naming(solver)
    placer = Placer(solver, naming)
    solved = {}
    for module in filter(None, map(program.modules.get, paths)):
        solved[module.path] = _file_calls(module, placer, naming)
        if consume:
            flow = module.flow
            flow.callees, flow.uses, flow.site_lines, flow.site_callers, flow.site_callees = [], {}, [], [], []
    return solved


def _file_calls(module: Module, placer: Placer, naming: Naming) -> FileCalls:
    flow = module.flow
    rows: dict[Row, int] = {}
    places: list[int] = []
    also_named = {}
    bounded = flow.too_deep
    for callee in flow.callees:
        node = module.base + callee.expression
        state, targets, at_bound = placer.verdict(node)
        if callee.implicit and not targets:
            places.append(_NO_SITE)
            continue
        bounded |= at_bound
        if state != OUTSIDE and not at_bound:
            named = naming.named(node)
            if named != targets and (others := [each for each in named if each not in targets]):
                also_named[len(places)] = others
        places.append(rows.setdefault((callee.name, state, placer.via(node) if targets else 0, targets), len(rows)))

    site_places = list(map(places.__getitem__, flow.site_callees))
    kept = list(map(_NO_SITE.__ne__, site_places))
    sites = [list(compress(column, kept)) for column in (flow.site_lines, flow.site_callers, site_places)]
    return FileCalls.of(rows, sites, _uses(module, naming, also_named), bounded=bounded)


def _uses(module: Module, naming: Naming, also_named: dict[int, list[Target]]) -> list[tuple[int, int, int]]:
    """`also_named` has what each callee names besides its targets, such as the class whose constructor it runs."""
    flow = module.flow
    sites = {site for site in zip(flow.site_callers, flow.site_callees, strict=True) if site[1] in also_named}
    rows = {(user, file, place) for user, callee in sites for file, place in also_named[callee]}
    for expression, users in flow.uses.items():
        for file, place in naming.named(module.base + expression):
            for user in users:
                rows.add((user, file, place))
    return [row for row in rows if row[1] != module.number or row[2] != row[0] - 1]
