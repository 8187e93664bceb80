"""Connects the repository's types to the outside types that they extend or implement."""

from collections.abc import Iterator

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.namespaces import Entry, Unit
from coresample.resolve.declarations.resolutions import AS_VALUE, ResolutionKind
from coresample.resolve.declarations.targets import definitions


def implementations(context: Context, unit: Unit, call: op.Call) -> list[Entry]:
    """Return our methods that a call may run, if its receiver is of an outside type."""
    operation, owner, name = unit.expressions[call.callee]
    if operation != op.MEMBER or name not in unit.family.callable_names:
        return []
    receiver = context.resolve(unit, owner, AS_VALUE)
    interface = receiver.namespace
    if receiver.kind is not ResolutionKind.INSTANCE or receiver.exact or interface is None or not interface.external:
        return []
    methods = context.overrides.of_outside_method(unit, interface, name)
    count = None if call.arguments is None else len(call.arguments)
    fitting = [each for each in methods if count is None or each.has(op.VARIADIC) or _takes(each, count)]
    return [entry for method in fitting for entry in definitions(method.unit, [method])]


def with_outside_base(context: Context, unit: Unit) -> Iterator[tuple[Entry, Entry]]:
    """Yield each type of the file that has an outside or unknown base, paired with itself and each ancestor of ours."""
    for entry in unit.entries:
        if entry and entry.kind == op.TYPE and entry.namespace:
            ancestry = context.hierarchy.ancestry(entry.namespace)
            if ancestry.external or ancestry.unknown:
                yield from ((entry, symbol) for namespace in ancestry.namespaces for symbol in namespace.symbols)


def _takes(method: Entry, count: int) -> bool:
    return method.declaration.required <= count <= len(method.declaration.labels)
