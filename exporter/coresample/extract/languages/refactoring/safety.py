"""Decides whether a run of statements can move to another function, and which variables it would take and return."""

from functools import cached_property, reduce
from itertools import accumulate
from operator import attrgetter, or_

from msgspec import Struct

from coresample.extract.languages.refactoring.dataflow import DataFlow
from coresample.extract.languages.refactoring.graph import Block, Closure, Effects, Graph

_CAPTURES = attrgetter("captures")


class Interface(Struct, gc=False):
    inputs: int
    outputs: int


class Body:
    """The code of a function, or of an unnamed callback in it. The new function would be a sibling of the former."""

    def __init__(self, graph: Graph, inherited: int = 0, immovable: int = 0) -> None:
        self.graph = graph
        self._inherited = inherited
        """A callback's variables that belong to the function around it."""
        self._immovable = graph.immovable | immovable
        self._flow = DataFlow(graph)
        mentions = [step.reads | step.writes | step.declares for step in graph.steps]
        self._mentioned_before = [0, *accumulate(mentions, or_)]
        self._mentioned_from = [0, *accumulate(reversed(mentions), or_)][::-1]
        self._captures = any(map(_CAPTURES, graph.steps))

    @cached_property
    def _reassigned(self) -> int:
        return reduce(or_, [step.writes & ~step.creates for step in self.graph.steps])

    def of_closure(self, closure: Closure) -> "Body":
        """Return a callback's body. A variable that can change while the callback runs cannot be passed by value."""
        variables = self.graph.local | self._inherited
        unstable = variables & (self._reassigned | self._immovable)
        outer_variables = closure.outer_variables.items()
        inherited = sum(inner for inner, outer in outer_variables if outer & variables)
        return Body(closure.graph, inherited, sum(inner for inner, outer in outer_variables if outer & unstable))

    def interface(self, block: Block, start: int, end: int, effects: Effects) -> Interface | None:
        """Return the variables of the steps from `start` up to `end`, or None if moving them could change behaviour."""
        graph, flow = self.graph, self._flow
        if effects.mentions & self._immovable or effects.writes & (graph.nonlocal_names | self._inherited):
            return None
        if not graph.steps[end].reachable:
            return None
        writes = effects.writes & graph.local
        outputs = writes & flow.live[end]
        # An output that only some paths assign is live at the start, so its old value goes in.
        inputs = flow.live[start] & (effects.reads | outputs) & (graph.local | self._inherited)
        if inputs & flow.unassigned[start] or outputs & flow.unassigned[end]:
            return None
        if effects.declares & (self._mentioned_before[start] | self._mentioned_from[end] & ~outputs):
            return None
        # An exception would leave the new function before it returns what it has assigned.
        if block.handler and writes & flow.live[block.handler.index]:
            return None
        interface = Interface(inputs, outputs)
        return None if self._captures and self._splits_a_capture(start, end, effects, interface) else interface

    def _splits_a_capture(self, start: int, end: int, effects: Effects, interface: Interface) -> bool:
        """Return whether a closure or a pointer would be left with one copy of a variable while another changes."""
        graph, flow = self.graph, self._flow
        older = graph.local & ~effects.declares
        return bool(
            older & effects.writes & (flow.captured[start] | graph.always_captured)
            or older & effects.mentions & (flow.shared[start] | graph.always_shared)
            or graph.local & effects.captures & (flow.assigned_later[end] | graph.always_shared)
            or effects.shares & interface.outputs
        )
