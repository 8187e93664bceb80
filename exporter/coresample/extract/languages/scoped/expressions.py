"""Turns syntax nodes into expressions. Equal expressions are stored once, and are passed around as indexes."""

from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import UNKNOWN, Call, Expression, Names
from coresample.extract.languages.scoped.base_dialect import BaseDialect
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.scopes import Local, Scopes
from coresample.extract.languages.syntax import last_part, parts

_DEEPEST = 100
_LONGEST_WORD = 8
_DERIVED = {"element": op.ELEMENT, "unwrapped": op.UNWRAPPED}


class Expressions:
    def __init__(
        self,
        dialect: BaseDialect,
        scopes: Scopes,
        outline: Outline,
        special_value: Callable[[Node, "Expressions"], int | None],
    ) -> None:
        """Start with no expressions. `special_value` is the dialect's hook for nodes that need special handling."""
        self._special_value = special_value
        self.outline = outline
        self.names = Names(too_deep=scopes.too_deep)
        self.table: list[Expression] = [(UNKNOWN, 0, 0)]
        self.scopes = scopes
        self.dialect = dialect
        self._text = dialect.file.text
        self._forms = dialect.forms["is"]
        self._indexes: dict[Expression, int] = {}
        self._lists: dict[tuple[int, ...], int] = {}
        self._calls: dict[Call, int] = {}
        self._read: dict[int, int] = {}
        self._sites: dict[Form, tuple[int, int]] = {}
        self._depth = 0

    def add(self, operation: int, first: Any = 0, second: Any = 0) -> int:
        expression = (operation, first, second)
        index = self._indexes.get(expression)
        if index is None:
            index = self._indexes[expression] = len(self.table)
            self.table.append(expression)
        return index

    def derive(self, operation: int, operand: int, second: Any = 0) -> int:
        return self.add(operation, operand, second) if operand else UNKNOWN

    def member(self, owner: int, name: str) -> int:
        return self.add(op.MEMBER, owner, self.dialect.key(name)) if owner and name else UNKNOWN

    def path(self, written: str, start: int | None = None) -> int:
        """Return the expression for a qualified name, which starts at the root namespace unless `start` is given."""
        found = self.add(op.ROOT) if start is None else start
        for segment in segments(written):
            found = self.member(found, segment)
        return found

    def scope_at(self, position: int) -> int:
        return self.scopes.at(position).lookup_number

    def declared_name(self, name: str, position: int) -> int:
        """Return the expression for a name, ignoring any local variable of that name."""
        if name in self.dialect.WORDS:
            return self.dialect.WORDS[name] and self.add(self.dialect.WORDS[name], self.scope_at(position))
        return self.add(op.NAME, self.scopes.at(position).lookup_number, self.dialect.key(name)) if name else UNKNOWN

    def name(self, name: str, position: int) -> int:
        local = self.scopes.local(self.dialect.key(name), position)
        if local is None:
            return self.declared_name(name, position)
        if local.form and local.form.kind == "assigned":
            return self._common_expression(local)
        return local.expression or self._local(local)

    def instance(self, written_type: Node | None) -> int:
        return self.derive(op.INSTANCE, self.of(written_type))

    def built_in(self, name: str) -> int:
        """Return the expression for a value of a built-in type."""
        return self.add(op.INSTANCE, self.add(op.BUILT_IN, self.dialect.key(name)))

    def value_of(self, expression: int) -> int:
        """Wrap an assigned name, so that reading the variable does not count as a use of that name."""
        return self.add(op.INSTANCE, expression, 1) if self.table[expression][0] in (op.NAME, op.MEMBER) else expression

    def qualifier(self, qualified: Node | None) -> int:
        """Return the expression for a qualified name without its last segment."""
        operation, owner, _ = self.table[self.of(qualified)]
        if operation == op.GENERIC:
            operation, owner, _ = self.table[owner]
        return int(owner) if operation == op.MEMBER else UNKNOWN

    def generic(self, base: int, arguments: list[int]) -> int:
        if not base or not any(arguments):
            return base
        index = self._lists.setdefault(tuple(arguments), len(self._lists))
        if index == len(self.names.lists):
            self.names.lists.append(arguments)
        return self.add(op.GENERIC, base, index)

    def variable_value(self, form: Form, position: int = 0) -> int:
        """Return what a variable holds, judging by its declared type or else by its initial value."""
        if typed := self.instance(form.part("type")):
            return typed
        names, values = form.all("name"), form.all("value")
        if form.kind in _DERIVED:
            return self.derive(_DERIVED[form.kind], self.of(form.part("value")))
        if len(values) == max(1, len(names)):
            return self.of(values[position])
        return self.derive(op.PART, self.of(values[0]), position) if len(values) == 1 else UNKNOWN

    def of(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        node_id, read, depth = node.id, self._read, self._depth
        if node_id in read:
            return read[node_id]
        if depth >= _DEEPEST:
            self.names.too_deep = True
            return UNKNOWN
        read[node_id], self._depth = UNKNOWN, depth + 1
        form = self._forms.get(node_id)
        found = read[node_id] = self._plain(node) if form is None else self._compound(form)
        self._depth = depth
        return found

    def call(self, call: Call) -> int:
        index = self._calls.setdefault(call, len(self._calls))
        if index == len(self.names.calls):
            self.names.calls.append(call)
        return index

    def site_of(self, form: Form) -> tuple[int, int]:
        """Return the position of a call's name, and the call's index."""
        site = self._sites.pop(form, None) or self._read_call(form)
        # Inside another expression, a part may be unknown only because it is still being read.
        if self._depth == 1:
            self._sites[form] = site
        return site

    def _read_call(self, form: Form) -> tuple[int, int]:
        at, callee, name = form.node.start_byte, form.parts.get("callee"), self._called_name(form)
        if form.kind == "new":
            expression = self.derive(op.AS_TYPE, self.of(form.part("type")))
        elif callee:
            expression = self.of(callee[0])
        elif "owner" in form.parts:
            expression = self.member(self.of(form.part("owner")), self.dialect.called_key(form, self._text(name)))
        else:
            expression = self.declared_name(self._text(name), at)
        if form.kind == "macro":
            expression = self.derive(op.MACRO, expression)
        certainty = op.IF_RESOLVED if "tentative" in form.parts else self.dialect.CALL_CERTAINTY
        arguments, labels = self._arguments(form) if self.dialect.rules.overloads and expression else (None, ())
        shown, awaited = self._text(name).rpartition("\\")[2], "awaited" in form.parts
        index = self.call(Call(expression, shown, self.scope_at(at), arguments, labels, certainty, awaited))
        return at if name is None else name.start_byte, index

    def _called_name(self, form: Form) -> Node | None:
        """Return the node of the last name in a call's callee."""
        node = form.part("called") or form.part(
            "type" if form.kind == "new" else "callee" if "callee" in form.parts else "name"
        )
        while node is not None and node.named_child_count and node.type not in self.dialect.NAMES:
            inner = self._forms.get(node.id)
            if inner is None:
                node = last_part(node) if node.type in self.dialect.WRAPPERS else None
            else:
                part = {"member": "name", "global": "name", "generic": "type", "same": "value"}.get(inner.kind)
                node = inner.part(part) if part else None
        return node

    def _arguments(self, form: Form) -> tuple[tuple[int, ...] | None, tuple[str, ...]]:
        if "spread" in form.parts:
            return None, ()
        given = list(map(self.dialect.argument, parts(form.part("arguments"))))
        trailing = len(form.all("trailing"))
        labels = [self.dialect.key(self._text(label)) if label else "" for label, _ in given]
        labels += [op.ANY_LABEL] * trailing
        values = [self.of(value) for _, value in given] + [UNKNOWN] * trailing
        return tuple(values), tuple(labels) if any(labels) else ()

    def _local(self, local: Local) -> int:
        if local.expression is None:
            local.expression = UNKNOWN
            if local.form is not None and local.form.kind == "type":
                local.expression = self.add(op.PARAMETER, self.of(local.form.part("type")))
            elif local.form is not None and "rest" not in local.form.parts:
                local.expression = self.value_of(self.variable_value(local.form, local.position))
        return local.expression

    def _common_expression(self, latest: Local) -> int:
        """Return the expression that every assignment so far gave a variable, or `UNKNOWN` if they differ."""
        unread = []
        local: Local | None = latest
        while local is not None and local.common_expression is None:
            unread.append(local)
            local = local.earlier
        for local in reversed(unread):
            held = self._local(local)
            local.common_expression = (
                held if local.earlier is None or local.earlier.common_expression == held else UNKNOWN
            )
        return latest.common_expression or UNKNOWN

    def _plain(self, node: Node) -> int:
        dialect, kind = self.dialect, node.type
        if (special := self._special_value(node, self)) is not None:
            return special
        if kind in dialect.NAMES:
            return self.name(self._text(node), node.start_byte)
        if kind in dialect.DOTTED_TYPES:
            return self._dotted_type(node)
        if kind in dialect.WRAPPERS:
            return self.of(last_part(node))
        if kind in dialect.LITERALS:
            return self.built_in(dialect.LITERALS[kind])
        if kind in dialect.BUILT_IN_TYPES:
            return self.add(op.BUILT_IN, self._text(node))
        word = self._text(node) if node.end_byte - node.start_byte <= _LONGEST_WORD else ""
        return self.declared_name(word, node.start_byte) if word in dialect.WORDS else UNKNOWN

    def _dotted_type(self, node: Node) -> int:
        found = None
        for part in parts(node):
            if part.type in self.dialect.NAMES:
                found = self.of(part) if found is None else self.member(found, self._text(part))
            elif found is not None:
                found = self.generic(found, [self.of(argument) for argument in parts(part)])
        return found or UNKNOWN

    def _compound(self, form: Form) -> int:
        match form.kind:
            case "member" | "global":
                owner = self.of(form.part("owner")) if form.kind == "member" else self.add(op.ROOT)
                return self._member_of(owner, form.part("name"))
            case "call" if "gives" in form.parts:
                return self.instance(form.part("gives"))
            case "call":
                _, index = self.site_of(form)
                return self.add(op.RESULT, index) if self.names.calls[index].callee else UNKNOWN
            case "new" | "cast":
                return self.instance(form.part("type"))
            case "same":
                return self.of(form.part("value"))
            case "element" | "unwrapped":
                return self.derive(_DERIVED[form.kind], self.of(form.part("value")))
            case "generic":
                return self.generic(self.of(form.part("type")), self._type_arguments(form))
            case "collection" | "tuple":
                name = op.TUPLE if form.kind == "tuple" else op.COLLECTION
                return self.generic(self.add(op.BUILT_IN, name), self._type_arguments(form))
        return UNKNOWN

    def _member_of(self, owner: int, name: Node | None) -> int:
        """Return the expression for a member.

        Its name may have type arguments, or continue with further names as in C++.
        """
        for _ in range(_DEEPEST):
            if name is None or (inner := self._forms.get(name.id)) is None:
                return self.member(owner, self._text(name))
            if inner.kind == "generic":
                return self.generic(self._member_of(owner, inner.part("type")), self._type_arguments(inner))
            if inner.kind == "member":
                owner = self._member_of(owner, inner.part("owner"))
            name = inner.part("name" if inner.kind == "member" else "value")
        self.names.too_deep = True
        return UNKNOWN

    def _type_arguments(self, form: Form) -> list[int]:
        return [self.of(node) for node in form.all("argument") or parts(form.part("arguments"))]
