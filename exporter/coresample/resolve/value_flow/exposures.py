"""Finds the ways by which one file lets code run without a call that the solver has resolved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter, itemgetter

from coresample.extract.languages.facts import flow as op
from coresample.resolve.call_graph import Openings, Target
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.fixtures import Fixtures
from coresample.resolve.value_flow.named_symbols import NamedSymbols
from coresample.resolve.value_flow.program import Module
from coresample.resolve.value_flow.solver import Solver
from coresample.resolve.value_flow.values import KIND, NONE, SHIFT, Values
from query_core.dataset.calls import BY_FIXTURE, BY_INTERFACE, Way

_UNKNOWN = frozenset({values.UNKNOWN, values.UNSEEN_ARGUMENT, values.TOO_MANY})
# An annotation with an outside type does not keep callers from passing an object of ours.
_OPEN = _UNKNOWN | {values.EXTERNAL_INSTANCE, values.EXTERNAL_MEMBER}
# These functions inspect or patch what they are given, and run none of its methods.
_ONLY_LOOKING = frozenset(
    {"cast", "TypeVar", "raises", "warns", "param", "parametrize", "expect", "setattr", "delattr", "object", "spyOn"}
)


class ExposureFinder:
    def __init__(self, solver: Solver, symbols: NamedSymbols, fixtures: Fixtures) -> None:
        self._solver, self._program, self._symbols, self._fixtures = solver, solver.program, symbols, fixtures
        self._classes = set(filter(None, map(symbols.target, self._program.classes)))
        self._implementers: dict[str, list[int]] = defaultdict(list)
        """The classes that name an outside type as their base, by the last name of that type."""
        for node, declared in self._program.classes.items():
            for base in (*declared.bases, *declared.interfaces):
                if name := self._outside_name(self._program.module_of[node].base + base):
                    self._implementers[name].append(node)

    def of(self, module: Module) -> Openings:
        flow, found = module.flow, Openings()
        modules = self._uses(module, found)
        self._calls(module, modules, found)
        self._computed_names(module, found)
        self._outside_bases(module, found)
        if modules:
            stored = map(itemgetter(2), chain(flow.attribute_stores, flow.item_stores))
            held = chain(stored, *map(dict.values, flow.containers), map(attrgetter("result"), flow.functions))
            for expression in sorted(modules.intersection(held)):
                found.expose(self._exports_of(module.base + expression), Way.MODULE_PASSED, 0)
        for globbed in self._program.globbed(module):
            found.expose(self._members(globbed.base << SHIFT | values.MODULE, ""), Way.MODULE_PASSED, 0)
        for expression in flow.read_in_choices:
            found.expose(self._symbols.named(module.base + expression), Way.VALUE, 0)
        found.indirect += [(test, *fixture, BY_FIXTURE) for test, fixture in self._fixtures.run_by.get(module.path, ())]
        for fixture, (asking, user) in self._fixtures.computed.items():
            if asking is module:
                found.expose([fixture], Way.FIXTURE, user)
        return found

    def _calls(self, module: Module, modules: set[int], found: Openings) -> None:
        flow, base, known = module.flow, module.base, self._solver.node_values
        callers = dict(zip(flow.site_callees, flow.site_callers, strict=True))
        through_interfaces: dict[int, list[Target]] = {}
        for index, callee in enumerate(flow.callees):
            run, (operation, owner, name) = known[base + callee.expression] or NONE, flow.expressions[callee.expression]
            if operation == op.ATTRIBUTE and name in self._program.member_names and not _OPEN.isdisjoint(run):
                found.loose_names.setdefault(str(name), callers[index])
                if self._implementers and (methods := self._implementations(module, int(owner), str(name))):
                    through_interfaces[index] = methods
            if callee.arguments and ((leaves := values.EXTERNAL in run) or modules):
                self._arguments(module, callee, callers[index], modules, found, leaves=leaves)
        for caller, index in zip(flow.site_callers, flow.site_callees, strict=True) if through_interfaces else ():
            found.indirect += [(caller, *method, BY_INTERFACE) for method in through_interfaces.get(index, ())]

    def _arguments(
        self, module: Module, callee: op.Callee, caller: int, modules: set[int], found: Openings, *, leaves: bool
    ) -> None:
        """Record the modules that a call passes on, and the objects too if it `leaves` the repository."""
        if callee.name in _ONLY_LOOKING or callee.name.startswith("__"):
            return
        for argument in chain.from_iterable(callee.arguments.values()):
            if argument in modules:
                found.expose(self._exports_of(module.base + argument), Way.MODULE_PASSED, caller)
            for value in sorted(self._peek(module, argument)) if leaves else ():
                if value & KIND >= values.CLASS:
                    found.expose(self._with_ancestors(value >> SHIFT), Way.OBJECT_PASSED, caller)

    def _outside_bases(self, module: Module, found: Openings) -> None:
        for declared in module.flow.classes:
            node, interfaces = module.base + declared.expression, (module.base + each for each in declared.interfaces)
            if self._solver.hierarchy.undeclared_member(node) or any(map(self._outside_name, interfaces)):
                found.expose(self._with_ancestors(node), Way.OUTSIDE_BASE, declared.symbol_index + 1)

    def _with_ancestors(self, node: int) -> Iterator[Target | None]:
        return map(self._symbols.target, self._solver.hierarchy.order(node))

    def _uses(self, module: Module, found: Openings) -> set[int]:
        """Record what the uses expose, and return those that are modules of the repository."""
        flow, names, modules = module.flow, self._program.member_names, set()
        found.loose_names |= {name: user for name, user in flow.loose_names.items() if name in names}
        only_types = set(flow.only_types)
        for expression, users in flow.uses.items():
            operation, owner, name = self._program.expressions[node := module.base + expression]
            if operation == op.ATTRIBUTE:
                if name not in names:
                    continue
                owners = self._solver.node_values[module.base + owner]
                if not owners or not _OPEN.isdisjoint(owners):
                    found.loose_names.setdefault(name, users[0])
            elif operation == op.IMPORT and self._is_module(node):
                modules.add(expression)
            if expression not in only_types and not self._classes.isdisjoint(named := self._symbols.named(node)):
                found.expose(filter(self._classes.__contains__, named), Way.VALUE, users[0])
        if module.conventions.has_prototypes:
            # `import("./page")` is a module that no name holds.
            imports = (index for index, each in enumerate(flow.expressions) if each[0] == op.IMPORT and not each[2])
            modules.update(index for index in imports if self._is_module(module.base + index))
        return modules

    def _is_module(self, imported: int) -> bool:
        found = self._program.imported(imported)
        return not isinstance(found, int) and any(value & KIND == values.MODULE for value in found)

    def _computed_names(self, module: Module, found: Openings) -> None:
        for owner, prefix, user in module.flow.computed_names:
            owners = self._peek(module, owner)
            if prefix and (not owners or not _OPEN.isdisjoint(owners)):
                found.prefixes.setdefault(prefix, user)
            for value in sorted(owners):
                found.expose(self._members(value, prefix), Way.COMPUTED_NAME, user)

    def _peek(self, module: Module, expression: int) -> Values:
        """Return an expression's values as far as they are known without more solving, or the class that it creates."""
        known, (operation, first, _) = self._solver.node_values, module.flow.expressions[expression]
        if found := known[module.base + expression]:
            return found
        if operation in (op.SELF, op.CLASS):
            return values.only(module.base + (int(first) if operation == op.SELF else expression), values.ANY_INSTANCE)
        if operation in (op.RESULT, op.INSTANCE):
            return frozenset(each for each in known[module.base + int(first)] or () if each & KIND in values.CLASSES)
        return NONE

    def _members(self, value: int, prefix: str) -> Iterator[Target]:
        """Yield the members of a module, a class or an instance whose names have this prefix."""
        subject, kind, hierarchy = value >> SHIFT, value & KIND, self._solver.hierarchy
        tables: Iterable[tuple[int, dict[str, int]]] = ()
        if kind == values.MODULE:
            module = self._program.module_of[subject]
            tables = [(module.base, module.flow.exports)]
        elif kind >= values.CLASS:
            related = {each for below in (subject, *hierarchy.descendants(subject)) for each in hierarchy.order(below)}
            tables = [
                (self._program.module_of[node].base, declared.members | (declared.statics or {}))
                for node in sorted(related)
                if (declared := self._program.classes.get(node))
            ]
        for base, members in tables:
            for name, member in members.items():
                yield from self._symbols.named(base + member) if name.startswith(prefix) else ()

    def _exports_of(self, imported: int) -> Iterator[Target]:
        found = self._program.imported(imported)
        for value in () if isinstance(found, int) else found:
            yield from self._members(value, "") if value & KIND == values.MODULE else ()

    def _implementations(self, module: Module, receiver: int, name: str) -> list[Target]:
        """Return our methods that a call may run, if its receiver is annotated with an outside type."""
        operation, annotation, _ = module.flow.expressions[receiver]
        if operation != op.TYPED or module.flow.expressions[int(annotation)][0] != op.INSTANCE:
            return []
        interface = self._outside_name(module.base + int(module.flow.expressions[int(annotation)][1]))
        instances = (node << SHIFT | values.ANY_INSTANCE for node in self._implementers.get(interface, ()))
        members = (member for instance in instances for member in self._solver.declarations(instance, name))
        return [target for member in members for target in self._symbols.named(member)]

    def _outside_name(self, node: int) -> str:
        """Return the last name of something that is imported from outside, or else an empty string."""
        operation, first, name = self._program.expressions[node]
        imported = self._program.module_of[node].base + first if operation == op.ATTRIBUTE else node
        is_import = self._program.expressions[imported][0] == op.IMPORT
        return str(name) if is_import and self._program.imported(imported) is values.ONLY_EXTERNAL else ""
