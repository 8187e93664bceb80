"""Chooses among the overloads of a function by the arguments of a call.

The result is the overloads that the call may run. If more than one is left, the call stays undetermined. There are
three phases:

1. Keep the overloads that accept the number of arguments and their labels.
2. If several remain, grade how each argument fits its parameter, and drop the overloads with an impossible fit.
3. Choose the overload that beats all the others, if there is one.

For example, with `log(int)`, `log(Object)` and `log(int, int)`, the call `log(1)` loses the third in phase 1. Its
argument fits `int` exactly and `Object` by conversion, so `log(int)` wins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import ANY_LABEL, Declaration
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.hierarchy import Ancestry
from coresample.resolve.declarations.namespaces import Entry, Namespace, Unit
from coresample.resolve.declarations.resolutions import AS_VALUE, Resolution, ResolutionKind

MAX_OVERLOADS = 256

# These grades say how well an argument fits a parameter, from worst to best.
_NO, _PERHAPS, _CONVERTED, _EXACT = range(4)
_WIDENING = {("integer", "real"), ("character", "integer"), ("character", "real")}

Overload = list[Entry]
"""All the declarations of one function, such as its prototype and its definition."""


class Arguments(NamedTuple):
    values: Sequence[Resolution]
    labels: Sequence[str]
    awaited: bool


class _Scored(NamedTuple):
    overload: Overload
    entry: Entry
    wanted: list[Resolution]
    """The type of the parameter that each argument goes to."""
    fits: list[int]

    @property
    def simplicity(self) -> tuple[bool, bool]:
        """Rank overloads so that those without defaults or variadics are preferred."""
        return len(self.entry.declaration.parameters) == len(self.wanted), not self.entry.has(op.VARIADIC)


def choose_overloads(
    context: Context, unit: Unit, candidates: Sequence[Entry], arguments: Arguments | None
) -> list[Overload]:
    """Return the overloads that the call may run."""
    if unit.rules.one_function_per_name or any(entry.unit.rules.one_function_per_name for entry in candidates):
        return [list(candidates)]
    overloads = _grouped(unit, candidates)
    if arguments is None:
        return overloads
    fitting = []
    for overload in overloads:
        # Default values may appear only in the prototype, so take the declaration that requires the fewest.
        entry = min(overload, key=lambda each: each.declaration.required)
        slots = _parameter_indexes(entry.declaration, arguments, ordered=entry.unit.rules.ordered_labels)
        if slots is not None:
            fitting.append((overload, entry, slots))
    scored = []
    for overload, entry, slots in fitting if len(fitting) > 1 else ():
        wanted = [context.resolve(entry.unit, entry.declaration.parameters[slot], AS_VALUE) for slot in slots]
        fits = [_fit(context, unit, *pair) for pair in zip(arguments.values, wanted, strict=True)]
        if _NO not in fits:
            scored.append(_Scored(overload, entry, wanted, fits))
    scored = _by_awaiting(scored, awaited=arguments.awaited)
    scored = _of_the_most_derived(context, unit, scored)
    best = [one for one in scored if all(other is one or _beats(context, unit, one, other) for other in scored)]
    return [one.overload for one in best or scored] or [overload for overload, _, _ in fitting]


def _grouped(unit: Unit, candidates: Sequence[Entry]) -> list[Overload]:
    groups: dict[object, Overload] = {}
    for entry in candidates:
        declared = entry.declaration
        owner = declared.owner if unit.rules.extensions == "imported" else op.UNKNOWN
        labels = tuple(declared.labels) if unit.rules.ordered_labels else ()
        container = None if unit.rules.conditional_imports else entry.container
        groups.setdefault((container, declared.profile, owner, labels), []).append(entry)
    return list(groups.values())


def _by_awaiting(scored: list[_Scored], *, awaited: bool) -> list[_Scored]:
    """Filter the overloads by whether the call is awaited.

    An `ASYNC` overload must be awaited. An `await` may belong to another call in the expression, so it only breaks
    ties.
    """
    plain = [one for one in scored if not one.entry.has(op.ASYNC)]
    if not awaited:
        return plain or scored
    taken = [one.wanted for one in scored if one.entry.has(op.ASYNC)]
    return [one for one in scored if one.entry.has(op.ASYNC) or one.wanted not in taken]


def _of_the_most_derived(context: Context, unit: Unit, scored: list[_Scored]) -> list[_Scored]:
    """Drop a base class's overloads if a derived class declares one that takes the arguments, however well they fit."""
    if not unit.rules.overrides_are_marked:
        return scored
    hiding = (one.entry for one in scored if not one.entry.has(op.OVERRIDE) and _PERHAPS not in one.fits)
    hidden = {base for entry in hiding for base in context.hierarchy.ancestry(entry.container).namespaces[1:]}
    return [one for one in scored if one.entry.container not in hidden] or scored


