"""Runs the phases of the refactoring analysis for one function."""

from tree_sitter import Node

from coresample.extract.languages.complexity import Increment
from coresample.extract.languages.facts.refactoring import Advice, Guard
from coresample.extract.languages.refactoring.costs import Costs
from coresample.extract.languages.refactoring.extractions import Candidate, RunFinder, best_extractions
from coresample.extract.languages.refactoring.guards import find_guards
from coresample.extract.languages.refactoring.reader import UnsupportedError, read_function
from coresample.extract.languages.refactoring.safety import Body
from coresample.extract.languages.refactoring.table import Syntax, has_field
from coresample.extract.languages.syntax import ParsedFile

LEAST_COMPLEXITY = 10
_MOST_NODES = 50_000
"""The size limit for a function. The time grows with the product of its steps and its variables."""


def advise(file: ParsedFile, syntax: Syntax, function: Node, increments: list[Increment]) -> Advice | None:
    """Return the suggestions for a function, or None if it is too simple to need any or cannot be analysed."""
    if file.generated or sum(increment.cost for increment in increments) < LEAST_COMPLEXITY:
        return None
    if file.origin and not file.origin.is_verbatim(function):
        return None
    if function.has_error or function.descendant_count > _MOST_NODES or not has_field(function, "body"):
        return None
    try:
        bodies = [Body(read_function(syntax, function))]
    except UnsupportedError:
        return None
    costs = Costs(file, increments)
    finder = RunFinder(file, syntax, function, costs)
    candidates: list[Candidate] = []
    guards: list[Guard] = []
    while bodies:
        body = bodies.pop()
        for block in body.graph.blocks:
            candidates += finder.candidates(body, block)
        guards += find_guards(syntax, body.graph, costs)
        callbacks = (closure for closure in body.graph.closures if "class" not in closure.node.type)
        bodies += [body.of_closure(callback) for callback in callbacks if costs.of(callback.node, callback.node)]
    guard = min(guards, key=lambda guard: (guard.complexity_after, guard.line), default=None)
    return Advice(best_extractions(candidates), guard)
