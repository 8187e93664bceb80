"""Runs the solver on a snapshot's flow facts, and builds each file's calls and uses from the solution."""

from collections.abc import Mapping, Sequence
from itertools import compress

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.resolution import Resolver
from coresample.resolve.call_graph import OUTSIDE, Callee, FileCalls, ResolvedCalls, Target
from coresample.resolve.value_flow.exposures import ExposureFinder
from coresample.resolve.value_flow.named_symbols import NamedSymbols
from coresample.resolve.value_flow.phases import solve
from coresample.resolve.value_flow.program import Module, Program
from coresample.resolve.value_flow.verdicts import Verdicts

_NO_SITE = -1


def solve_calls(
    paths: Sequence[str], facts: Mapping[str, CodeFacts], resolvers: Mapping[str, Resolver], *, consume: bool = False
) -> ResolvedCalls:
    """Resolve the calls of the files that have flow facts.

    `paths` lists all of the snapshot's files, in the order that numbers them. With `consume`, each file's sites are
    deleted from `facts` once they are resolved, to save memory.
    """
    program = Program(facts, {path: number for number, path in enumerate(paths)}, resolvers)
    solver, fixtures = solve(program)
    symbols = NamedSymbols(solver)
    verdicts = Verdicts(solver, symbols)
    exposures = ExposureFinder(solver, symbols, fixtures)
    solved = {}
    for module in filter(None, map(program.modules.get, paths)):
        solved[module.path] = _file_calls(module, verdicts, symbols)
        solved[module.path].openings = exposures.of(module)
        if consume:
            flow = module.flow
            flow.callees, flow.uses, flow.site_lines, flow.site_callers, flow.site_callees = [], {}, [], [], []
    return solved


def _file_calls(module: Module, verdicts: Verdicts, symbols: NamedSymbols) -> FileCalls:
    flow = module.flow
    rows: dict[Callee, int] = {}
    indexes: list[int] = []
    also_named = {}
    hit_limit = flow.too_deep
    for callee in flow.callees:
        node = module.base + callee.expression
        state, targets, at_limit = verdicts.verdict(node)
        if callee.implicit and not targets:
            indexes.append(_NO_SITE)
            continue
        hit_limit |= at_limit
        if state != OUTSIDE and not at_limit:
            named = symbols.named(node)
            if named != targets and (others := [each for each in named if each not in targets]):
                also_named[len(indexes)] = others
        row = Callee(callee.name, state, verdicts.via(node) if targets else 0, targets)
        indexes.append(rows.setdefault(row, len(rows)))

    site_indexes = list(map(indexes.__getitem__, flow.site_callees))
    kept = list(map(_NO_SITE.__ne__, site_indexes))
    sites = [list(compress(column, kept)) for column in (flow.site_lines, flow.site_callers, site_indexes)]
    return FileCalls.from_columns(rows, sites, _uses(module, symbols, also_named), hit_limit=hit_limit)


def _uses(module: Module, symbols: NamedSymbols, also_named: dict[int, list[Target]]) -> list[tuple[int, int, int]]:
    """Return the file's uses.

    `also_named` has what each callee names besides its targets, such as the class whose constructor it runs.
    """
    flow = module.flow
    sites = {site for site in zip(flow.site_callers, flow.site_callees, strict=True) if site[1] in also_named}
    rows = {(user, file, index) for user, callee in sites for file, index in also_named[callee]}
    for expression, users in flow.uses.items():
        for file, index in symbols.named(module.base + expression):
            for user in users:
                rows.add((user, file, index))
    return [row for row in rows if row[1] != module.number or row[2] != row[0] - 1]
