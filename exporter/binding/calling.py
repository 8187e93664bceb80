"""Says whether something that is written as a call is one, what it runs, and what it gives back."""

from exporter.binding.callees import extension, left_to_heirs
from exporter.binding.contents import element
from exporter.binding.context import Context, Search
from exporter.binding.lookup import in_sight, plain_name, self_of
from exporter.binding.meanings import AS_CALLEE, AS_TYPE, AS_VALUE, PRESUMED, Is, Meaning, Outcome, instance_of, unnamed
from exporter.binding.overloads import Given
from exporter.binding.spaces import Unit
from exporter.binding.targets import construct, run
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Call


def outcome(context: Context, unit: Unit, place: int) -> Outcome:
    """Of the call at that place in the file's `calls`."""
    found = context.outcomes.get((unit, place))
    if found is None:
        call = unit.names.calls[place]
        found = _Site(context, unit, call).outcome()
        if call.certainty == op.IN_MACRO and found.state == "unresolved":
            found = found._replace(state="undetermined")
        elif call.certainty == op.IF_PLACED and found.state != "in_tree" and found.callee.what is not Is.FUNCTIONS:
            found = found._replace(state="")
        context.outcomes[unit, place] = found
    return found


class _Site:
    """One call, taken apart: `receiver.name(given)`, or `name(given)`."""

    def __init__(self, context: Context, unit: Unit, call: Call) -> None:
        self._context, self._unit, self._call = context, unit, call
        operation, first, self._name = unit.expressions[call.callee]
        while operation == op.GENERIC:
            operation, first, self._name = unit.expressions[first]
        self._names_a_type = operation == op.AS_TYPE
        self._scope: int | None = first if operation == op.NAME else None
        """Where a plain name is looked up."""
        self._callee = context.meaning(unit, call.callee, AS_CALLEE)
        self._given = None
        if call.arguments is not None and unit.rules.overloads:
            values = [context.meaning(unit, argument, AS_VALUE) for argument in call.arguments]
            self._given = Given(values, call.labels, call.awaited)
        self._receiver = context.meaning(unit, first, AS_VALUE) if operation == op.MEMBER else None

    def outcome(self) -> Outcome:
        self._look_beyond_members()
        callee = self._callee
        if callee.what is Is.FUNCTIONS:
            return self._run(callee) or self._hidden_overload() or Outcome("undetermined", callee)
        if (value := self._data()) is not None:
            return Outcome("", callee, result=value)
        if callee.entries and callee.entries[0].kind == op.VARIANT:
            return Outcome("in_tree", callee, callee.entries, unnamed(callee))
        if callee.what is Is.SPACE and callee.space and callee.space.is_type and not callee.space.external:
            return construct(self._context, self._unit, callee, self._given)
        if (result := self._external_result()) is not None:
            return Outcome("outside", callee, result=result)
        return Outcome("unresolved" if callee.what is Is.MISSING else "undetermined", callee)

    def _look_beyond_members(self) -> None:
        """Where the receiver's type lacks the name, an extension or an heir may have it."""
        context, unit, rules = self._context, self._unit, self._unit.rules
        callee, receiver, scope, given = self._callee, self._receiver, self._scope, self._given
        if receiver is not None and callee.what is not Is.FUNCTIONS and not callee.entries:
            scope = self._call.scope
        elif scope is not None and rules.implicit_self and not rules.receiver_is_parameter:
            if not all(entry.declaration.owner for entry in callee.entries):
                return
            receiver = self_of(context, unit, scope)
        else:
            return
        name = self._name
        if found := extension(context, unit, scope, receiver, name) or left_to_heirs(context, unit, receiver, name):
            self._callee = found
            if found.what is Is.FUNCTIONS and given and rules.receiver_is_parameter:
                labels = ["", *given.labels] if given.labels else []
                self._given = given._replace(values=[receiver, *given.values], labels=labels)

    def _run(self, functions: Meaning) -> Outcome | None:
        return run(self._context, self._unit, functions, functions.entries, self._given)

    def _hidden_overload(self) -> Outcome | None:
        """The nearest functions take other arguments. An extension, or something further out, may take these."""
        context, unit, scope = self._context, self._unit, self._scope
        if self._receiver is not None:
            found = extension(context, unit, self._call.scope, self._receiver, self._name)
            return self._run(found) if found else None
        if scope is None or unit.rules.inner_names_hide_overloads:
            return None
        for found in in_sight(Search(context, unit, self._name, AS_CALLEE), scope):
            if found.what is Is.FUNCTIONS and (taken := self._run(found)):
                return taken
        made = plain_name(Search(context, unit, self._name, AS_TYPE), scope)
        if unit.rules.calls_construct and made.space is not None and made.entries:
            return construct(context, unit, made, self._given)
        return None

    def _data(self) -> Meaning | None:
        """The value, if this reads an attribute, indexes an array or converts something, and calls nothing."""
        callee, call, unit = self._callee, self._call, self._unit
        if callee.entries and not self._names_a_type:
            if unit.rules.attributes_look_like_calls and callee.entries[0].kind == op.VALUE:
                return unnamed(callee)
            if call.certainty in (op.UNLESS_DATA, op.IF_PLACED):
                if not call.arguments:
                    return callee
                return element(self._context, unit, callee) if callee.what is Is.INSTANCE else instance_of(callee)
        if call.certainty == op.UNLESS_DATA and callee.what is Is.INSTANCE:
            return element(self._context, unit, callee)
        return None

    def _external_result(self) -> Meaning | None:
        """What the call gives back, if it surely runs external code."""
        callee, receiver, call, unit = self._callee, self._receiver, self._call, self._unit
        rules = unit.rules
        if receiver is not None and receiver.what is Is.INSTANCE and call.name in rules.keeping:
            return unnamed(receiver)
        if callee.what is Is.SPACE and callee.space is not None and callee.space.external:
            if receiver is not None and receiver.arguments and call.name in rules.element_getters:
                return element(self._context, unit, receiver)
            makes_one = rules.calls_construct and callee.space.name[:1].isupper() and receiver is None
            return instance_of(callee) if makes_one else PRESUMED
        if callee.what is Is.PRESUMED and not callee.entries and call.name:
            spellings = (call.name, unit.expressions[call.callee][2])
            return PRESUMED if unit.family.callable_names.isdisjoint(spellings) else None
        return None
