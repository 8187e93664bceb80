"""Finds the code that runs when a set of functions or a type is called."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.entries import nearest
from coresample.resolve.declarations.namespaces import EXTENSION_MARK, Entry, Unit
from coresample.resolve.declarations.overloads import MAX_OVERLOADS, Arguments, choose_overloads
from coresample.resolve.declarations.ownership import is_added
from coresample.resolve.declarations.resolutions import (
    AS_TYPE,
    AS_VALUE,
    UNKNOWN,
    CallOutcome,
    Resolution,
    ResolutionKind,
    value_only,
)

_MAX_TARGETS = 48


def call_functions(
    context: Context, unit: Unit, callee: Resolution, entries: Sequence[Entry], arguments: Arguments | None
) -> CallOutcome | None:
    """Resolve a call of one of these functions. Return None if no overload takes the arguments."""
    if not entries:
        return None
    if len(entries) > MAX_OVERLOADS:
        context.limited_units.add(unit)
        return CallOutcome("undetermined", replace(callee, entries=()))
    overloads = (
        [list(entries)] if entries[0].kind == op.MACRO_RULE else choose_overloads(context, unit, entries, arguments)
    )
    if not overloads:
        return None
    results = {_returned(context, overload[0], callee) for overload in overloads}
    result = results.pop() if len(results) == 1 else UNKNOWN
    if len(overloads) > 1:
        return CallOutcome("undetermined", callee, result=result)
    [overload] = overloads
    targets = tuple(
        dict.fromkeys([*definitions(unit, overload), *_dispatched(context, unit, callee, overload, arguments)])
    )
    if len(targets) > _MAX_TARGETS:
        context.limited_units.add(unit)
        targets = ()
    state = "in_tree" if targets else "outside" if overload[0].has(op.FOREIGN) else "undetermined"
    return CallOutcome(state, replace(callee, entries=tuple(overload)), targets, result)


def call_constructor(context: Context, unit: Unit, callee: Resolution, arguments: Arguments | None) -> CallOutcome:
    """Resolve a call of a type. If the type has no constructor, its own declaration is the target."""
    namespace, inherits = callee.namespace, unit.rules.inherits_constructors
    assert namespace
    if namespace.name in unit.family.specialised and callee.arguments:
        return CallOutcome("undetermined", callee)
    made = Resolution(ResolutionKind.INSTANCE, namespace, arguments=callee.arguments)
    for each in context.hierarchy.ancestry(namespace).method_order if inherits else [namespace]:
        if found := call_functions(context, unit, replace(callee, exact=True), each.constructors, arguments):
            # The caller depends on the class that it names, wherever the constructor is declared.
            if callee.entries and (each is not namespace or is_added(unit, callee)):
                found = replace(found, callee=callee)
            return replace(found, result=made)
    if namespace.constructors and not inherits:
        return CallOutcome("undetermined", callee, result=made)
    owners = namespace.owners
    declared = [
        each for each in namespace.symbols if each.kind == op.TYPE and (owners is None or each.unit.path in owners)
    ]
    targets = nearest(unit, declared)[:1]
    return CallOutcome("in_tree" if targets else "undetermined", callee, tuple(targets), made)


def definitions(unit: Unit, overload: list[Entry]) -> list[Entry]:
    """Return those declarations of one function that have its body."""
    if len(overload) > 1:
        overload = [entry for entry in overload if not entry.has(op.GENERATED)] or overload
    defined = [entry for entry in overload if not entry.has(op.PROTOTYPE)] or _linked(overload[0])
    return [entry for entry in nearest(unit, defined) if entry.declaration.symbol_index != op.NO_SYMBOL]


def _linked(prototype: Entry) -> list[Entry]:
    """Return the definitions that a linker would find for a prototype."""
    declared, container = prototype.declaration, prototype.container
    named = container.members.get(declared.name, container.constructors)
    linkable = [entry for entry in named if entry.kind == declared.kind and not entry.has(op.PROTOTYPE | op.LOCAL)]
    defined = [entry for entry in linkable if entry.declaration.profile == declared.profile]
    if not defined and len({entry.declaration.profile for entry in named if entry.has(op.PROTOTYPE)}) == 1:
        # There is only one prototype, so the definition must spell its parameter types differently.
        count = len(declared.labels)
        defined = [each for each in linkable if not each.unit.rules.overloads or len(each.declaration.labels) == count]
    # Prefer the source file that is named after the header to a stub that is closer to the caller.
    stem = _stem(prototype.unit.path)
    return [entry for entry in defined if _stem(entry.unit.path) == stem] or defined


def _dispatched(
    context: Context, unit: Unit, callee: Resolution, overload: list[Entry], arguments: Arguments | None
) -> list[Entry]:
    """Return the overrides that may run instead of the function, when the receiver is of a derived type."""
    method = next((entry for entry in overload if not entry.has(op.FINAL)), None)
    if method and callee.namespace is not None and not callee.exact:
        overrides = context.overrides.of_method(method, callee.namespace)
        found: dict[Entry, None] = {}
        for entry in overrides:
            found |= dict.fromkeys(definitions(entry.unit, [entry]))
            if len(found) >= _MAX_TARGETS:
                context.limited_units.add(unit)
                return []
        return list(found)
    if unit.rules.extensions == "beside_type" and arguments and arguments.values and arguments.values[0].arguments:
        return list(_in_subclass_packages(context, unit, overload[0], arguments.values[0]))
    return []


def _in_subclass_packages(context: Context, unit: Unit, function: Entry, receiver: Resolution) -> Iterator[Entry]:
    """Yield the functions with the same name that derived types declare in their own packages."""
    declared = function.declaration
    for subclass in context.hierarchy.descendants(unit.family, receiver.namespace) if receiver.namespace else ():
        for entry in subclass.parent.members.get(EXTENSION_MARK + declared.name, ()) if subclass.parent else ():
            is_alike = len(entry.declaration.labels) == len(declared.labels) and not entry.has(op.PROTOTYPE)
            if is_alike and context.resolve(entry.unit, entry.declaration.owner, AS_TYPE).namespace is subclass:
                yield entry


def _returned(context: Context, function: Entry, callee: Resolution) -> Resolution:
    if function.kind == op.CONSTRUCTOR:
        return Resolution(ResolutionKind.INSTANCE, function.container)
    unit, return_type = function.unit, function.declaration.type
    operation, inner, _ = unit.expressions[return_type]
    if operation == op.INSTANCE and unit.expressions[inner][0] == op.OWN_TYPE and callee.namespace is not None:
        return Resolution(ResolutionKind.INSTANCE, callee.namespace)
    return value_only(context.resolve(unit, return_type, AS_VALUE))


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]
