"""Chooses among the functions of one name, by the arguments of a call."""

from collections.abc import Sequence
from typing import NamedTuple

from exporter.binding.context import Context
from exporter.binding.meanings import AS_VALUE, Is, Meaning
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import ANY_LABEL, Declaration

MOST_OVERLOADS = 256

# How well an argument fits a parameter.
_NO, _PERHAPS, _CONVERTED, _EXACT = range(4)
_WIDENING = {("integer", "real"), ("character", "integer"), ("character", "real")}

Overload = list[Entry]
"""All the declarations of one function."""


class Given(NamedTuple):
    values: Sequence[Meaning]
    labels: Sequence[str]
    awaited: bool


class _Scored(NamedTuple):
    overload: Overload
    entry: Entry
    wanted: list[Meaning]
    """For each argument, the type of its parameter."""
    fits: list[int]

    @property
    def plainness(self) -> tuple[bool, bool]:
        """It needs no default, and takes a fixed number of arguments."""
        return len(self.entry.declaration.parameters) == len(self.wanted), not self.entry.has(op.VARIADIC)


def choose(context: Context, unit: Unit, candidates: Sequence[Entry], given: Given | None) -> list[Overload]:
    """The overloads that the call may mean."""
    if unit.rules.one_function_per_name or any(entry.unit.rules.one_function_per_name for entry in candidates):
        return [list(candidates)]
    overloads = _grouped(unit, candidates)
    if given is None:
        return overloads
    fitting = []
    for overload in overloads:
        # Defaults may stand in a prototype alone.
        entry = min(overload, key=lambda each: each.declaration.required)
        slots = _slots(entry.declaration, given, ordered=entry.unit.rules.ordered_labels)
        if slots is not None:
            fitting.append((overload, entry, slots))
    scored = []
    for overload, entry, slots in fitting if len(fitting) > 1 else ():
        wanted = [context.meaning(entry.unit, entry.declaration.parameters[slot], AS_VALUE) for slot in slots]
        fits = [_fit(context, unit, *pair) for pair in zip(given.values, wanted, strict=True)]
        if _NO not in fits:
            scored.append(_Scored(overload, entry, wanted, fits))
    scored = _by_awaiting(scored, awaited=given.awaited)
    best = [one for one in scored if all(other is one or _beats(context, unit, one, other) for other in scored)]
    return [one.overload for one in best or scored] or [overload for overload, _, _ in fitting]


def _grouped(unit: Unit, candidates: Sequence[Entry]) -> list[Overload]:
    groups: dict[object, Overload] = {}
    for entry in candidates:
        declared = entry.declaration
        owner = declared.owner if unit.rules.extensions == "imported" else op.UNKNOWN
        labels = tuple(declared.labels) if unit.rules.ordered_labels else ()
        groups.setdefault((entry.holder, declared.profile, owner, labels), []).append(entry)
    return list(groups.values())


def _by_awaiting(scored: list[_Scored], *, awaited: bool) -> list[_Scored]:
    """An `ASYNC` overload must be awaited. An `await` may be there for another call, so it only breaks a tie."""
    plain = [one for one in scored if not one.entry.has(op.ASYNC)]
    if not awaited:
        return plain or scored
    taken = [one.wanted for one in scored if one.entry.has(op.ASYNC)]
    return [one for one in scored if one.entry.has(op.ASYNC) or one.wanted not in taken]


def _beats(context: Context, unit: Unit, one: _Scored, other: _Scored) -> bool:
    """It takes each argument better than the other does, or in the same way; and is better somewhere."""
    unknowns_differ = one.entry.unit.rules.converts_arguments
    better = [
        (ours == _EXACT > theirs) or (ours == theirs == _CONVERTED and _is_narrower(context, unit, a.space, b.space))
        for ours, theirs, a, b in zip(one.fits, other.fits, one.wanted, other.wanted, strict=True)
        if a != b or (a.space is None and unknowns_differ)
    ]
    return all(better) if better else one.plainness > other.plainness


def _is_narrower(context: Context, unit: Unit, one: Space | None, other: Space | None) -> bool:
    if one is None or other is None:
        return False
    return unit.rules.fits_all(other.name) or other in context.hierarchy.ancestry(one).spaces


def _slots(declared: Declaration, given: Given, *, ordered: bool) -> list[int] | None:
    """The parameter that each argument goes to, if the call can mean this function."""
    count, is_variadic = len(declared.parameters), bool(declared.flags & op.VARIADIC)
    if len(given.values) < declared.required or (len(given.values) > count and not is_variadic):
        return None
    slots, following = list[int](), 0
    for label in given.labels or [""] * len(given.values):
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


def _fit(context: Context, unit: Unit, value: Meaning, parameter: Meaning) -> int:
    have, want, rules = value.space, parameter.space, unit.rules
    if have is None or want is None or value.what is not Is.INSTANCE:
        return _PERHAPS
    if have is want:
        pairs = zip(value.arguments, parameter.arguments, strict=False)
        return _PERHAPS if any(a.space and b.space and a.space is not b.space for a, b in pairs) else _EXACT
    ancestry = context.hierarchy.ancestry(have)
    from_family, to_family = (rules.primitives.get(space.name, "") if space.external else "" for space in (have, want))
    if want in ancestry.spaces or to_family == "any":
        return _CONVERTED
    if from_family and to_family:
        widens = from_family == to_family or (from_family, to_family) in _WIDENING
        return _CONVERTED if widens or rules.converts_arguments else _NO
    if rules.converts_arguments or ancestry.unknown or (have.external and not from_family and want.external):
        return _PERHAPS
    if want.external:
        return _PERHAPS if ancestry.external and not (to_family and not have.external) else _NO
    # A literal, or a function, may be made into one of the tree's own types.
    return _PERHAPS if have.external and (rules.converts_literals or want.has(op.INTERFACE)) else _NO
