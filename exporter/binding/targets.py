"""From the functions or the type that a call names, to the code that runs."""

from collections.abc import Iterator, Sequence

from exporter.binding.context import Context
from exporter.binding.entries import nearest
from exporter.binding.meanings import AS_TYPE, AS_VALUE, UNKNOWN, Is, Meaning, Outcome, unnamed
from exporter.binding.overloads import MOST_OVERLOADS, Given, choose
from exporter.binding.spaces import EXTENSION_MARK, Entry, Unit
from exporter.languages.scoped import facts as op

_MOST_TARGETS = 48


def run(context: Context, unit: Unit, callee: Meaning, entries: Sequence[Entry], given: Given | None) -> Outcome | None:
    """A call of one of these functions. None if no overload takes the arguments."""
    if not entries:
        return None
    if len(entries) > MOST_OVERLOADS:
        context.bounded.add(unit)
        return Outcome("undetermined", callee._replace(entries=()))
    overloads = [list(entries)] if entries[0].kind == op.MACRO_RULE else choose(context, unit, entries, given)
    if not overloads:
        return None
    results = {_returned(context, overload[0], callee) for overload in overloads}
    result = results.pop() if len(results) == 1 else UNKNOWN
    if len(overloads) > 1:
        return Outcome("undetermined", callee, result=result)
    [overload] = overloads
    targets = tuple(dict.fromkeys([*definitions(unit, overload), *_dispatched(context, unit, callee, overload, given)]))
    if len(targets) > _MOST_TARGETS:
        context.bounded.add(unit)
        targets = ()
    state = "in_tree" if targets else "outside" if overload[0].has(op.FOREIGN) else "undetermined"
    return Outcome(state, callee._replace(entries=tuple(overload)), targets, result)


def construct(context: Context, unit: Unit, callee: Meaning, given: Given | None) -> Outcome:
    """A call of a type. Where that has no constructor, its own declaration is the target."""
    space, inherits = callee.space, unit.rules.inherits_constructors
    assert space
    if space.name in unit.family.specialised and callee.arguments:
        return Outcome("undetermined", callee)
    made = Meaning(Is.INSTANCE, space, arguments=callee.arguments)
    for each in context.hierarchy.ancestry(space).method_order if inherits else [space]:
        if found := run(context, unit, callee._replace(exact=True), each.constructors, given):
            return found._replace(result=made)
    if space.constructors and not inherits:
        return Outcome("undetermined", callee, result=made)
    targets = nearest(unit, [entry for entry in space.symbols if entry.kind == op.TYPE])[:1]
    return Outcome("in_tree" if targets else "undetermined", callee, tuple(targets), made)


def definitions(unit: Unit, overload: list[Entry]) -> list[Entry]:
    """Of the declarations of one function, those with its code."""
    overload = [entry for entry in overload if not entry.has(op.GENERATED)] or overload
    defined = [entry for entry in overload if not entry.has(op.PROTOTYPE)] or _linked(overload[0])
    return [entry for entry in nearest(unit, defined) if entry.declaration.place != op.NO_SYMBOL]


def _linked(prototype: Entry) -> list[Entry]:
    """The definitions that a linker would find."""
    announced, holder = prototype.declaration, prototype.holder
    named = holder.members.get(announced.name, holder.constructors)
    linkable = [entry for entry in named if entry.kind == announced.kind and not entry.has(op.PROTOTYPE | op.LOCAL)]
    defined = [entry for entry in linkable if entry.declaration.profile == announced.profile]
    if not defined and len({entry.declaration.profile for entry in named if entry.has(op.PROTOTYPE)}) == 1:
        # The definition spells the types of its parameters in another way.
        count = len(announced.labels)
        defined = [each for each in linkable if not each.unit.rules.overloads or len(each.declaration.labels) == count]
    # What the header's own source file defines comes before a stand-in beside the caller.
    stem = _stem(prototype.unit.path)
    return [entry for entry in defined if _stem(entry.unit.path) == stem] or defined


def _dispatched(
    context: Context, unit: Unit, callee: Meaning, overload: list[Entry], given: Given | None
) -> list[Entry]:
    """What may run in the function's place, when the receiver is of a derived type."""
    method = next((entry for entry in overload if not entry.has(op.FINAL)), None)
    if method and callee.space is not None and not callee.exact:
        overrides = context.overrides.of_method(method, callee.space)
        found: dict[Entry, None] = {}
        for entry in overrides:
            found |= dict.fromkeys(definitions(entry.unit, [entry]))
            if len(found) >= _MOST_TARGETS:
                context.bounded.add(unit)
                return []
        return list(found)
    if unit.rules.extensions == "beside_type" and given and given.values and given.values[0].arguments:
        return list(_beside_heirs(context, unit, overload[0], given.values[0]))
    return []


def _beside_heirs(context: Context, unit: Unit, function: Entry, receiver: Meaning) -> Iterator[Entry]:
    """The functions of its name that the derived types have in their own packages."""
    declared = function.declaration
    for heir in context.hierarchy.descendants(unit.family, receiver.space) if receiver.space else ():
        for entry in heir.parent.members.get(EXTENSION_MARK + declared.name, ()) if heir.parent else ():
            is_alike = len(entry.declaration.labels) == len(declared.labels) and not entry.has(op.PROTOTYPE)
            if is_alike and context.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space is heir:
                yield entry


def _returned(context: Context, function: Entry, callee: Meaning) -> Meaning:
    if function.kind == op.CONSTRUCTOR:
        return Meaning(Is.INSTANCE, function.holder)
    unit, written = function.unit, function.declaration.type
    operation, inner, _ = unit.expressions[written]
    if operation == op.INSTANCE and unit.expressions[inner][0] == op.OWN_TYPE and callee.space is not None:
        return Meaning(Is.INSTANCE, callee.space)
    return unnamed(context.meaning(unit, written, AS_VALUE))


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]
