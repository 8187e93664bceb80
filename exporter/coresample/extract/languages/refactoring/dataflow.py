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
        changed = True
        while changed:
            changed = False
            for index, step in enumerate(steps):
                for predecessor in step.predecessors:
                    starts[index] |= ends[predecessor.index]
                if (end := transfer(step, starts[index])) != ends[index]:
                    ends[index], changed = end, True
        return starts

    def _backward(self, transfer: Transfer) -> list[int]:
        steps = self._graph.steps
        starts, ends = [0] * len(steps), [0] * len(steps)
        changed = True
        while changed:
            changed = False
            for step in reversed(steps):
                if (start := transfer(step, ends[step.index])) != starts[step.index]:
                    starts[step.index], changed = start, True
                    for predecessor in step.predecessors:
                        ends[predecessor.index] |= start
        return starts
