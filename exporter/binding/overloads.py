"""Chooses among the functions of one name, by the arguments of a call."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exporter.binding.evaluation import Evaluation
from exporter.binding.meanings import AS_VALUE, Is, Meaning
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import ANY_LABEL, Declaration

_NO, _PERHAPS, _CONVERTED, _EXACT = range(4)
_WIDENING = {("integer", "real"), ("character", "integer"), ("character", "real")}


class Given(NamedTuple):
    values: Sequence[Meaning]
    labels: Sequence[str]


def choose(evaluation: Evaluation, unit: Unit, candidates: Sequence[Entry], given: Given | None) -> list[list[Entry]]:
    """The overloads that the call may mean. Each is all the declarations of one function."""
    if any(each.rules.includes and not each.rules.overloads for each in (unit, *(entry.unit for entry in candidates))):
        return [list(candidates)]  # C has one function of a name, though its headers are read as C++.
    groups: dict[object, list[Entry]] = {}
    for entry in candidates:
        declared = entry.declaration
        key = entry.holder, declared.profile, declared.owner if unit.rules.extensions == "imported" else 0
        groups.setdefault((*key, tuple(declared.labels) if unit.rules.ordered_labels else ()), []).append(entry)
    if given is None:
        return list(groups.values())
    fitting = []
    for group in groups.values():
        # Defaults may stand in a prototype alone.
        entry = min(group, key=lambda each: each.declaration.required)
        slots = _slots(entry.declaration, given, ordered=entry.unit.rules.ordered_labels)
        if slots is not None:
            fitting.append((group, entry, slots))
    if len(fitting) < 2:
        return [group for group, _, _ in fitting]
    scored = []
    for group, entry, slots in fitting:
        wanted = [evaluation.meaning(entry.unit, entry.declaration.parameters[slot], AS_VALUE) for slot in slots]
        fits = [_fit(evaluation, unit, *pair) for pair in zip(given.values, wanted, strict=True)]
        if _NO not in fits:
            scored.append(_Scored(group, fits, wanted, len(entry.declaration.parameters) == len(slots), entry))

    def is_narrower(one: Space | None, other: Space | None) -> bool:
        if one is None or other is None:
            return False
        return unit.rules.primitives.get(other.name) == "any" or other in evaluation.hierarchy.ancestry(one).spaces

    best = [one for one in scored if all(other is one or _beats(one, other, is_narrower) for other in scored)]
    return [one.group for one in best or scored] or [group for group, _, _ in fitting]


class _Scored(NamedTuple):
    group: list[Entry]
    fits: list[int]
    wanted: list[Meaning]
    fills_all: bool
    entry: Entry


def _beats(one: _Scored, other: _Scored, is_narrower: Callable[[Space | None, Space | None], bool]) -> bool:
    """It takes each argument as it is, or as the other does; and is better somewhere."""
    differing = [
        (ours == _EXACT > theirs) or (ours == theirs == _CONVERTED and is_narrower(a.space, b.space))
        for ours, theirs, a, b in zip(one.fits, other.fits, one.wanted, other.wanted, strict=True)
        if a != b or (a.space is None and one.entry.unit.rules.converts)
    ]
    if not all(differing):
        return False
    is_plainer = (one.fills_all, not one.entry.has(op.VARIADIC)) > (other.fills_all, not other.entry.has(op.VARIADIC))
    return bool(differing) or is_plainer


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


def _fit(evaluation: Evaluation, unit: Unit, value: Meaning, parameter: Meaning) -> int:
    have, want, rules = value.space, parameter.space, unit.rules
    if have is None or want is None or value.what is not Is.INSTANCE:
        return _PERHAPS
    if have is want:
        pairs = zip(value.arguments, parameter.arguments, strict=False)
        return _PERHAPS if any(a.space and b.space and a.space is not b.space for a, b in pairs) else _EXACT
    ancestry = evaluation.hierarchy.ancestry(have)
    from_family, to_family = (rules.primitives.get(space.name, "") if space.external else "" for space in (have, want))
    if want in ancestry.spaces or to_family == "any":
        return _CONVERTED
    if from_family and to_family:
        return (
            _CONVERTED if from_family == to_family or (from_family, to_family) in _WIDENING or rules.converts else _NO
        )
    if rules.converts or ancestry.unknown or (have.external and not from_family and want.external):
        return _PERHAPS
    if want.external:
        return _PERHAPS if ancestry.external and not (to_family and not have.external) else _NO
    # A literal, or a function, may be made into one of the tree's own types.
    return _PERHAPS if have.external and (rules.ordered_labels or want.has(op.INTERFACE)) else _NO
