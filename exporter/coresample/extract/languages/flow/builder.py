"""Builds a file's `Flow`. Equal expressions are stored once, and the methods pass them around as indexes."""

from collections.abc import Iterable
from typing import Any

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import (
    BUILT_IN,
    DATA,
    NOTHING,
    UNKNOWN,
    Callee,
    Class,
    Expression,
    Flow,
    Function,
)

_MOST_LITERALS = 4
_MOST_POSITIONS = 12
_POSITIONS = tuple(map(op.position_key, range(_MOST_POSITIONS)))
_LONGEST_KEY = 40
_NAMING = frozenset(
    {op.FUNCTION, op.CLASS, op.IMPORT, op.UNBOUND, op.FREE, op.DECLARED, op.DECORATED, op.GETTER, op.ATTRIBUTE}
)
_DECLARING = (op.FUNCTION, op.CLASS, op.DECORATED, op.IMPORT, op.FREE)


class FlowBuilder:
    def __init__(self) -> None:
        self.flow = Flow()
        self.expressions: list[Expression] = [(op.FIXED, fixed, 0) for fixed in (UNKNOWN, NOTHING, BUILT_IN, DATA)]
        self.caller = 0
        """The symbol whose code is being read, as 1 + its index, or 0 for top-level code."""
        self._indexes: dict[Expression, int] = {}
        self._choices: dict[tuple[int, ...], int] = {}
        self._callees: dict[tuple[int, str, bool], int] = {}
        self._sites: list[tuple[int, int, int]] = []
        self._uses: set[tuple[int, int]] = set()
        self._type_uses: set[tuple[int, int]] = set()
        self._read_choices: set[int] = set()
        self._computed_names: dict[tuple[int, str], int] = {}

    def add(self, operation: int, first: Any, second: Any = 0) -> int:
        expression = (operation, first, second)
        index = self._indexes.get(expression)
        if index is None:
            index = self._indexes[expression] = len(self.expressions)
            self.expressions.append(expression)
        return index

    def derive(self, operation: int, operand: int, second: Any = 0) -> int:
        """Add an operation on an operand, or return `UNKNOWN` if the operand is one of the fixed expressions."""
        return self.add(operation, operand, second) if operand > DATA else UNKNOWN

    def literal(self, key: str) -> int:
        return self.add(op.LITERAL, key) if len(key) <= _LONGEST_KEY and key != op.ANY_KEY else DATA

    def is_data(self, expression: int) -> bool:
        return expression == DATA or self.expressions[expression][0] == op.LITERAL

    def key_of(self, expression: int) -> str:
        operation, key, _ = self.expressions[expression]
        return str(key) if operation == op.LITERAL else op.ANY_KEY

    def attribute(self, owner: int, name: str) -> int:
        if owner > NOTHING:
            return self.add(op.ATTRIBUTE, owner, name)
        self.flow.loose_names.setdefault(name, self.caller)
        return UNKNOWN

    def computed_name(self, owner: int, prefix: str = "") -> None:
        """Record that the code looks up a member of `owner` by a name of which only the prefix is known."""
        if owner > DATA or prefix:
            self._computed_names.setdefault((owner, prefix), self.caller)

    def result(self, callee: int, first_argument: int = UNKNOWN) -> int:
        return self.add(op.RESULT, callee, first_argument) if callee > DATA else UNKNOWN

    def at(self, sequence: int, position: int) -> int:
        return self.derive(op.ITEM, sequence, self.literal(op.position_key(position)))

    def typed(self, annotation: int, value: int) -> int:
        if annotation in (UNKNOWN, DATA):
            return value if annotation == UNKNOWN else DATA
        return self.add(op.TYPED, annotation, value)

    def either(self, options: Iterable[int]) -> int:
        distinct = {*options}
        distinct.discard(NOTHING)
        if len(distinct) < 2:
            return distinct.pop() if distinct else NOTHING
        return self._choice(tuple(sorted(distinct)))

    def held_value(self, value: int) -> int:
        """Return what a variable holds once it is assigned the value.

        Reading the variable then does not count as a use of the assigned symbol.
        """
        return self._choice((value,)) if self.expressions[value][0] in _NAMING else value

    def declared(self, value: int, index: int) -> int:
        return value if index == op.NO_SYMBOL else self.add(op.DECLARED, value, index)

    def variable(self) -> tuple[int, list[int]]:
        """Return a new expression, and the list to which its possible values can be added later."""
        options: list[int] = []
        self.flow.choices.append(options)
        return self.add(op.EITHER, len(self.flow.choices) - 1), options

    def function(self, function: Function) -> int:
        self.flow.functions.append(function)
        return self.add(op.FUNCTION, len(self.flow.functions) - 1)

    def class_(self, declared: Class) -> int:
        self.flow.classes.append(declared)
        declared.expression = self.add(op.CLASS, len(self.flow.classes) - 1)
        return declared.expression

    def container(self, shape: int, items: dict[str, int]) -> int:
        self.flow.containers.append(items)
        return self.add(op.CONTAINER, shape, len(self.flow.containers) - 1)

    def sequence(self, elements: list[int]) -> int:
        if len(elements) > _MOST_POSITIONS:
            return self.collection(self.either(self._few_literals(elements)))
        return self.container(op.SEQUENCE, dict(zip(_POSITIONS, elements, strict=False)))

    def collection(self, element: int, shape: int = op.SEQUENCE) -> int:
        return self.container(shape, {op.ANY_KEY: element})

    def items_of(self, expression: int) -> dict[str, int] | None:
        """Return the items that a container was written with, or None if the expression is not a container."""
        operation, _, index = self.expressions[expression]
        return self.flow.containers[index] if operation == op.CONTAINER else None

    def set_result(self, function: Function, first_parameter: int, returned: list[int], annotation: int) -> None:
        kept, pending, seen = [], list(returned), set()
        while pending:
            value = pending.pop()
            if value in seen:
                continue
            seen.add(value)
            operation, first, second = self.expressions[value]
            if value == first_parameter > DATA or (operation == op.TYPED and second == first_parameter > DATA):
                function.returns_first = True
            elif operation == op.EITHER:
                pending += self.flow.choices[first]
            else:
                kept.append(value)
        function.result = self.typed(annotation, self.either(self._few_literals(kept)))

    def store_attribute(self, owner: int, name: str, value: int) -> None:
        if owner > DATA and value != NOTHING:
            self.flow.attribute_stores.append((owner, name, value))

    def store_item(self, container: int, key: int, value: int) -> None:
        if container > DATA and value != NOTHING:
            self.flow.item_stores.append((container, key, value))

    def use(self, expression: int) -> int:
        if (operation := self.expressions[expression][0]) in _NAMING:
            self._uses.add((expression, self.caller))
        elif operation == op.EITHER:
            self._read_choices.add(expression)
        return expression

    def use_as_type(self, expression: int) -> int:
        if self.expressions[expression][0] in _NAMING:
            self._type_uses.add((expression, self.caller))
        return expression

    def call(
        self, callee: int, name: str, line: int, arguments: Iterable[tuple[int | str, int]] = (), implicit: bool = False
    ) -> None:
        key = (callee, name, implicit)
        index = self._callees.get(key)
        if index is None:
            index = self._callees[key] = len(self.flow.callees)
            self.flow.callees.append(Callee(callee, name, implicit))
        self._sites.append((line, self.caller, index))
        if arguments and callee > DATA:
            given = self.flow.callees[index].arguments
            for slot, value in arguments:
                if slot in given:
                    given[slot].append(value)
                else:
                    given[slot] = [value]

    def finish(self) -> Flow:
        flow = self.flow
        flow.expressions = self.expressions
        for callee in flow.callees:
            for slot, values in callee.arguments.items():
                if len(values) > 1:
                    callee.arguments[slot] = self._few_literals(values)
        if self._sites:
            flow.site_lines, flow.site_callers, flow.site_callees = map(list, zip(*sorted(self._sites), strict=True))
        if self._type_uses:
            flow.only_types = sorted(dict(self._type_uses).keys() - dict(self._uses).keys())
        flow.read_in_choices = self._declarations_in_read_choices()
        flow.computed_names = [(*key, caller) for key, caller in self._computed_names.items()]
        for expression, user in sorted(self._uses | self._type_uses):
            flow.uses.setdefault(expression, []).append(user)
        flow.attribute_stores = list(dict.fromkeys(flow.attribute_stores))
        flow.item_stores = list(dict.fromkeys(flow.item_stores))
        return flow

    def _declarations_in_read_choices(self) -> list[int]:
        pending, seen = list(self._read_choices), set(self._read_choices)
        while pending:
            operation, index, _ = self.expressions[pending.pop()]
            if operation == op.EITHER:
                pending += set(self.flow.choices[index]) - seen
                seen.update(self.flow.choices[index])
        return sorted(each for each in seen if self.expressions[each][0] in _DECLARING)

    def _choice(self, options: tuple[int, ...]) -> int:
        index = self._choices.get(options)
        if index is None:
            index, listed = self.variable()
            listed += options
            self._choices[options] = index
        return index

    def _few_literals(self, values: list[int]) -> list[int]:
        """Return the distinct values, with `DATA` instead of the literals if there are many of them."""
        distinct = set(values)
        if len(distinct) > _MOST_LITERALS:
            literals = [value for value in distinct if self.expressions[value][0] == op.LITERAL]
            if len(literals) > _MOST_LITERALS:
                distinct = distinct.difference(literals) | {DATA}
        return sorted(distinct)
