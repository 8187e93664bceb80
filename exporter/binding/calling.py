"""Says what a call runs, and what it gives back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exporter.binding.evaluation import Evaluation
from exporter.binding.lookup import Doubts, nearest
from exporter.binding.meanings import AS_CALLEE, AS_TYPE, AS_VALUE, PRESUMED, UNKNOWN, Is, Meaning, instance_of, unnamed
from exporter.binding.overloads import Given, choose
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Call
from exporter.languages.scoped.rules import Rules

MOST_TARGETS = 48
_MOST_OVERLOADS = 256
EXTENSION_MARK = "."
"""Before the name of a function that is called as a member of its `owner`."""


class Outcome(NamedTuple):
    state: str
    """Empty if it is no call after all."""
    callee: Meaning = UNKNOWN
    targets: tuple[Entry, ...] = ()
    result: Meaning = UNKNOWN


class Calling(Evaluation):
    def __init__(self) -> None:
        super().__init__()
        self._outcomes: dict[tuple[Unit, int], Outcome] = {}

    def result(self, unit: Unit, call: int) -> Meaning:
        return self.outcome(unit, call).result

    def outcome(self, unit: Unit, place: int) -> Outcome:
        found = self._outcomes.get((unit, place))
        if found is None:
            call = unit.names.calls[place]
            found = self._call(unit, call)
            if call.certainty == op.IN_MACRO and found.state == "unresolved":
                found = found._replace(state="undetermined")
            elif call.certainty == op.IF_PLACED and found.state != "in_tree":
                is_ambiguous = found.callee.what is Is.FUNCTIONS
                found = found if is_ambiguous else found._replace(state="")
            self._outcomes[unit, place] = found
        return found

    def _call(self, unit: Unit, call: Call) -> Outcome:
        operation, first, name = unit.expressions[call.callee]
        while operation == op.GENERIC:
            operation, first, name = unit.expressions[first]
        callee, given = self.meaning(unit, call.callee, AS_CALLEE), self._given(unit, call)
        receiver = self.meaning(unit, first, AS_VALUE) if operation == op.MEMBER else None
        if receiver is not None and callee.what is not Is.FUNCTIONS and not callee.entries:
            callee = self._extension(unit, call.scope, receiver, name) or self._in_heirs(unit, receiver, name) or callee
            if callee.what is Is.FUNCTIONS and given and unit.rules.receiver_is_parameter:
                given = Given([receiver, *given.values], ["", *given.labels] if given.labels else ())
        elif operation == op.NAME and unit.rules.implicit_self and not unit.rules.receiver_is_parameter:
            may_be_a_member = all(entry.declaration.owner for entry in callee.entries)
            if may_be_a_member:
                own = self.self_of(unit, first)
                callee = self._extension(unit, first, own, name) or self._in_heirs(unit, own, name) or callee
        if unit.rules.dynamic and callee.entries and callee.entries[0].kind == op.VALUE and operation != op.AS_TYPE:
            return Outcome("", callee, result=unnamed(callee))  # An attribute's reader.
        if callee.what is Is.FUNCTIONS:
            found = self._functions(unit, callee, callee.entries, given)
            if found is None and operation == op.NAME:
                found = self._further_out(unit, first, name, given)
            if found is None and receiver and (extension := self._extension(unit, call.scope, receiver, name)):
                found = self._functions(unit, extension, extension.entries, given)
            return found or Outcome("undetermined", callee)
        if call.certainty in (op.UNLESS_DATA, op.IF_PLACED) and operation != op.AS_TYPE and callee.entries:
            is_indexed = callee.what is Is.INSTANCE and call.arguments
            value = self.element(unit, callee) if is_indexed else instance_of(callee) if call.arguments else callee
            return Outcome("", callee, result=value)
        if call.certainty == op.UNLESS_DATA and callee.what is Is.INSTANCE:
            return Outcome("", callee, result=self.element(unit, callee))
        return self._not_a_function(unit, call, callee, receiver, given)

    def _not_a_function(
        self, unit: Unit, call: Call, callee: Meaning, receiver: Meaning | None, given: Given | None
    ) -> Outcome:
        space, rules = callee.space, unit.rules
        if callee.entries and callee.entries[0].kind == op.VARIANT:
            return Outcome("in_tree", callee, callee.entries, unnamed(callee))
        if callee.what is Is.SPACE and space is not None and space.is_type and not space.external:
            return self._construction(unit, callee, space, given)
        if receiver is not None and receiver.what is Is.INSTANCE and call.name in rules.keeping:
            return Outcome("outside", callee, result=unnamed(receiver))
        if callee.what is Is.SPACE and space is not None and space.external:
            if receiver is not None and receiver.arguments and call.name in rules.element_getters:
                return Outcome("outside", callee, result=self.element(unit, receiver))
            makes_one = rules.calls_construct and space.name[:1].isupper() and receiver is None
            return Outcome("outside", callee, result=instance_of(callee) if makes_one else PRESUMED)
        if callee.what is Is.PRESUMED and not callee.entries:
            name = unit.expressions[call.callee][2]
            is_ours_too = not unit.family.callable_names.isdisjoint((call.name, name)) or not call.name
            return Outcome("undetermined", callee) if is_ours_too else Outcome("outside", callee, result=PRESUMED)
        return Outcome("unresolved" if callee.what is Is.MISSING else "undetermined", callee)

    def _construction(self, unit: Unit, callee: Meaning, space: Space, given: Given | None) -> Outcome:
        made = Meaning(Is.INSTANCE, space, arguments=callee.arguments)
        if space.name in unit.family.specialised and callee.arguments:
            return Outcome("undetermined", callee)
        for each in self.hierarchy.ancestry(space).spaces if unit.rules.inherits_constructors else [space]:
            if found := self._functions(unit, callee._replace(exact=True), each.constructors, given):
                return found._replace(result=made)
        if space.constructors and not unit.rules.inherits_constructors:
            return Outcome("undetermined", callee, result=made)
        declared = [entry for entry in space.entries if entry.kind == op.TYPE and entry.declaration.place >= 0]
        targets = nearest(unit, declared)[:1]
        return Outcome("in_tree" if targets else "undetermined", callee, tuple(targets), made)

    def _functions(self, unit: Unit, callee: Meaning, entries: Sequence[Entry], given: Given | None) -> Outcome | None:
        """None if no overload takes these arguments."""
        if not entries:
            return None
        if len(entries) > _MOST_OVERLOADS:
            self.bounded.add(unit)
            return Outcome("undetermined", callee._replace(entries=()))
        is_macro = entries[0].kind == op.MACRO_RULE
        overloads = [list(entries)] if is_macro else choose(self, unit, entries, given)
        if not overloads:
            return None
        results = {self._returned(overload[0], callee) for overload in overloads}
        result = results.pop() if len(results) == 1 else UNKNOWN
        if len(overloads) > 1:
            return Outcome("undetermined", callee, result=result)
        [overload] = overloads
        targets = self.definitions(unit, overload)
        if callee.space is not None and not callee.exact and not all(entry.has(op.FINAL) for entry in overload):
            method = next(entry for entry in overload if not entry.has(op.FINAL))
            heirs = [[entry] for entry in self.hierarchy.overrides(method, callee.space)]
            overrides = [target for heir in heirs for target in self.definitions(heir[0].unit, heir)]
            if len(set(overrides)) < MOST_TARGETS:
                targets = list(dict.fromkeys([*targets, *overrides]))
            else:
                self.bounded.add(unit)
        elif unit.rules.extensions == "primitive" and given and given.values and given.values[0].arguments:
            targets = list(dict.fromkeys([*targets, *self._dispatched(unit, overload[0], given.values[0])]))
        if len(targets) > MOST_TARGETS:
            self.bounded.add(unit)
            targets = []
        state = "in_tree" if targets else "outside" if overload[0].has(op.FOREIGN) else "undetermined"
        return Outcome(state, callee._replace(entries=tuple(overload)), tuple(targets), result)

    def _dispatched(self, unit: Unit, primitive: Entry, controlling: Meaning) -> Iterator[Entry]:
        """The operations of its name that the derived types declare beside themselves."""
        declared = primitive.declaration
        for heir in self.hierarchy.descendants(unit.family, controlling.space) if controlling.space else ():
            for entry in heir.parent.members.get(EXTENSION_MARK + declared.name, ()) if heir.parent else ():
                is_alike = len(entry.declaration.labels) == len(declared.labels) and not entry.has(op.PROTOTYPE)
                if is_alike and self.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space is heir:
                    yield entry

    def _returned(self, function: Entry, callee: Meaning) -> Meaning:
        if function.kind == op.CONSTRUCTOR:
            return Meaning(Is.INSTANCE, function.holder)
        unit, written = function.unit, function.declaration.type
        operation, inner, _ = unit.expressions[written]
        if operation == op.INSTANCE and unit.expressions[inner][0] == op.OWN_TYPE and callee.space is not None:
            return Meaning(Is.INSTANCE, callee.space)
        return unnamed(self.meaning(unit, written, AS_VALUE))

    def definitions(self, unit: Unit, overload: list[Entry]) -> list[Entry]:
        """A prototype leads to the definition that a linker would find."""
        overload = [entry for entry in overload if not entry.has(op.GENERATED)] or overload
        defined = [entry for entry in overload if not entry.has(op.PROTOTYPE)]
        if not defined:
            announced = overload[0].declaration
            named = overload[0].holder.members.get(announced.name, overload[0].holder.constructors)
            linkable = [e for e in named if e.kind == announced.kind and not e.has(op.PROTOTYPE | op.LOCAL)]
            defined = [entry for entry in linkable if entry.declaration.profile == announced.profile]
            prototypes = {entry.declaration.profile for entry in named if entry.has(op.PROTOTYPE)}
            if not defined and len(prototypes) == 1:
                defined = [
                    e
                    for e in linkable
                    if len(e.declaration.labels) == len(announced.labels) or not e.unit.rules.converts
                ]
            # What the header's own source file defines comes before a stand-in beside the caller.
            stem = _stem(overload[0].unit.path)
            defined = [entry for entry in defined if _stem(entry.unit.path) == stem] or defined
        return [entry for entry in nearest(unit, defined) if entry.declaration.place != op.NO_SYMBOL]

    def _given(self, unit: Unit, call: Call) -> Given | None:
        if call.arguments is None or not unit.rules.overloads:
            return None
        return Given([self.meaning(unit, argument, AS_VALUE) for argument in call.arguments], call.labels)

    def _further_out(self, unit: Unit, scope: int, name: str, given: Given | None) -> Outcome | None:
        """An inner function does not hide an outer one that takes other arguments."""
        if unit.rules.converts:
            return None
        for found in self.in_sight(unit, scope, name, AS_CALLEE, Doubts()):
            if found.what is Is.FUNCTIONS and (outcome := self._functions(unit, found, found.entries, given)):
                return outcome
        made = self.name(unit, scope, name, AS_TYPE)
        if unit.rules.calls_construct and made.space is not None and made.entries:
            return self._construction(unit, made, made.space, given)
        return None

    def _extension(self, unit: Unit, scope: int, receiver: Meaning, name: str) -> Meaning | None:
        """A function that is declared apart from the receiver's type, and is called as its member."""
        rules = unit.rules
        if rules.extensions == "attached":
            return None
        spaces = self.hierarchy.ancestry(receiver.space).spaces if receiver.space else []
        key = EXTENSION_MARK + name if rules.receiver_is_parameter else name
        if rules.extensions == "primitive":
            packages = (space.parent for space in spaces if space.parent)
            offered = [Meaning(Is.FUNCTIONS, entries=tuple(package.members.get(key, ()))) for package in packages]
        else:
            offered = list(self.in_sight(unit, scope, key, AS_CALLEE, Doubts()))
        owners = [
            (found, entry, self.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space)
            for found in offered
            for entry in found.entries
            if entry.kind == op.FUNCTION and entry.declaration.owner
        ]
        for space in (*spaces, None) if spaces else ():
            if fitting := [(found, entry) for found, entry, owner in owners if _is_same(owner, space, rules)]:
                entries = tuple(dict.fromkeys(entry for _, entry in fitting))
                return fitting[0][0]._replace(entries=entries, space=None, via="flow")
        if owners:
            # It may extend an external type that the receiver's inherits from.
            return UNKNOWN if receiver.via != "receiver" and any(space.external for space in spaces) else None
        is_imported = any(found.through and found.space and found.space.external for found in offered)
        return PRESUMED if is_imported else None

    def _in_heirs(self, unit: Unit, receiver: Meaning, name: str) -> Meaning | None:
        """A method that a base class or a mixin calls on itself, and leaves to its heirs."""
        if (
            not unit.rules.dynamic
            or receiver.via != "receiver"
            or receiver.what is not Is.INSTANCE
            or receiver.inherited
        ):
            return None
        assert receiver.space
        heirs = self.hierarchy.descendants(unit.family, receiver.space)
        found = (self.in_type(unit, Meaning(Is.INSTANCE, heir), name, AS_CALLEE, Doubts()) for heir in heirs)
        methods = {entry: None for each in found if each and each.what is Is.FUNCTIONS for entry in each.entries}
        return Meaning(Is.FUNCTIONS, entries=tuple(methods), via="receiver") if len(methods) == 1 else None


def _is_same(owner: Space | None, space: Space | None, rules: Rules) -> bool:
    """None stands for any type."""
    return owner is space or (space is None and owner is not None and rules.primitives.get(owner.name) == "any")


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]
