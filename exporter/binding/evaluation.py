"""Works out what an expression means, by its operation. `Context.meaning` remembers the answers."""

from exporter.binding.calling import outcome
from exporter.binding.contents import element, part, unwrapped
from exporter.binding.context import DEEPEST, Context, Search
from exporter.binding.lookup import member, own_type, plain_name, self_of
from exporter.binding.meanings import (
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    PRESUMED,
    UNKNOWN,
    Is,
    Meaning,
    Wanted,
    instance_of,
    unnamed,
)
from exporter.binding.spaces import Unit
from exporter.languages.scoped import facts as op


def evaluate(context: Context, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
    operation, first, second = unit.expressions[expression]
    meaning = context.meaning
    match operation:
        case op.NAME if unit.depths[first] > DEEPEST:
            context.bounded.add(unit)
            return UNKNOWN
        case op.NAME:
            return plain_name(Search(context, unit, second, wanted), first)
        case op.MEMBER:
            return member(context, unit, _owner(context, unit, first, wanted), second, wanted)
        case op.RESULT:
            return outcome(context, unit, first).result
        case op.INSTANCE if second:
            found = unnamed(meaning(unit, first, AS_VALUE))
            return UNKNOWN if found.what is Is.MISSING else found
        case op.INSTANCE:
            return instance_of(meaning(unit, first, AS_TYPE))
        case op.AS_TYPE:
            return _as_type(context, meaning(unit, first, AS_TYPE))
        case op.GENERIC:
            arguments = tuple(unnamed(meaning(unit, each, AS_TYPE)) for each in unit.names.lists[second])
            return meaning(unit, first, wanted)._replace(arguments=arguments)
        case op.MACRO:
            return meaning(unit, first, AS_MACRO)
        case op.PARAMETER:
            bound = unnamed(meaning(unit, first, AS_TYPE))
            return bound if wanted is AS_TYPE and bound.what is Is.SPACE else UNKNOWN
        case op.ELEMENT:
            return element(context, unit, meaning(unit, first, AS_VALUE))
        case op.UNWRAPPED:
            return unwrapped(context, unit, meaning(unit, first, AS_VALUE))
        case op.PART:
            return part(unit, meaning(unit, first, AS_VALUE), second)
        case op.BUILT_IN:
            return Meaning(Is.SPACE, unit.family.external(first))
    return _surrounding(context, unit, operation, first)


def _surrounding(context: Context, unit: Unit, operation: int, scope: int) -> Meaning:
    """The words for what lies around a scope."""
    match operation:
        case op.ROOT:
            return Meaning(Is.SPACE, unit.family.root)
        case op.SELF:
            return self_of(context, unit, scope)
        case op.SUPER:
            return self_of(context, unit, scope)._replace(inherited=True)
        case op.OWN_TYPE if own := own_type(context, unit, scope):
            # It may stand before a method of the instance too.
            return Meaning(Is.SPACE, own, via="receiver")
        case op.OWN_NAMESPACE:
            return Meaning(Is.SPACE, unit.namespace(scope))
    return UNKNOWN


def _owner(context: Context, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
    """Of a member. A module may share its name with a function."""
    owner = context.meaning(unit, expression, AS_TYPE if wanted in (AS_TYPE, AS_MACRO) else AS_VALUE)
    if owner.what is not Is.FUNCTIONS or unit.rules.overloads:
        return owner
    module = context.meaning(unit, expression, AS_TYPE)
    return module if module.space and not module.space.is_type else owner


def _as_type(context: Context, meaning: Meaning) -> Meaning:
    if meaning.inherited and meaning.space is not None:
        bases = context.hierarchy.bases(meaning.space)
        parent = next((base for base in bases if not (base.space and base.space.has(op.INTERFACE))), None)
        return parent._replace(via="receiver") if parent else PRESUMED
    return meaning._replace(what=Is.SPACE) if meaning.what is Is.INSTANCE else meaning
