"""Computes a node's values, with one rule for each operation of the flow facts."""

from collections.abc import Callable, Iterable
from typing import Any

from coresample.extract.languages.facts import flow as op
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.members import Members
from coresample.resolve.value_flow.program import Module
from coresample.resolve.value_flow.values import (
    CLASSES,
    FUNCTIONS,
    INSTANCES,
    KIND,
    NONE,
    ONLY_TOO_MANY,
    ONLY_UNKNOWN,
    SHIFT,
    Values,
    only,
)

_FIXED = {
    op.UNKNOWN: ONLY_UNKNOWN,
    op.NOTHING: NONE,
    op.BUILT_IN: values.ONLY_EXTERNAL,
    op.DATA: values.ONLY_EXTERNAL_INSTANCE,
}


class Solver(Members):
    def compute(self, node: int) -> Values:
        program = self.program
        if node >= program.size:
            return self.tasks[node]()
        operation, first, second = program.expressions[node]
        return _RULES[operation](self, program.module_of[node], first, second)

    def settled_functions_run_by(self, callees: Values) -> Values:
        """Return the functions that these callees run, once the worklist is empty."""
        while True:
            run = NONE.union(*map(self.functions_run_by, callees))
            if not self.settle():
                return run

    def _result_of(self, callee: int, first_argument: int | None) -> Values:
        subject, kind = callee >> SHIFT, callee & KIND
        if kind in CLASSES:
            return only(subject, values.INSTANCE if kind == values.CLASS else values.ANY_INSTANCE)
        if kind in FUNCTIONS:
            function = self.program.function(subject)
            found = self.get(self.program.module_of[subject].base + function.result)
            if not function.returns_first:
                return found
            return found | (
                ONLY_UNKNOWN if first_argument is None or kind != values.FUNCTION else self.get(first_argument)
            )
        if kind in INSTANCES or kind == values.MODULE:
            run = self.module_value(callee) if kind == values.MODULE else self.functions_run_by(callee)
            inner = (each for each in run if each & KIND in FUNCTIONS or each & KIND in CLASSES)
            return NONE.union(*(self._result_of(each, first_argument) for each in inner)) or ONLY_UNKNOWN
        return ONLY_TOO_MANY if callee == values.TOO_MANY else ONLY_UNKNOWN

    def _method_result(self, instance: int, name: str) -> Values:
        return NONE.union(*(self._result_of(method, None) for method in self.attribute(instance, name)))

    def _result(self, module: Module, callee: int, first_argument: int) -> Values:
        found = NONE
        for value in self.get(module.base + callee):
            found |= self._result_of(value, module.base + first_argument)
        return found

    def _read_attribute(self, module: Module, owner: int, name: str) -> Values:
        found = NONE
        for value in self.get(module.base + owner):
            more = self.attribute(value, name)
            if more is ONLY_TOO_MANY:
                return more
            found = found | more if found else more
        return found

    def _unbound(self, module: Module, name: str, otherwise: int) -> Values:
        found = self.program.member(module, name)
        if found is None or (found is ONLY_UNKNOWN and otherwise == op.BUILT_IN):
            return _FIXED[otherwise]
        return self.resolved(found)

    def _imported(self, *_: object) -> Values:
        found, variants = self.program.imported(self.current), self.program.imported_variants(self.current)
        return NONE.union(*map(self.resolved, [found, *variants])) if variants else self.resolved(found)

    def _free(self, module: Module, name: str, is_component: int) -> Values:
        found = self.program.auto_imported(module, name, is_component)
        return NONE.union(*map(self.resolved, found)) if found else ONLY_UNKNOWN

    def _decorated(self, module: Module, declaration: int, result: int) -> Values:
        """Return the decorator's result, and also the declaration unless that result consists only of functions."""
        found = self.get(module.base + result)
        if all(value & KIND in FUNCTIONS for value in found):
            return found
        declared = self.get(module.base + declaration)
        if any(value & KIND in CLASSES for value in declared):
            return declared
        return declared | (ONLY_UNKNOWN if found is ONLY_TOO_MANY else found)

    def _instance(self, module: Module, of: int, with_subclasses: int) -> Values:
        found: set[int] = set()
        for value in self.get(module.base + of):
            for each in self.module_value(value) if value & KIND == values.MODULE else (value,):
                if each == values.TOO_MANY:
                    return ONLY_TOO_MANY
                found.update(self._instances_of(module, each, with_subclasses))
        return frozenset(found)

    def _instances_of(self, module: Module, value: int, with_subclasses: int) -> Iterable[int]:
        """Return the values that stand for an instance of a class, a type alias or a constructor function."""
        subject, kind = value >> SHIFT, value & KIND
        if kind in CLASSES:
            is_open = with_subclasses or kind == values.ANY_SUBCLASS
            instance = subject << SHIFT | (values.ANY_INSTANCE if is_open else values.INSTANCE)
            return (instance, values.UNKNOWN) if self.program.classes[subject].structural else (instance,)
        if kind == values.TYPE:
            return self.get(subject)
        if kind == values.FUNCTION and module.conventions.has_prototypes:
            return (subject << SHIFT | values.INSTANCE,)
        return (values.EXTERNAL_INSTANCE if value == values.EXTERNAL else values.UNKNOWN,)

    def _typed(self, module: Module, annotation: int, value: int) -> Values:
        found = self.get(module.base + annotation)
        if values.UNKNOWN not in found:
            return found
        annotated = found - ONLY_UNKNOWN
        followed = self.get(module.base + value)
        if not annotated:
            return followed | ONLY_UNKNOWN
        return (
            annotated
            if followed is ONLY_TOO_MANY
            else annotated | (followed - {values.UNKNOWN, values.UNSEEN_ARGUMENT})
        )

    def _item(self, module: Module, container: int, key: int) -> Values:
        found = NONE
        for value in self.get(module.base + container):
            kind = value & KIND
            if kind == values.CONTAINER:
                found |= self.items(value >> SHIFT, self.keys(module.base + key))
            elif kind in INSTANCES and module.conventions.item_method:
                found |= self._method_result(value, module.conventions.item_method)
            elif kind in CLASSES and module.conventions.item_method:
                found |= {value}  # A generic class with arguments, such as Box[int], is still that class.
            else:
                found |= ONLY_TOO_MANY if value == values.TOO_MANY else ONLY_UNKNOWN
        return found

    def _element(self, module: Module, iterable: int, _: int) -> Values:
        found = NONE
        methods = module.conventions.iteration_methods
        for value in self.get(module.base + iterable):
            for iterator in (
                self._method_result(value, methods[0]) if methods and value & KIND in INSTANCES else (value,)
            ):
                subject, kind = iterator >> SHIFT, iterator & KIND
                if kind == values.CONTAINER and self.program.expressions[subject][1] == op.SEQUENCE:
                    found |= self.items(subject, None)
                elif methods and kind in INSTANCES:
                    found |= self._method_result(iterator, methods[1])
                else:
                    found |= ONLY_TOO_MANY if iterator == values.TOO_MANY else ONLY_UNKNOWN
        return found

    def _recast(self, node: int, kinds: tuple[int, ...], kind: int) -> Values:
        """Convert the node's values of these `kinds` to `kind`. All its other values become unknown."""
        found = self.get(node)
        if found is ONLY_TOO_MANY:
            return found
        return frozenset(value & ~KIND | kind if value & KIND in kinds else values.UNKNOWN for value in found)

    def _only_containers(self, module: Module, of: int, _: int) -> Values:
        containers = (value for value in self.get(module.base + of) if value & KIND == values.CONTAINER)
        return frozenset(value for value in containers if self.program.expressions[value >> SHIFT][1] != op.RECORD)

    def _getter(self, module: Module, function: int, _: int) -> Values:
        return self._result_of((module.base + function) << SHIFT | values.FUNCTION, None)


