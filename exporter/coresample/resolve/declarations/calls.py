"""Decides whether something that looks like a call is one, what it runs, and what it returns."""

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Call
from coresample.resolve.declarations.context import Context, Search
from coresample.resolve.declarations.element_types import element_type
from coresample.resolve.declarations.extensions import find_extension, next_after_mixin, supplied_by_subclass
from coresample.resolve.declarations.lookup import resolve_name, self_of, visible_bindings
from coresample.resolve.declarations.namespaces import Unit
from coresample.resolve.declarations.overloads import Arguments
from coresample.resolve.declarations.resolutions import (
    AS_CALLEE,
    AS_TYPE,
    AS_VALUE,
    PRESUMED_EXTERNAL,
    CallOutcome,
    Resolution,
    ResolutionKind,
    instance_of,
    value_only,
)
from coresample.resolve.declarations.targets import call_constructor, call_functions, definitions


def resolve_call(context: Context, unit: Unit, index: int) -> CallOutcome:
    """Resolve the call at this index in the file's `calls`, and memoize the result."""
    found = context.outcomes.get((unit, index))
    if found is None:
        call = unit.names.calls[index]
        found = _Site(context, unit, call).resolve_call()
        if call.certainty == op.IN_MACRO and found.state == "unresolved":
            found = replace(found, state="undetermined")
        elif (
            call.certainty == op.IF_RESOLVED
            and found.state != "in_tree"
            and found.callee.kind is not ResolutionKind.FUNCTIONS
        ):
            found = replace(found, state="")
        context.outcomes[unit, index] = found
    return found


