"""Drives the solver: builds the class hierarchy, and then connects calls until none passes anything new."""

from collections import defaultdict
from functools import partial

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import Callee
from coresample.resolve.value_flow.fixtures import Fixtures
from coresample.resolve.value_flow.hierarchy import Hierarchy
from coresample.resolve.value_flow.program import Program
from coresample.resolve.value_flow.solver import Solver
from coresample.resolve.value_flow.values import FUNCTIONS, KIND, NONE, ONLY_UNKNOWN, Values

# These callees do not depend on any argument. Connecting them first avoids computing the others twice.
_DIRECT = frozenset({op.FUNCTION, op.CLASS, op.IMPORT, op.UNBOUND, op.FREE})


def solve(program: Program) -> tuple[Solver, Fixtures]:
    solver = Solver(program, _hierarchy(program))
    fixtures = Fixtures(solver)
    fixtures.connect()
    callees: dict[int, list[Callee]] = defaultdict(list)
    for module in program.modules.values():
        for callee in module.flow.callees:
            callees[module.base + callee.expression].append(callee)
    calls = _Calls(solver, callees)
    calls.connect([node for node in callees if program.expressions[node][0] in _DIRECT])
    for module in program.modules.values():
        for store in module.flow.item_stores:
            solver.get(solver.task(partial(solver.store_item, *(module.base + each for each in store))))
    calls.connect([node for node in callees if program.expressions[node][0] not in _DIRECT])
    for module in program.modules.values():
        for expression in module.flow.uses:
            operation, owner, name = program.expressions[module.base + expression]
            if operation == op.ATTRIBUTE and name in program.member_names:
                solver.get(module.base + owner)
        for owner, _, _ in module.flow.computed_names:
            # In JavaScript most of these only index an array, so their owners are not worth solving.
            if not module.conventions.has_prototypes or module.flow.expressions[owner][0] in _DIRECT:
                solver.get(module.base + owner)
    calls.connect([])
    solver.widen_keys()
    calls.connect([])
    return solver, fixtures


class _Calls:
    def __init__(self, solver: Solver, callees: dict[int, list[Callee]]) -> None:
        self._solver = solver
        self._callees = callees
        self._receiving: dict[Values, list[int]] = {}

    def connect(self, nodes: list[int]) -> None:
        """Pass the arguments of these callees to their functions, and repeat for every callee whose values grow."""
        solver = self._solver
        while True:
            for node in nodes:
                found, base = solver.get(node), solver.program.module_of[node].base
                for callee in self._callees[node]:
                    for function in self._functions(found) if callee.arguments else ():
                        solver.pass_arguments(function, base, callee)
            solver.settle()
            nodes = sorted(solver.grown & self._callees.keys())
            solver.grown.clear()
            if not nodes:
                return

    def _functions(self, found: Values) -> list[int]:
        functions = self._receiving.get(found)
        if functions is None:
            run = NONE.union(*map(self._solver.functions_run_by, found))
            functions = self._receiving[found] = [each for each in run if each & KIND in FUNCTIONS]
        return functions


def _hierarchy(program: Program) -> Hierarchy:
    """Build the class hierarchy. Base classes are computed first, without inheritance or arguments."""
    solver = Solver(program, Hierarchy(program.classes, {}, {}))

    def found(node: int, expressions: list[int]) -> list[int]:
        nodes = [program.module_of[node].base + each for each in expressions]
        for each in nodes:
            solver.get(each)
        solver.settle()
        return [value for each in nodes for value in sorted(solver.node_values[each] or ONLY_UNKNOWN)]

    bases = {node: found(node, declared.bases) for node, declared in program.classes.items()}
    interfaces = {node: found(node, declared.interfaces) for node, declared in program.classes.items()}
    solver.tasks.clear()  # They refer to the solver, whose memory would otherwise wait for the garbage collector.
    return Hierarchy(program.classes, bases, interfaces)