_RULES: dict[int, Callable[[Solver, Module, Any, Any], Values]] = {
    op.FIXED: lambda solver, module, fixed, _: _FIXED[fixed],
    op.LITERAL: lambda solver, module, key, _: solver.program.literal(key),
    op.FUNCTION: lambda solver, module, *_: only(solver.current, values.FUNCTION),
    op.CLASS: lambda solver, module, *_: only(solver.current, values.CLASS),
    op.CONTAINER: lambda solver, module, *_: only(solver.current, values.CONTAINER),
    op.IMPORT: Solver._imported,
    op.UNBOUND: Solver._unbound,
    op.FREE: Solver._free,
    op.DECLARED: lambda solver, module, value, _: solver.get(module.base + value),
    op.DECORATED: Solver._decorated,
    op.GETTER: Solver._getter,
    op.ATTRIBUTE: Solver._read_attribute,
    op.EITHER: lambda solver, module, index, _: solver.follow(
        [module.base + each for each in module.flow.choices[index]]
    ),
    op.PARAMETER: lambda solver, module, function, position: solver.arguments(module.base + function, position),
    op.SELF: lambda solver, module, of, static: only(
        module.base + of, values.ANY_SUBCLASS if static else values.ANY_INSTANCE
    ),
    op.SUPER: lambda solver, module, of, static: solver._recast(
        module.base + of, CLASSES, values.STATIC_SUPER if static else values.SUPER
    ),
    op.RESULT: Solver._result,
    op.INSTANCE: Solver._instance,
    op.ONLY_CLASSES: lambda solver, module, of, _: solver._recast(module.base + of, CLASSES, values.CLASS),
    op.TYPED: Solver._typed,
    op.ITEM: Solver._item,
    op.ELEMENT: Solver._element,
    op.PARTIAL: lambda solver, module, of, keeps_positions: solver._recast(
        module.base + of, FUNCTIONS, values.FUNCTION if keeps_positions else values.PARTIAL
    ),
    op.TYPE: lambda solver, module, annotation, _: only(module.base + annotation, values.TYPE),
    op.ONLY_CONTAINERS: Solver._only_containers,
}
