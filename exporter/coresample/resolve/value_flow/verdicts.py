"""Turns a callee's values into its state and targets, and says how they were found."""

from typing import NamedTuple

from coresample.extract.languages.facts import flow as op
from coresample.resolve.call_graph import IN_TREE, OUTSIDE, UNDETERMINED, UNRESOLVED, Target
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.fixpoint import MAX_VALUES
from coresample.resolve.value_flow.named_symbols import NamedSymbols
from coresample.resolve.value_flow.solver import Solver
from coresample.resolve.value_flow.values import KIND, SHIFT, Values
from query_core.dataset.calls import VIAS

_SCOPE, _IMPORT, _RECEIVER, _FLOW = map(VIAS.index, ("scope", "import", "receiver", "flow"))

_EXTERNAL = frozenset({values.EXTERNAL, values.EXTERNAL_MEMBER})
_CALLABLE = (*values.FUNCTIONS, values.CLASS)
_IMPORTING = (op.IMPORT, op.UNBOUND, op.FREE)
_DIRECT_VIAS = {
    **dict.fromkeys((op.FUNCTION, op.CLASS, op.DECORATED), _SCOPE),
    **dict.fromkeys(_IMPORTING, _IMPORT),
    op.SELF: _RECEIVER,
}


class Verdict(NamedTuple):
    state: int
    targets: tuple[Target, ...] = ()
    hit_limit: bool = False


class Verdicts:
    def __init__(self, solver: Solver, symbols: NamedSymbols) -> None:
        self._solver = solver
        self._symbols = symbols
        self._memo: dict[Values | None, Verdict] = {}

    def verdict(self, callee: int) -> Verdict:
        found = self._solver.node_values[callee]
        verdict = self._memo.get(found)
        if verdict is None:
            verdict = self._memo[found] = self._decide(found or values.NONE)
        return verdict

    def via(self, callee: int) -> int:
        solver = self._solver
        expressions = solver.program.expressions
        operation, first, name = expressions[callee]
        if operation != op.ATTRIBUTE:
            return _DIRECT_VIAS.get(operation, _FLOW)
        receiver = solver.program.module_of[callee].base + first
        receiver_operation = expressions[receiver][0]
        if receiver_operation not in _DIRECT_VIAS and receiver_operation not in (op.ATTRIBUTE, op.SUPER):
            return _FLOW
        owners = solver.node_values[receiver] or values.NONE
        kinds = {owner & KIND for owner in owners}
        if kinds == {values.MODULE}:
            return _IMPORT
        is_direct = receiver_operation in (op.SELF, op.SUPER) or kinds == {values.CLASS}
        is_member = is_direct and any(owner & KIND and solver.declarations(owner, name) for owner in owners)
        return _RECEIVER if is_member else _FLOW

    def _decide(self, found: Values) -> Verdict:
        run = self._solver.settled_functions_run_by(found)
        targets = {self._symbols.target(value >> SHIFT) for value in run if value & KIND in _CALLABLE}
        in_tree = tuple(sorted(filter(None, targets)))
        if values.TOO_MANY in run or len(in_tree) > MAX_VALUES:
            return Verdict(UNDETERMINED, hit_limit=True)
        if in_tree:
            return Verdict(IN_TREE, in_tree)
        if run and run <= _EXTERNAL:
            return Verdict(OUTSIDE)
        return Verdict(UNRESOLVED if run - _EXTERNAL == values.ONLY_MISSING else UNDETERMINED)
