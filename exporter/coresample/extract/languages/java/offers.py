"""Says what Java's declarations offer to other packages."""

from collections.abc import Iterator

from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.syntax import ParsedFile, has_keyword, parts


def offers(file: ParsedFile, header: Header, plain: Offer) -> Iterator[Offer]:
    node = header.form.node
    if node.type in ("static_initializer", "compact_constructor_declaration"):
        return
    if plain.kind == "variant":
        plain.public, plain.header = True, header.name
    elif plain.kind == "constructor":
        plain.name = plain.name.removesuffix(header.name) + "new()"
    elif plain.kind == "function" and header.parent_kind == "interface":
        is_optional = node.child_by_field_name("body") is not None or has_keyword(node, "default")
        plain.traits += " abstract" * (not is_optional)
    elif plain.kind == "class":
        constructors = [each for each in parts(header.form.part("body")) if each.type == "constructor_declaration"]
        modifiers = {word for each in constructors for word in file.text(each.child(0)).split()}
        is_closed = bool(constructors) and modifiers.isdisjoint(("public", "protected"))
        plain.traits += " " + traits_of(sealed=is_closed or "sealed" in header.words)
        if not constructors:
            name, implicit = f"{plain.name}.new()", f"public {header.name}()"
            yield Offer(name, "constructor", plain.line, header=implicit, traits="implicit", namespace=plain.namespace)
    elif plain.kind == "interface":
        plain.traits = traits_of(sealed="sealed" in header.words)
    # The language implies these modifiers, so it means nothing if they are written or left out.
    if plain.kind in ("interface", "enum", "record") or (header.parent_kind == "interface" and plain.kind == "class"):
        plain.traits += " static"
    elif plain.kind == "variable" and header.parent_kind == "interface":
        plain.traits += " static final"
    plain.traits += " abstract" * (plain.kind == "interface") + " final" * (plain.kind == "record")
    yield plain
