"""Finds the symbols that an expression names. Unlike its values, these do not pass through variables."""

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.resolve.call_graph import Target
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.program import Binding
from coresample.resolve.value_flow.solver import Solver
from coresample.resolve.value_flow.values import KIND, SHIFT

_MAX_MEMBERS = 48
_MAX_DEPTH = 100


class NamedSymbols:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._program = solver.program
        self._named: dict[int, tuple[Target, ...]] = {}

    def target(self, node: int) -> Target | None:
        """Return the symbol of a function or a class, if it has one."""
        program = self._program
        index = (program.classes.get(node) or program.function(node)).symbol_index
        return None if index == op.NO_SYMBOL else (program.module_of[node].number, index)

    def named(self, node: int, depth: int = 0) -> tuple[Target, ...]:
        found = self._named.get(node)
        if found is None:
            operation, _, second = self._program.expressions[node]
            found = ()
            if operation == op.DECLARED:
                found = ((self._program.module_of[node].number, second),)
            elif operation == op.FUNCTION or operation == op.CLASS:
                found = (target,) if (target := self.target(node)) else ()
            elif depth < _MAX_DEPTH:
                self._named[node] = found  # This placeholder stops the recursion if imports form a cycle.
                for each in self._aliased(node):
                    if isinstance(each, int):
                        found += self.named(each, depth + 1)
                if len(found) > 1:
                    found = tuple(sorted(set(found)))
            self._named[node] = found
        return found

    def _aliased(self, node: int) -> list[Binding | None]:
        """Return what the node is another name for. Only the nodes among the results can be followed further."""
        program = self._program
        module = program.module_of[node]
        operation, first, second = program.expressions[node]
        if operation == op.IMPORT:
            found = program.imported(node)
            if isinstance(found, int):
                return [found]
            return [program.member(program.module_of[each >> SHIFT], WHOLE_MODULE) for each in found if each & KIND]
        if operation == op.UNBOUND:
            return [program.member(module, first)]
        if operation == op.FREE:
            return [*program.auto_imported(module, first, second)]
        if operation in (op.DECORATED, op.GETTER):
            return [module.base + first]
        if operation == op.EITHER and len(module.flow.choices[first]) > 1:
            return [module.base + each for each in module.flow.choices[first]]
        if operation != op.ATTRIBUTE:
            return []
        members: list[Binding | None] = []
        for owner in self._solver.node_values[module.base + first] or ():
            subject, kind = owner >> SHIFT, owner & KIND
            if kind == values.MODULE:
                members.append(program.member(program.module_of[subject], second))
            elif kind >= values.CLASS:
                members += self._solver.declarations(owner, second)[:_MAX_MEMBERS]
            elif kind == values.CONTAINER and program.expressions[subject][1] == op.RECORD:
                record = program.module_of[subject]
                item = record.flow.containers[program.expressions[subject][2]].get(second)
                members += [] if item is None else [record.base + item]
        return members
