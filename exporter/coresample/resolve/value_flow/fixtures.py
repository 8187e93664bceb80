"""Finds the pytest fixtures that each test runs, and passes their values to the parameters that ask for them.

A name is looked up from the test outwards: in its classes, its module, each `conftest.py` above it, and last among the
fixtures of modules that may be plugins. A fixture's own parameters are looked up from the test too, so an override
also holds for the fixtures that the test gets indirectly. A fixture that asks for its own name gets the next one out.

For example, `conftest.py` has `app` and `client(app)`, and a module overrides `app`. That module's `test(client)` runs
`client` and the module's `app`, and not the other `app`.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from posixpath import basename, join

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import ANY_KEY, UNKNOWN, Callee, Fixture, Request
from coresample.extract.languages.resolution import folders_above
from coresample.resolve.call_graph import Target
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.program import Module
from coresample.resolve.value_flow.solver import Solver

_MOST_ALIASES = 8


@dataclass(eq=False)
class _Provider:
    module: Module
    request: Request
    fixture: Fixture
    argument: Callee
    """A call that passes the fixture's value by keyword."""
    passed_to: set[int] = field(default_factory=set)


_Level = dict[str, _Provider]
"""The fixtures of one class or module, by name."""


class Fixtures:
    def __init__(self, solver: Solver) -> None:
        self._solver, self._program = solver, solver.program
        self.run_by: dict[str, set[tuple[int, Target]]] = defaultdict(set)
        """For each path, the pairs of a test, as 1 + its symbol's index, and a fixture that it runs."""
        self.computed: dict[Target, tuple[Module, int]] = {}
        """The fixtures that a test may ask for by a computed name, each with the code that does so."""
        self._own: dict[int, _Level] = defaultdict(dict)
        """The fixtures by the node of their class, or by the first node of their module."""
        self._marks: dict[int, list[Request]] = defaultdict(list)
        self._by_binding: dict[int, _Provider] = {}
        self._plugins: _Level = {}
        self._module_levels = cache(self._levels_of_module)
        self._module_level = cache(self._level_of_module)

    def connect(self) -> None:
        modules = [module for module in self._program.modules.values() if module.flow.requests]
        tests = [(module, each) for module in modules for each in module.flow.requests if self._register(module, each)]
        for module, test in tests if self._own else ():
            if not test.classes:
                self._run(module, test, module, [])
                continue
            # A test method runs once for each subclass, with the fixtures of that class.
            *outer, own = (module.base + each for each in test.classes)
            for runner in (own, *sorted(self._solver.hierarchy.descendants(own))):
                classes = [*self._solver.hierarchy.order(runner), *reversed(outer)]
                self._run(module, test, self._program.module_of[runner], classes)

    def _register(self, module: Module, request: Request) -> bool:
        """Record a fixture, or the marks of a class or module. Return True if the request is that of a test instead."""
        if fixture := request.fixture:
            provider = _Provider(
                module, request, fixture, Callee(UNKNOWN, "", arguments={fixture.name: [fixture.value]})
            )
            self._own[module.base + (request.classes[-1] if request.classes else 0)][fixture.name] = provider
            if not request.classes and fixture.bound_as in module.flow.exports:
                self._by_binding[module.base + module.flow.exports[fixture.bound_as]] = provider
                if _may_be_a_plugin(module.path):
                    self._plugins.setdefault(fixture.name, provider)
        elif self._program.expressions[module.base + request.owner][0] == op.FUNCTION:
            return True
        else:
            self._marks[module.base + request.owner].append(request)
        return False

    def _run(self, module: Module, test: Request, collected_in: Module, classes: list[int]) -> None:
        """Connect a test to all of its fixtures. `classes` are those that it runs in, innermost first."""
        levels = [*filter(None, map(self._own.get, classes)), *self._module_levels(collected_in.path)]
        marks = [test, *(mark for owner in (*classes, collected_in.base) for mark in self._marks.get(owner, ()))]
        supplied = {name for mark in marks for name in mark.supplied}
        automatic = [name for level in levels for name, each in level.items() if each.fixture.autouse]
        pending = [(name, module, test, 0) for name in (*automatic, *(name for mark in marks for name in mark.names))]
        seen: set[_Provider] = set()
        caller = self._symbol(module, test)[1] + 1
        while pending:
            name, asking, request, start = pending.pop()
            if name == ANY_KEY:
                self._may_ask_for_any(asking, request, levels)
            depth = next((depth for depth in range(start, len(levels)) if name in levels[depth]), None)
            if depth is None or name in supplied:
                continue
            found = levels[depth][name]
            self._pass(found, asking.base + request.owner, name)
            if found not in seen:
                seen.add(found)
                self.run_by[module.path].add((caller, self._symbol(found.module, found.request)))
                wanted = found.request.names
                pending += [(each, found.module, found.request, depth + 1 if each == name else 0) for each in wanted]

    def _may_ask_for_any(self, module: Module, request: Request, levels: list[_Level]) -> None:
        witness = module, self._symbol(module, request)[1] + 1
        for level in levels:
            for provider in level.values():
                self.computed.setdefault(self._symbol(provider.module, provider.request), witness)

    def _pass(self, provider: _Provider, function: int, parameter: str) -> None:
        if function not in provider.passed_to and parameter in self._program.function(function).parameters:
            provider.passed_to.add(function)
            self._solver.pass_arguments(
                function << values.SHIFT | values.FUNCTION, provider.module.base, provider.argument
            )
            self._solver.injected.add((function, parameter))

    def _symbol(self, module: Module, request: Request) -> Target:
        return module.number, self._program.function(module.base + request.owner).symbol_index

    def _levels_of_module(self, path: str) -> list[_Level]:
        paths = [path, *(join(folder, "conftest.py") for folder in folders_above(path))]
        levels = [self._module_level(each) for each in paths if each in self._program.modules]
        return list(filter(None, [*levels, self._plugins]))

    def _level_of_module(self, path: str) -> _Level:
        """Return the fixtures that a module defines or imports."""
        module, program = self._program.modules[path], self._program
        imported = {}
        offered = (each.fixture.bound_as for each in self._by_binding.values()) if module.flow.wildcards else ()
        for name in dict.fromkeys([*module.flow.exports, *offered]):
            binding = program.member(module, name)
            for _ in range(_MOST_ALIASES):
                if isinstance(binding, int) and program.expressions[binding][0] == op.IMPORT:
                    binding = program.imported(binding)
            if isinstance(binding, int) and (provider := self._by_binding.get(binding)):
                imported[provider.fixture.name if name == provider.fixture.bound_as else name] = provider
        return imported | self._own.get(module.base, {})


def _may_be_a_plugin(path: str) -> bool:
    name = basename(path)
    return name not in ("conftest.py", "tests.py") and not name.startswith("test_") and not name.endswith("_test.py")
