"""Finds the symbols that an expression names. Unlike its values, these do not pass through variables."""

from exporter.calls import values
from exporter.calls.program import Found
from exporter.calls.solver import Solver
from exporter.calls.values import KIND, SHIFT
from exporter.languages.facts import WHOLE_MODULE
from exporter.languages.flow import facts as op

Target = tuple[int, int]
"""A file's number, and the place of a symbol in it."""

_MOST_MEMBERS = 48
_MOST_STEPS = 100


class Naming:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._program = solver.program
        self._named: dict[int, tuple[Target, ...]] = {}

    def target(self, node: int) -> Target | None:
        """The symbol of a function or a class."""
        program = self._program
        place = (program.classes.get(node) or program.function(node)).place
        return None if place == op.NO_SYMBOL else (program.homes[node].number, place)

    def named(self, node: int, depth: int = 0) -> tuple[Target, ...]:
        found = self._named.get(node)
        if found is None:
            operation, _, second = self._program.expressions[node]
            found = ()
            if operation == op.DECLARED:
                found = ((self._program.homes[node].number, second),)
            elif operation == op.FUNCTION or operation == op.CLASS:
                found = (target,) if (target := self.target(node)) else ()
            elif depth < _MOST_STEPS:
                self._named[node] = found  # Imports may lead in a circle.
                for each in self._behind(node):
                    if isinstance(each, int):
                        found += self.named(each, depth + 1)
                if len(found) > 1:
                    found = tuple(sorted(set(found)))
            self._named[node] = found
        return found

    def _behind(self, node: int) -> list[Found | None]:
        """What the node is another name for. Only the nodes among these lead on."""
        program = self._program
        home = program.homes[node]
        operation, first, second = program.expressions[node]
        if operation == op.IMPORT:
            found = program.imported(node)
            if isinstance(found, int):
                return [found]
            return [program.member(program.homes[each >> SHIFT], WHOLE_MODULE) for each in found if each & KIND]
        if operation == op.UNBOUND:
            return [program.member(home, first)]
        if operation in (op.DECORATED, op.GETTER):
            return [home.base + first]
        if operation == op.EITHER and len(home.flow.choices[first]) > 1:
            return [home.base + each for each in home.flow.choices[first]]
        if operation != op.ATTRIBUTE:
            return []
        members: list[Found | None] = []
        for owner in self._solver.held[home.base + first] or ():
            subject, kind = owner >> SHIFT, owner & KIND
            if kind == values.MODULE:
                members.append(program.member(program.homes[subject], second))
            elif kind >= values.CLASS:
                members += self._solver.declarations(owner, second)[:_MOST_MEMBERS]
            elif kind == values.CONTAINER and program.expressions[subject][1] == op.RECORD:
                record = program.homes[subject]
                item = record.flow.containers[program.expressions[subject][2]].get(second)
                members += [] if item is None else [record.base + item]
        return members
