"""Gathers a query's matches into forms: a node, what it is, and its parts.

A pattern names one node with a dotted capture, and its parts with plain ones. Patterns that name the same node in the
same way add to one form. A part that no pattern gives is the node's field of that name.

| Capture | Parts |
|---|---|
| `def.function`, `def.constructor`, `def.prototype`, `def.macro` | `name`, `type`, `body`, `owner` |
| `def.class`, `.record`, `.interface`, `.protocol`, `.enum`, `.mixin` | `name`, `base`, `body` |
| `def.extension` | `owner`, `base` |
| `def.namespace`, `def.module` (which is a symbol), `def.package` (for the rest of the file) | `name` |
| `def.type_alias`, `def.constant`, `def.variable`, `def.variant` | `name`, `type`, `value` |
| `local.parameter` | `name`, `type`, `label`, `default`, `rest`, `receiver`, `field` |
| `local.value`, `local.element`, `local.unwrapped`, `local.assigned`, `local.type` | `name`, `type`, `value` |
| `is.call`, `is.macro` | `callee`, or `owner` and `name`; `arguments`, `trailing`, `spread`, `gives`, `called` |
| `is.call` alone | `awaited` |
| `is.new` | `type`, `arguments`, `tentative` |
| `is.member`, `is.global` | `owner`, `name` |
| `is.same`, `is.element`, `is.unwrapped`; `is.cast` | `value`; `type` |
| `is.generic`, `is.collection`, `is.tuple` | `type`; `arguments`, or each `argument` |

`whole` is the statement around a declaration. Outside any form, `@use` marks a name, `@mention` one that is no use,
`@local` one that is bound to who knows what, `@scope` a block, `@import` a statement that the dialect reads, `@tokens`
the text of a macro, `@preamble` an annotation, `@withheld` values that stay out of a signature, and `@section` a word
such as `private` that holds for what follows.
"""

import re

from tree_sitter import Node

from exporter.languages.regions import in_source_order
from exporter.languages.syntax import Captures, ParsedFile

_SEPARATOR = re.compile(r"\s*(?:::|[.\\])\s*")


def segments(path: str) -> list[str]:
    return [segment for segment in _SEPARATOR.split(path.strip()) if segment]


class Form:
    __slots__ = ("_fields", "kind", "node", "parts")

    def __init__(self, kind: str, node: Node, parts: Captures) -> None:
        self.kind = kind
        self.node = node
        self.parts = parts
        self._fields: Captures = {}

    def part(self, name: str) -> Node | None:
        found = self.parts.get(name)
        return self.node.child_by_field_name(name) if found is None else found[0] if found else None

    def all(self, name: str) -> list[Node]:
        found = self.parts.get(name)
        if found is None:
            found = self._fields.get(name)
        if found is None:
            found = self._fields[name] = [node for node in self.node.children_by_field_name(name) if node.is_named]
        return found

    def set(self, **parts: Node | None) -> None:
        self.parts.update({name: [] if node is None else [node] for name, node in parts.items()})

    @property
    def whole(self) -> Node:
        return self.parts.get("whole", (self.node,))[0]


def forms_of(file: ParsedFile) -> dict[str, dict[int, Form]]:
    """By family (`def`, `local` and `is`), and by the node's id. Of two kinds in one family, the later match wins."""
    families: dict[str, dict[int, Form]] = {"def": {}, "local": {}, "is": {}}
    merged: set[tuple[Form, str]] = set()
    for match in file.matches:
        for name, nodes in match.items():
            family, dot, kind = name.partition(".")
            if not dot:
                continue
            for node in nodes:
                form = families[family].get(node.id)
                if form is None:
                    families[family][node.id] = Form(kind, node, dict(match))
                else:
                    form.kind = kind
                    for part, more in match.items():
                        if (form, part) not in merged:
                            merged.add((form, part))
                            form.parts[part] = list(form.parts.get(part, ()))  # Other forms may share that list.
                        form.parts[part] += more
    for form, part in merged:
        if len(form.parts[part]) > 1:
            form.parts[part] = in_source_order(form.parts[part])
    return families
