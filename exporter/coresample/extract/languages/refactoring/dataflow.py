"""Solves the data-flow equations of a control-flow graph. Each result lists a set of variables at each step's start."""

from collections.abc import Callable
from functools import cached_property

from coresample.extract.languages.refactoring.graph import Graph, Step

Transfer = Callable[[Step, int], int]


class DataFlow:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    @cached_property
    def live(self) -> list[int]:
        """The variables whose values may still be read."""
        return self._backward(lambda step, after: step.needs | after & ~step.kills)

    @cached_property
    def assigned_later(self) -> list[int]:
        return self._backward(lambda step, after: (step.writes | after) & ~step.creates)

    @cached_property
    def unassigned(self) -> list[int]:
        """The variables that have no value on some path."""
        return self._forward(lambda step, before: before & ~step.kills | step.unassigns, self._graph.local)

    @cached_property
    def captured(self) -> list[int]:
        """The variables that an existing closure or pointer may reach."""
        return self._forward(lambda step, before: before & ~step.creates | step.captures)

    @cached_property
    def shared(self) -> list[int]:
        """The variables that an existing closure or pointer may assign."""
        return self._forward(lambda step, before: before & ~step.creates | step.shares)

    def _forward(self, transfer: Transfer, at_entry: int = 0) -> list[int]:
        steps = self._graph.steps
        starts, ends = [at_entry] + [0] * (len(steps) - 1), [0] * len(steps)
        back_edges = [(source, step.index) for step in steps for source in step.predecessors if source >= step.index]
        while True:
            for index, step in enumerate(steps):
                start = starts[index]
                for predecessor in step.predecessors:
                    start |= ends[predecessor]
                starts[index], ends[index] = start, transfer(step, start)
            # Only an edge that leads back can bring news to a step that this round has passed.
            if not any(ends[source] & ~starts[target] for source, target in back_edges):
                return starts

    def _backward(self, transfer: Transfer) -> list[int]:
        steps = self._graph.steps
        starts, ends = [0] * len(steps), [0] * len(steps)
        changed = True
        while changed:
            changed = False
            for step in reversed(steps):
                index = step.index
                if (start := transfer(step, ends[index])) != starts[index]:
                    starts[index] = start
                    for predecessor in step.predecessors:
                        changed = changed or (predecessor >= index and start & ~ends[predecessor] != 0)
                        ends[predecessor] |= start
        return starts
