"""Groups a query's matches into forms. A form is a node, its kind (such as `function` or `call`) and its named parts.

A pattern marks one node with a dotted capture such as `@def.function`, and marks the parts with plain captures such as
`@name`. Patterns that mark the same node in the same family add to one form. If no pattern captures a part, the node's
field of that name is used.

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

The part `whole` is the statement around a declaration. These captures belong to no form:

| Capture | What it marks |
|---|---|
| `@use` | A name |
| `@mention` | A name that is not a use |
| `@local` | A local name whose value is unknown |
| `@scope` | A block |
| `@import` | A statement that the dialect reads imports from |
| `@tokens` | The text of a macro |
| `@preamble` | An annotation |
| `@withheld` | A value that is left out of signatures |
| `@section` | A word such as `private` that applies to the declarations after it |
"""

import re
import sys
from functools import cache

from tree_sitter import Node

from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.syntax import Captures, ParsedFile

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
        if found is not None:
            return found
        if self.node.child_by_field_name(name) is None:  # This is much quicker than listing no children.
            return []
        if name not in self._fields:
            self._fields[name] = [node for node in self.node.children_by_field_name(name) if node.is_named]
        return self._fields[name]

    def set(self, **parts: Node | None) -> None:
        for name, node in parts.items():
            self.parts[name] = [] if node is None else [node]

    @property
    def whole(self) -> Node:
        return self.parts["whole"][0] if "whole" in self.parts else self.node


def forms_of(file: ParsedFile) -> dict[str, dict[int, Form]]:
    """Return the forms by family (`def`, `local` and `is`) and node id.

    If a node has two kinds in one family, the later match wins.
    """
    families: dict[str, dict[int, Form]] = {"def": {}, "local": {}, "is": {}}
    merged: set[tuple[Form, str]] = set()
    for match in file.matches:
        for name in match:
            if "." not in name:
                continue
            family, kind = _family_and_kind(name)
            forms = families[family]
            for node in match[name]:
                form = forms.get(node_id := node.id)
                if form is None:
                    forms[node_id] = Form(kind, node, match.copy())
                else:
                    form.kind = kind
                    _add_parts(form, match, merged)
    for form, part in merged:
        if len(form.parts[part]) > 1:
            form.parts[part] = in_source_order(form.parts[part])
    return families


@cache
def _family_and_kind(capture: str) -> tuple[str, str]:
    family, _, kind = capture.partition(".")
    return family, sys.intern(kind)


def _add_parts(form: Form, match: Captures, merged: set[tuple[Form, str]]) -> None:
    """Add another match's captures to a form. `merged` records the parts whose lists the form already owns."""
    for part, nodes in match.items():
        if (form, part) not in merged:
            merged.add((form, part))
            form.parts[part] = list(form.parts.get(part, ()))  # Other forms may share that list.
        form.parts[part] += nodes
