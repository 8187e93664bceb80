"""Says what Go's declarations offer to other packages."""

from collections.abc import Iterator

from msgspec.structs import replace

from coresample.extract.languages.descriptions import whole_header
from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.syntax import ParsedFile, parts


def offers(file: ParsedFile, header: Header, plain: Offer) -> Iterator[Offer]:
    form = header.form
    if plain.kind == "variable":
        # One statement may declare several names. A field's tag is no part of its type.
        written = form.node.child_by_field_name("type")
        type_text = whole_header(file, *written.byte_range) if written else ""
        prefix = plain.name.removesuffix(header.name)
        for name in map(file.text, form.all("name")):
            offer = replace(plain, name=prefix + name, public=name[:1].isupper(), header=f"{name} {type_text}".strip())
            offer.symbol = plain.symbol if name == header.name else ""
            yield offer
        return
    if plain.kind == "interface":
        methods = parts(form.node.child_by_field_name("type"))
        names = [file.field_text(each, "name") for each in methods if each.type == "method_elem"]
        plain.traits = traits_of(sealed=not all(name[:1].isupper() for name in names))
    elif header.parent_kind == "interface":
        plain.traits = "abstract"
    yield plain
