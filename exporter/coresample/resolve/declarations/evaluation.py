"""Resolves one expression according to its operation. Call it through `Context.resolve`, which memoizes it."""

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.calls import resolve_call
from coresample.resolve.declarations.context import MAX_DEPTH, Context, Search
from coresample.resolve.declarations.element_types import assigned_part, element_type, unwrapped
from coresample.resolve.declarations.lookup import own_type, resolve_member, resolve_name, self_of
from coresample.resolve.declarations.namespaces import Unit
from coresample.resolve.declarations.resolutions import (
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    PRESUMED_EXTERNAL,
    UNKNOWN,
    Resolution,
    ResolutionKind,
    WantedKinds,
    instance_of,
    value_only,
)


def evaluate(context: Context, unit: Unit, expression: int, wanted: WantedKinds) -> Resolution:
    operation, first, second = unit.expressions[expression]
    resolve = context.resolve
    match operation:
        case op.NAME if unit.depths[first] > MAX_DEPTH:
            context.limited_units.add(unit)
            return UNKNOWN
        case op.NAME:
            return resolve_name(Search(context, unit, second, wanted), first)
        case op.MEMBER:
            return resolve_member(context, unit, _owner(context, unit, first, wanted), second, wanted)
        case op.RESULT:
            return resolve_call(context, unit, first).result
        case op.INSTANCE if second:
            found = value_only(resolve(unit, first, AS_VALUE))
            return UNKNOWN if found.kind is ResolutionKind.MISSING else found
        case op.INSTANCE:
            return instance_of(resolve(unit, first, AS_TYPE))
        case op.AS_TYPE:
            return _as_type(context, resolve(unit, first, AS_TYPE))
        case op.GENERIC:
            arguments = tuple(value_only(resolve(unit, each, AS_TYPE)) for each in unit.names.lists[second])
            return replace(resolve(unit, first, wanted), arguments=arguments)
        case op.MACRO:
            return resolve(unit, first, AS_MACRO)
        case op.PARAMETER:
            bound = value_only(resolve(unit, first, AS_TYPE))
            return bound if wanted is AS_TYPE and bound.kind is ResolutionKind.NAMESPACE else UNKNOWN
        case op.ELEMENT:
            return element_type(context, unit, resolve(unit, first, AS_VALUE))
        case op.UNWRAPPED:
            return unwrapped(context, unit, resolve(unit, first, AS_VALUE))
        case op.PART:
            return assigned_part(unit, resolve(unit, first, AS_VALUE), second)
        case op.BUILT_IN:
            return Resolution(ResolutionKind.NAMESPACE, unit.family.external(first))
    return _resolve_keyword(context, unit, operation, first)


def _resolve_keyword(context: Context, unit: Unit, operation: int, scope: int) -> Resolution:
    """Resolve a keyword that refers to something around the scope, such as `self`, `super` or `crate`."""
    match operation:
        case op.ROOT:
            return Resolution(ResolutionKind.NAMESPACE, unit.family.root)
        case op.SELF:
            return self_of(context, unit, scope)
        case op.SUPER:
            return replace(self_of(context, unit, scope), inherited=True)
        case op.OWN_TYPE if own := own_type(context, unit, scope):
            # A word such as `self::` or `Self` may qualify an instance method too.
            return Resolution(ResolutionKind.NAMESPACE, own, via="receiver")
        case op.OWN_NAMESPACE:
            return Resolution(ResolutionKind.NAMESPACE, unit.enclosing_namespace(scope))
    return UNKNOWN


def _owner(context: Context, unit: Unit, expression: int, wanted: WantedKinds) -> Resolution:
    """Resolve the owner of a member. If a module and a function share the owner's name, choose the module."""
    owner = context.resolve(unit, expression, AS_TYPE if wanted in (AS_TYPE, AS_MACRO) else AS_VALUE)
    if owner.kind is not ResolutionKind.FUNCTIONS or unit.rules.overloads:
        return owner
    module = context.resolve(unit, expression, AS_TYPE)
    return module if module.namespace and not module.namespace.is_type else owner


def _as_type(context: Context, resolution: Resolution) -> Resolution:
    if resolution.inherited and resolution.namespace is not None:
        bases = context.hierarchy.bases(resolution.namespace)
        parent = next((base for base in bases if not (base.namespace and base.namespace.has(op.INTERFACE))), None)
        return replace(parent, via="receiver") if parent else PRESUMED_EXTERNAL
    return (
        replace(resolution, kind=ResolutionKind.NAMESPACE) if resolution.kind is ResolutionKind.INSTANCE else resolution
    )
