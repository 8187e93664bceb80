"""Finds the result of reading an attribute of a value, and the functions that calling a value runs."""

from functools import partial

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.heap import Heap
from coresample.resolve.value_flow.hierarchy import Hierarchy
from coresample.resolve.value_flow.program import Binding, Program
from coresample.resolve.value_flow.values import CLASSES, FUNCTIONS, INSTANCES, KIND, NONE, SHIFT, Values, only

_MEMBERS_OF_MARKERS = {
    values.EXTERNAL: values.ONLY_EXTERNAL,
    values.EXTERNAL_INSTANCE: values.ONLY_EXTERNAL_MEMBER,
    values.MISSING: values.ONLY_MISSING,
    values.TOO_MANY: values.ONLY_TOO_MANY,
}
_STATIC = (*CLASSES, values.STATIC_SUPER)
_SUPERS = (values.SUPER, values.STATIC_SUPER)
_WITH_SUBCLASSES = (values.ANY_INSTANCE, values.ANY_SUBCLASS)
_FORWARDING = {"call": values.UNBOUND_METHOD, "apply": values.PARTIAL}


class Members(Heap):
    def __init__(self, program: Program, hierarchy: Hierarchy) -> None:
        super().__init__(program)
        self.hierarchy = hierarchy
        self._attribute_nodes: dict[tuple[int, str], int] = {}
        self._declarations: dict[tuple[int, str], list[int]] = {}
        self._constructors: dict[int, int] = {}

    def resolved(self, found: Binding) -> Values:
        return self.get(found) if isinstance(found, int) else found

    def attribute(self, owner: int, name: str) -> Values:
        kind = owner & KIND
        if kind == values.MARKER:
            return _MEMBERS_OF_MARKERS.get(owner, values.ONLY_UNKNOWN)
        if kind == values.LITERAL or (
            kind == values.CONTAINER and self.program.expressions[owner >> SHIFT][1] != op.RECORD
        ):
            return values.ONLY_EXTERNAL_MEMBER
        node = self._attribute_nodes.get((owner, name))
        if node is None:
            node = self._attribute_nodes[owner, name] = self.task(partial(self._attribute, owner, name))
        return self.get(node)

    def declarations(self, owner: int, name: str) -> list[int]:
        """Return the nodes of the members with this name that a class or an instance may have."""
        found = self._declarations.get((owner, name))
        if found is None:
            node, kind, hierarchy = owner >> SHIFT, owner & KIND, self.hierarchy
            static = kind in _STATIC
            if kind in _SUPERS:
                declarers = hierarchy.next_declarers(node, name, static)
            else:
                declarers = {hierarchy.declarer(hierarchy.order(node), name, static)}
                if kind in _WITH_SUBCLASSES:
                    declarers.update(hierarchy.overriders(node, name, static))
            found = self._declarations[owner, name] = sorted(
                self.program.module_of[each].base + hierarchy.members(each, static)[name]
                for each in declarers
                if each is not None
            )
        return found

    def functions_run_by(self, callee: int) -> Values:
        """Return the functions that a call of the value runs. For a class with no constructor, return the class."""
        subject, kind = callee >> SHIFT, callee & KIND
        if kind in CLASSES:
            node = self._constructors.get(callee)
            if node is None:
                node = self._constructors[callee] = self.task(partial(self._construct, callee))
            return self.get(node)
        if kind in INSTANCES:
            method = self.program.module_of[subject].conventions.call_method
            return (method and self.attribute(callee, method)) or values.ONLY_UNKNOWN
        if kind == values.MODULE:
            own = self.module_value(callee)
            return (
                NONE.union(*(self.functions_run_by(each) for each in own if each & KIND != kind)) or values.ONLY_UNKNOWN
            )
        return frozenset((callee,))

    def module_value(self, module: int) -> Values:
        """Return what a module exports as its whole value, as in `module.exports = Job`."""
        found = self.program.member(self.program.module_of[module >> SHIFT], WHOLE_MODULE)
        return NONE if found is None else self.resolved(found)

    def _construct(self, callee: int) -> Values:
        node = callee >> SHIFT
        instance = node << SHIFT | (values.INSTANCE if callee & KIND == values.CLASS else values.ANY_INSTANCE)
        names = self.program.module_of[node].conventions.constructors
        found = self.follow([each for name in names for each in self.declarations(instance, name)])
        if found is values.ONLY_TOO_MANY:
            return found
        has_own = any(self.declarations(node << SHIFT | values.INSTANCE, name) for name in names)
        functions = frozenset(each for each in found if each & KIND in FUNCTIONS)
        return functions if has_own else functions | only(node, values.CLASS)

    def _attribute(self, owner: int, name: str) -> Values:
        subject, kind = owner >> SHIFT, owner & KIND
        if kind >= values.CLASS:
            return self._class_attribute(owner, name)
        module = self.program.module_of[subject]
        stored = self.follow(list(self.stored_attribute(name).get(subject, ())))
        if kind == values.CONTAINER:
            return stored | self.items(subject, [name])
        if kind == values.MODULE:
            if (found := self.program.member(module, name)) is not None:
                return self.resolved(found)
            if self.program.member(module, WHOLE_MODULE) is not None:
                return stored.union(*(self.attribute(each, name) for each in self.module_value(owner)))
            return stored | module.absent_member(name)
        if module.conventions.has_prototypes:
            if name in _FORWARDING:
                return only(subject, _FORWARDING[name])
            if name in ("prototype", "bind"):
                return stored | (values.ONLY_EXTERNAL_MEMBER if name == "bind" else only(subject, values.INSTANCE))
        return stored | values.ONLY_UNKNOWN

    def _class_attribute(self, owner: int, name: str) -> Values:
        node, kind, hierarchy = owner >> SHIFT, owner & KIND, self.hierarchy
        conventions = self.program.module_of[node].conventions
        if name == conventions.class_attribute and kind in INSTANCES and node in self.program.classes:
            return only(node, values.CLASS if kind == values.INSTANCE else values.ANY_SUBCLASS)
        if name == "prototype" and conventions.has_prototypes and kind in CLASSES:
            return only(node, values.INSTANCE)
        declarations = self.declarations(owner, name)
        found = self.follow(declarations)
        if kind in CLASSES and declarations:
            found = frozenset(map(self._through_class, found))
        if kind in _SUPERS:
            return found if declarations else hierarchy.undeclared_member(node) or values.ONLY_EXTERNAL_MEMBER
        if stored := self.stored_attribute(name):
            found |= self._stored_in_hierarchy(owner, stored)
        if not declarations:
            found |= hierarchy.undeclared_member(node) or (NONE if stored else values.ONLY_UNKNOWN)
        if node not in self.program.classes and name != "prototype":
            for prototype in self.follow(list(self.stored_attribute("prototype").get(node, ()))):
                found |= self.attribute(prototype, name)
        return found

    def _stored_in_hierarchy(self, owner: int, stored: dict[int, dict[int, None]]) -> Values:
        """Return what is assigned to an attribute on the owner's class, its ancestors and its possible subclasses."""
        order = self.hierarchy.order(owner >> SHIFT)
        below = self.hierarchy.descendants(owner >> SHIFT) if owner & KIND in _WITH_SUBCLASSES else ()
        return self.follow([each for by in stored if by in below or by in order for each in stored[by]])

    def _through_class(self, member: int) -> int:
        if member & KIND == values.FUNCTION and self.program.function(member >> SHIFT).takes_receiver:
            return member & ~KIND | values.UNBOUND_METHOD
        return member
