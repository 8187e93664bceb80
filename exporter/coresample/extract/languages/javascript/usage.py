"""Finds out whether a file needs each imported name as a value, which decides whether TypeScript keeps the import."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import Usage
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.syntax import ParsedFile, first_part, parts

_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_PARAMETERS = ("required_parameter", "optional_parameter")
_REFERENCES = ("type_identifier", "nested_type_identifier", "generic_type")


class Usages:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._types = Regions(file.captures["type"])
        signatures = dict.fromkeys(filter(None, map(self._decorated, file.captures["decorator"])))
        self._in_metadata = dict(each for signature in signatures for each in self._serialised(signature))

    def of(self, use: Node) -> Usage:
        if use.type != "type_identifier" and not self._types.holds(use):
            return Usage.VALUE
        return self._in_metadata.get(use.start_byte, Usage.TYPE)

    def _decorated(self, decorator: Node) -> Node | None:
        """Return the field or the method whose types `emitDecoratorMetadata` records because of a decorator."""
        owner = decorator.parent or decorator
        owner = owner.child_by_field_name("declaration") or owner
        if owner.type in _CLASSES:
            members = parts(owner.child_by_field_name("body"))
            constructors = (each for each in members if self._file.field_text(each, "name") == "constructor")
            return next((each for each in constructors if each.type == "method_definition"), None)
        if owner.type in _PARAMETERS:
            return owner.parent and owner.parent.parent
        if owner.type != "class_body":
            return owner
        member = decorator.next_named_sibling
        while member is not None and member.is_extra:
            member = member.next_named_sibling
        return member

    def _serialised(self, signature: Node) -> Iterator[tuple[int, Usage]]:
        """Yield the position of each type that becomes a value. One inside `List<A>` or `A[]` does not."""
        typed = [signature, *parts(signature.child_by_field_name("parameters"))]
        annotations = [each.child_by_field_name("type") for each in typed]
        for annotation in filter(None, (*annotations, signature.child_by_field_name("return_type"))):
            options = list(_options(first_part(annotation)))
            present = [each for each in options if self._file.text(each) not in ("null", "undefined")]
            if len(present) == 1 and present[0].type in _REFERENCES:
                yield present[0].start_byte, Usage.METADATA if len(options) == 1 else Usage.NULLABLE_METADATA


def _options(written: Node | None) -> Iterable[Node]:
    pending = [written] if written else []
    while pending:
        node = pending.pop()
        if node.type in ("union_type", "parenthesized_type"):
            pending += parts(node)
        else:
            yield node