class _Site:
    """One call, of the form `receiver.name(arguments)` or `name(arguments)`."""

    def __init__(self, context: Context, unit: Unit, call: Call) -> None:
        self._context, self._unit, self._call = context, unit, call
        operation, first, self._name = unit.expressions[call.callee]
        while operation == op.GENERIC:
            operation, first, self._name = unit.expressions[first]
        self._names_a_type = operation == op.AS_TYPE
        self._scope: int | None = first if operation == op.NAME else None
        """The scope in which an unqualified name is looked up."""
        self._callee = context.resolve(unit, call.callee, AS_CALLEE)
        self._arguments = None
        if call.arguments is not None and unit.rules.overloads:
            values = [context.resolve(unit, argument, AS_VALUE) for argument in call.arguments]
            self._arguments = Arguments(values, call.labels, call.awaited)
        self._receiver = context.resolve(unit, first, AS_VALUE) if operation == op.MEMBER else None

    def resolve_call(self) -> CallOutcome:
        if self._receiver and (following := next_after_mixin(self._context, self._unit, self._receiver, self._name)):
            targets = tuple(each for entry in following.entries for each in definitions(self._unit, [entry]))
            return CallOutcome("in_tree", following, targets)
        self._look_beyond_members()
        callee = self._callee
        if callee.kind is ResolutionKind.FUNCTIONS:
            return self._run(callee) or self._hidden_overload() or CallOutcome("undetermined", callee)
        if (value := self._non_call_value()) is not None:
            return CallOutcome("", callee, result=value)
        if callee.entries and callee.entries[0].kind == op.VARIANT:
            return CallOutcome("in_tree", callee, callee.entries, value_only(callee))
        if (
            callee.kind is ResolutionKind.NAMESPACE
            and callee.namespace
            and callee.namespace.is_type
            and (
                not callee.namespace.external or (callee.namespace.owners is not None and callee.namespace.constructors)
            )
        ):
            return call_constructor(self._context, self._unit, callee, self._arguments)
        if (result := self._external_result()) is not None:
            return CallOutcome("outside", callee, result=result)
        return CallOutcome("unresolved" if callee.kind is ResolutionKind.MISSING else "undetermined", callee)

    def _look_beyond_members(self) -> None:
        """If the receiver's type lacks the name, look for it in extensions and subclasses."""
        context, unit, rules = self._context, self._unit, self._unit.rules
        callee, receiver, scope, arguments = self._callee, self._receiver, self._scope, self._arguments
        if receiver is not None and callee.kind is not ResolutionKind.FUNCTIONS and not callee.entries:
            scope = self._call.scope
        elif scope is not None and rules.implicit_self and not rules.receiver_is_parameter:
            if not all(entry.declaration.owner for entry in callee.entries):
                return
            receiver = self_of(context, unit, scope)
        else:
            return
        name = self._name
        if found := find_extension(context, unit, scope, receiver, name) or supplied_by_subclass(
            context, unit, receiver, name
        ):
            self._callee = found
            if found.kind is ResolutionKind.FUNCTIONS and arguments and rules.receiver_is_parameter:
                labels = ["", *arguments.labels] if arguments.labels else []
                self._arguments = arguments._replace(values=[receiver, *arguments.values], labels=labels)

    def _run(self, functions: Resolution) -> CallOutcome | None:
        return call_functions(self._context, self._unit, functions, functions.entries, self._arguments)

    def _hidden_overload(self) -> CallOutcome | None:
        """Look for an extension or an outer function that takes the arguments, when the nearest functions do not."""
        context, unit, scope = self._context, self._unit, self._scope
        if self._receiver is not None:
            found = find_extension(context, unit, self._call.scope, self._receiver, self._name)
            return self._run(found) if found else None
        if scope is None or unit.rules.inner_names_hide_overloads:
            return None
        for found in visible_bindings(Search(context, unit, self._name, AS_CALLEE), scope):
            if found.kind is ResolutionKind.FUNCTIONS and (taken := self._run(found)):
                return taken
        made = resolve_name(Search(context, unit, self._name, AS_TYPE), scope)
        if unit.rules.calls_construct and made.namespace is not None and made.entries:
            return call_constructor(context, unit, made, self._arguments)
        return None

    def _non_call_value(self) -> Resolution | None:
        """Return the value if this only reads an attribute, indexes an array or converts a value. Otherwise return
        None.
        """
        callee, call, unit = self._callee, self._call, self._unit
        if callee.entries and not self._names_a_type:
            if unit.rules.attributes_look_like_calls and callee.entries[0].kind == op.VALUE:
                return value_only(callee)
            if call.certainty in (op.UNLESS_DATA, op.IF_RESOLVED):
                if not call.arguments:
                    return callee
                return (
                    element_type(self._context, unit, callee)
                    if callee.kind is ResolutionKind.INSTANCE
                    else instance_of(callee)
                )
        if call.certainty == op.UNLESS_DATA and callee.kind is ResolutionKind.INSTANCE:
            return element_type(self._context, unit, callee)
        return None

    def _external_result(self) -> Resolution | None:
        """Return the call's result if it certainly runs external code. Otherwise return None."""
        callee, receiver, call, unit = self._callee, self._receiver, self._call, self._unit
        rules = unit.rules
        if (
            receiver is not None
            and receiver.kind is ResolutionKind.INSTANCE
            and call.name in rules.type_preserving_methods
        ):
            return value_only(receiver)
        if callee.kind is ResolutionKind.NAMESPACE and callee.namespace is not None and callee.namespace.external:
            if receiver is not None and receiver.arguments and call.name in rules.element_getters:
                return element_type(self._context, unit, receiver)
            makes_one = rules.calls_construct and callee.namespace.name[:1].isupper() and receiver is None
            makes_one |= self._names_a_type and callee.namespace.owners is not None
            return instance_of(callee) if makes_one else PRESUMED_EXTERNAL
        if callee.kind is ResolutionKind.PRESUMED_EXTERNAL and not callee.entries and call.name:
            spellings = (call.name, unit.expressions[call.callee][2])
            return PRESUMED_EXTERNAL if unit.family.callable_names.isdisjoint(spellings) else None
        return None