def _beats(context: Context, unit: Unit, one: _Scored, other: _Scored) -> bool:
    """Return whether `one` fits better wherever the parameter types differ or, if none do, whether it is simpler."""
    unknowns_differ = one.entry.unit.rules.converts_arguments
    better = [
        (ours == _EXACT > theirs)
        or (ours == theirs == _CONVERTED and _is_narrower(context, unit, a.namespace, b.namespace))
        for ours, theirs, a, b in zip(one.fits, other.fits, one.wanted, other.wanted, strict=True)
        if a != b or (a.namespace is None and unknowns_differ)
    ]
    return all(better) if better else one.simplicity > other.simplicity


def _is_narrower(context: Context, unit: Unit, one: Namespace | None, other: Namespace | None) -> bool:
    if one is None or other is None:
        return False
    return unit.rules.fits_all(other.name) or other in context.hierarchy.ancestry(one).namespaces


def _parameter_indexes(declared: Declaration, arguments: Arguments, *, ordered: bool) -> list[int] | None:
    """Return the index of the parameter that each argument goes to, or None if the function cannot take them."""
    count, is_variadic = len(declared.parameters), bool(declared.flags & op.VARIADIC)
    if len(arguments.values) < declared.required or (len(arguments.values) > count and not is_variadic):
        return None
    slots, following = list[int](), 0
    for label in arguments.labels or [""] * len(arguments.values):
        if label == ANY_LABEL:
            slot = count - 1
        elif ordered and label in declared.labels[following:]:
            slot = declared.labels.index(label, following)
        elif ordered and (label or not is_variadic or not slots):
            return None
        elif label:
            if label not in declared.labels:
                return None
            slot = declared.labels.index(label)
        else:
            slot = min(following, count - 1)
        slots.append(slot)
        following = slot + 1
    return slots


def _fit(context: Context, unit: Unit, value: Resolution, parameter: Resolution) -> int:
    """Grade how well an argument fits a parameter."""
    have, want, rules = value.namespace, parameter.namespace, unit.rules
    if have is None or want is None or value.kind is not ResolutionKind.INSTANCE:
        return _PERHAPS
    if have is want:
        pairs = zip(value.arguments, parameter.arguments, strict=False)
        return (
            _PERHAPS
            if any(a.namespace and b.namespace and a.namespace is not b.namespace for a, b in pairs)
            else _EXACT
        )
    ancestry = context.hierarchy.ancestry(have)
    from_family, to_family = _primitive_family(unit, have), _primitive_family(unit, want)
    if want in ancestry.namespaces or to_family == "any":
        return _CONVERTED
    if from_family and to_family:
        widens = from_family == to_family or (from_family, to_family) in _WIDENING
        return _CONVERTED if widens or rules.converts_arguments else _NO
    return _PERHAPS if _may_convert(unit, have, want, ancestry) else _NO


def _may_convert(unit: Unit, have: Namespace, want: Namespace, ancestry: Ancestry) -> bool:
    """Return whether `have` might be passed as `want`, although no known ancestor or primitive conversion says so."""
    rules = unit.rules
    if rules.converts_arguments or ancestry.unknown:
        return True
    if not want.external:
        # A literal or a function may be converted to one of the repository's own types.
        return have.external and (rules.converts_literals or want.has(op.INTERFACE))
    if have.external:
        return ancestry.external or not _primitive_family(unit, have)
    return ancestry.external and not _primitive_family(unit, want)


def _primitive_family(unit: Unit, namespace: Namespace) -> str:
    return unit.rules.primitives.get(namespace.name, "") if namespace.external else ""
