"""Finds the runs of statements that are most worth extracting into a new function.

A good extraction leaves two functions that are both simpler than the original. So a run's merit is how far the harder
of the two falls below the original. It is discounted for each variable that is passed, and for each further statement,
since a run of several separate steps is harder to name than one loop or one `if`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from tree_sitter import Node

from coresample.extract.languages.facts.refactoring import Extraction
from coresample.extract.languages.refactoring.costs import Costs
from coresample.extract.languages.refactoring.graph import Block, Effects, Graph, Statement
from coresample.extract.languages.refactoring.safety import Body, Interface
from coresample.extract.languages.refactoring.table import Syntax
from coresample.extract.languages.syntax import ParsedFile, first_line

MOST_EXTRACTIONS = 3
_MOST_INPUTS = 5
_MOST_VARIABLES = 6
_MOST_STATEMENTS = 12
_FEWEST_LINES = 4
_LARGEST_SHARE_OF_LINES = 0.8
_LEAST_GAIN = 3
_LEAST_SHARE_GAINED = 0.05
_LEAST_COMPLEXITY = 2
"""The least complexity of the new function, and of what remains."""

_DISCOUNT_PER_INPUT = 0.92
_DISCOUNT_PER_OUTPUT = 0.88
_DISCOUNT_PER_BRANCHING_STATEMENT = 0.85
_DISCOUNT_PER_PLAIN_STATEMENT = 0.97
_DISCOUNT_PER_GAP = 0.88
"""A blank line or a comment between two statements usually starts another topic."""


class Candidate(NamedTuple):
    merit: float
    extraction: Extraction


class _Run(Struct, gc=False):
    opening: Statement
    closing: Statement
    effects: Effects
    declared: int
    """The variables that it adds to the scope of its block."""
    discount: float


def best_extractions(candidates: list[Candidate]) -> list[Extraction]:
    """Return the best candidates that do not overlap, best first."""
    chosen: list[Extraction] = []
    for _, run in sorted(candidates, key=lambda each: (-each.merit, each.extraction.start_line)):
        if all(run.end_line < other.start_line or other.end_line < run.start_line for other in chosen):
            chosen.append(run)
            if len(chosen) == MOST_EXTRACTIONS:
                break
    return chosen


def end_line(node: Node) -> int:
    """Return the line of a node's last character. Some grammars include the line break in a statement."""
    row, column = node.end_point
    return row + 1 if column else row


class RunFinder:
    def __init__(self, file: ParsedFile, syntax: Syntax, function: Node, costs: Costs) -> None:
        self._source = file.source
        self._syntax = syntax
        self._costs = costs
        self._most_lines = _LARGEST_SHARE_OF_LINES * (end_line(function) - first_line(function) + 1)
        self._least_gain = max(_LEAST_GAIN, _LEAST_SHARE_GAINED * costs.total)

    def candidates(self, body: Body, block: Block) -> Iterator[Candidate]:
        statements = block.statements
        if not statements or self._costs.of(statements[0].node, statements[-1].node) < self._least_gain:
            return
        for run in self._runs(body.graph, statements):
            interface = body.interface(block, run.opening.start, run.closing.end, run.effects)
            if interface is None or not self._is_narrow(interface):
                continue
            # A variable that stays in the new function would be dropped sooner, and an output may borrow from it.
            drops_early = run.declared & ~interface.outputs and run.closing is not statements[-1]
            if not (self._syntax.drops_at_scope_end and drops_early) and (found := self._judge(body, run, interface)):
                yield found

    def _runs(self, graph: Graph, statements: list[Statement]) -> Iterator[_Run]:
        """Yield the runs of a fit cost and length that no jump leaves. A run's effects last until the next one."""
        effects = [graph.effects(statement.start, statement.end) for statement in statements]
        costs = [self._costs.of(statement.node, statement.node) for statement in statements]
        tops, bottoms = [first_line(each.node) for each in statements], [end_line(each.node) for each in statements]
        most_cost = self._costs.total - _LEAST_COMPLEXITY
        for first, opening in enumerate(statements):
            if sum(costs[first : first + _MOST_STATEMENTS]) < self._least_gain:
                continue
            total, cost, discount, declared = Effects(), 0, 1.0, 0
            for last in range(first, min(first + _MOST_STATEMENTS, len(statements))):
                closing, lines = statements[last], bottoms[last] - tops[first] + 1
                cost += costs[last]
                if effects[last].jumps_to < opening.start or lines > self._most_lines or cost > most_cost:
                    break
                total.add(effects[last])
                discount *= _DISCOUNT_PER_BRANCHING_STATEMENT if costs[last] else _DISCOUNT_PER_PLAIN_STATEMENT
                if last > first and tops[last] > bottoms[last - 1] + 1:
                    discount *= _DISCOUNT_PER_GAP
                declared |= closing.declares
                if cost >= self._least_gain and lines >= _FEWEST_LINES:
                    yield _Run(opening, closing, total, declared, discount)

    def _is_narrow(self, interface: Interface) -> bool:
        inputs, outputs = interface.inputs.bit_count(), interface.outputs.bit_count()
        return inputs <= _MOST_INPUTS and outputs <= self._syntax.most_outputs and inputs + outputs <= _MOST_VARIABLES

    def _judge(self, body: Body, run: _Run, interface: Interface) -> Candidate | None:
        first, last, costs = run.opening.node, run.closing.node, self._costs
        start, end = first_line(first), end_line(last)
        after, extracted = costs.total - costs.of(first, last), costs.alone(first, last)
        gain = costs.total - max(after, extracted)
        if gain < self._least_gain or min(after, extracted) < _LEAST_COMPLEXITY:
            return None
        if not self._fills_its_lines(first, last):
            return None
        inputs, outputs = body.graph.names_of(interface.inputs), body.graph.names_of(interface.outputs)
        merit = gain * run.discount * _DISCOUNT_PER_INPUT ** len(inputs) * _DISCOUNT_PER_OUTPUT ** len(outputs)
        awaits, propagates = run.effects.awaits, run.effects.propagates_errors
        return Candidate(round(merit, 6), Extraction(start, end, inputs, outputs, after, extracted, awaits, propagates))

    def _fills_its_lines(self, first: Node, last: Node) -> bool:
        """Return whether no other code shares the lines, which are all that a suggestion has to say what it covers."""
        source = self._source
        before = source[first.start_byte - first.start_point[1] : first.start_byte]
        line_end = source.find(b"\n", last.end_byte - 1)
        after = source[last.end_byte : line_end if line_end >= 0 else None].strip(b" \t\r;")
        return not before.strip(b" \t;") and (not after or after.startswith((b"#", b"//")))
