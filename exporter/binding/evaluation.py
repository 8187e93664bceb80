"""Works out what an expression means."""

from exporter.binding.lookup import Doubts, Lookup, is_standard
from exporter.binding.meanings import (
    AS_CALLEE,
    AS_IMPORTED,
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    MISSING,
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
from exporter.languages.scoped.facts import Import

# Each step takes about ten of Python's frames.
_DEEPEST = 60


class Evaluation(Lookup):
    def __init__(self) -> None:
        super().__init__()
        self._known: dict[tuple[Unit, int, Wanted], Meaning] = {}
        self._open: list[tuple[Unit, int]] = []

    def result(self, unit: Unit, call: int) -> Meaning:
        raise NotImplementedError

    def meaning(self, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
        key = (unit, expression, wanted)
        found = self._known.get(key)
        if found is None:
            if not expression or (unit, expression) in self._open:
                return UNKNOWN
            if len(self._open) >= _DEEPEST:
                self.bounded.add(self._open[0][0])
                return UNKNOWN
            self._open.append((unit, expression))
            found = self._known[key] = self._evaluate(unit, expression, wanted)
            self._open.pop()
        return found

    def is_resolving(self, unit: Unit, written: Import) -> bool:
        path = written.path
        while (unit, path) not in self._open:
            operation, path, _ = unit.expressions[path]
            if operation != op.MEMBER:
                return False
        return True

    def exists(self, unit: Unit, written: Import) -> bool:
        return self.imported(unit, written, AS_IMPORTED).what is not Is.MISSING

    def member(self, unit: Unit, owner: Meaning, name: str, wanted: Wanted) -> Meaning:
        space, doubts, rules = owner.space, Doubts(), unit.rules
        if owner.what is Is.PRESUMED or (owner.what is Is.MISSING and owner.through):
            return Meaning(owner.what, through=owner.through)
        if space is None or owner.what is Is.FUNCTIONS or rules.primitives.get(space.name) == "any":
            return PRESUMED if wanted is AS_CALLEE and name in rules.built_in_members else UNKNOWN
        if name == rules.outer_word and space.parent is not None:
            return Meaning(Is.SPACE, space.parent)
        if not space.is_type:
            found = self.in_namespace(unit, space, name, wanted, doubts)
            if found is None and (doubts.external or is_standard(unit, space)):
                found = PRESUMED if doubts.external else Meaning(Is.SPACE, unit.family.external(name))
            is_closed = space.members and not doubts.unknown and not rules.dynamic and not rules.converts
            return (found or (MISSING if is_closed else UNKNOWN))._replace(via="import", through=owner.through)
        if space.name in unit.family.specialised and owner.arguments:
            return UNKNOWN
        found = self.in_type(unit, owner, name, wanted, doubts)
        if found is not None:
            is_direct = owner.what is Is.SPACE or owner.via == "receiver"
            return found._replace(via="receiver" if is_direct else "flow", through=None)
        if space.external and space.name in rules.pointers and owner.what is Is.INSTANCE:
            inner = self.member(unit, instance_of(owner.arguments[0]), name, wanted) if owner.arguments else UNKNOWN
            return inner if inner.entries else PRESUMED
        if space.external and owner.what is Is.INSTANCE and (wanted is not AS_CALLEE or name in unit.family.added):
            return PRESUMED
        if space.external or (name in rules.built_in_members and wanted is AS_CALLEE):
            return Meaning(Is.SPACE, unit.family.external(name), through=owner.through)
        if doubts.external:
            return PRESUMED
        return MISSING if rules.closed and not doubts.unknown and not rules.converts else UNKNOWN

    def element(self, unit: Unit, collection: Meaning) -> Meaning:
        for entry in collection.space.entries if collection.space else ():
            if entry.kind == op.TYPE and entry.declaration.type:
                collection = self.meaning(entry.unit, entry.declaration.type, AS_TYPE)
        if collection.space is None or not collection.space.external or not collection.arguments:
            return PRESUMED if collection.what is Is.PRESUMED else UNKNOWN
        is_first = collection.space.name in unit.rules.optionals | unit.rules.pointers
        return instance_of(collection.arguments[0 if is_first else -1])

    def _evaluate(self, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
        operation, first, second = unit.expressions[expression]
        match operation:
            case op.NAME if unit.depths[first] > _DEEPEST:
                self.bounded.add(unit)
                return UNKNOWN
            case op.NAME:
                return self.name(unit, first, second, wanted)
            case op.MEMBER:
                owner = self.meaning(unit, first, AS_TYPE if wanted in (AS_TYPE, AS_MACRO) else AS_VALUE)
                if owner.what is Is.FUNCTIONS and not unit.rules.overloads:
                    # A module may share its name with a function.
                    module = self.meaning(unit, first, AS_TYPE)
                    owner = module if module.space and not module.space.is_type else owner
                return self.member(unit, owner, second, wanted)
            case op.RESULT:
                return self.result(unit, first)
            case op.INSTANCE if second:
                found = unnamed(self.meaning(unit, first, AS_VALUE))
                return UNKNOWN if found.what is Is.MISSING else found
            case op.INSTANCE:
                return instance_of(self.meaning(unit, first, AS_TYPE))
            case op.AS_TYPE:
                return self._as_type(self.meaning(unit, first, AS_TYPE))
            case op.GENERIC:
                arguments = tuple(unnamed(self.meaning(unit, each, AS_TYPE)) for each in unit.names.lists[second])
                return self.meaning(unit, first, wanted)._replace(arguments=arguments)
            case op.MACRO:
                return self.meaning(unit, first, AS_MACRO)
            case op.PARAMETER:
                bound = unnamed(self.meaning(unit, first, AS_TYPE))
                return bound if wanted is AS_TYPE and bound.what is Is.SPACE else UNKNOWN
            case op.ELEMENT | op.UNWRAPPED | op.PART:
                return self._inside(unit, operation, self.meaning(unit, first, AS_VALUE), second)
        return self._fixed(unit, operation, first, wanted)

    def _fixed(self, unit: Unit, operation: int, first: object, wanted: Wanted) -> Meaning:
        if operation == op.BUILT_IN:
            return Meaning(Is.SPACE, unit.family.external(str(first)))
        assert isinstance(first, int)
        match operation:
            case op.ROOT:
                return Meaning(Is.SPACE, unit.family.root)
            case op.SELF:
                return self.self_of(unit, first)
            case op.SUPER:
                return self.self_of(unit, first)._replace(inherited=True)
            case op.OWN_TYPE if own := self.own_type(unit, first):
                # As `self::` in PHP, it may stand before a method of the instance.
                return Meaning(Is.SPACE, own, via="receiver")
            case op.OWN_NAMESPACE:
                return Meaning(Is.SPACE, unit.namespace(first))
        return UNKNOWN

    def _as_type(self, meaning: Meaning) -> Meaning:
        if meaning.inherited and meaning.space is not None:
            classes = [b for b in self.hierarchy.bases(meaning.space) if not (b.space and b.space.has(op.INTERFACE))]
            return classes[0]._replace(via="receiver") if classes else PRESUMED
        return meaning._replace(what=Is.SPACE) if meaning.what is Is.INSTANCE else meaning

    def _inside(self, unit: Unit, operation: int, outer: Meaning, position: int) -> Meaning:
        name = outer.space.name if outer.space is not None and outer.space.external else ""
        if operation == op.PART and name == op.TUPLE:
            return instance_of(outer.arguments[position]) if position < len(outer.arguments) else UNKNOWN
        if operation == op.PART:
            is_first = position == 0 and unit.rules.structural  # As in Go's `value, ok := table[key]`.
            return unnamed(outer) if is_first or outer.what is Is.PRESUMED else UNKNOWN
        if operation == op.ELEMENT or name in unit.rules.optionals | unit.rules.pointers:
            return self.element(unit, outer)
        return UNKNOWN if unit.rules.optionals and outer.what is not Is.PRESUMED else unnamed(outer)
