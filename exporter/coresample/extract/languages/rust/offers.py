"""Says what Rust's items offer to other crates."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.descriptions import whole_header
from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.rust.conditions import attributes_of
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.syntax import ParsedFile, parts

_DERIVED = re.compile(r"\bderive\(([^)]*)\)")
_QUALIFIER = re.compile(r"\w*::|'\w+,?|\s")


def offers(file: ParsedFile, header: Header, plain: Offer) -> Iterator[Offer]:
    form, holder = header.form, header.holder
    plain.traits = ""  # `static` declares a variable here.
    plain.public &= not {"doc", "hidden"} <= header.words
    if form.kind == "extension":
        if trait := file.text(form.part("base")):
            yield from _implementations(plain, plain.name.rstrip("."), [trait])
        return
    if holder and holder.form.kind == "extension" and holder.form.all("base"):
        return  # The trait decides what its methods look like.
    if form.kind == "module":
        plain.kind, plain.targets = "module", (header.name,)
    elif form.kind == "variant":
        end = form.node.child_by_field_name("body") or form.part("name") or form.node
        plain.public = not {"doc", "hidden"} <= header.words
        plain.header = whole_header(file, form.node.start_byte, end.end_byte)
    elif form.kind == "macro":
        plain.name += "!"
    elif header.parent_kind == "interface":
        has_default = form.node.child_by_field_name("body") or form.node.child_by_field_name("value")
        plain.traits = traits_of(abstract=not has_default)
    elif form.kind in ("record", "enum"):
        yield from _data_type(file, header, plain)
    yield plain


def _data_type(file: ParsedFile, header: Header, plain: Offer) -> Iterator[Offer]:
    """Yield a struct's numbered fields and a type's derived traits, and say whether other crates can list its parts."""
    body = header.form.part("body")
    is_tuple = body is not None and body.type == "ordered_field_declaration_list"
    fields = [_is_public(file, each) for each in parts(body) if each.type == "field_declaration"]
    for position, written in enumerate(body.children_by_field_name("type") if body and is_tuple else ()):
        fields.append(file.text(written.prev_named_sibling) == "pub")
        text = f"pub {position}: {whole_header(file, *written.byte_range)}"
        yield Offer(
            f"{plain.name}.{position}", "variable", plain.line, fields[-1], header=text, namespace=plain.namespace
        )
    has_hidden = header.form.kind == "enum" and "doc(hidden)" in file.text(body)
    plain.traits = traits_of(sealed="non_exhaustive" in header.words or has_hidden or not all(fields))
    attributes = (file.text(each) for each in attributes_of(header.form.node) if not each.is_extra)
    derived = [names for attribute in attributes for names in _DERIVED.findall(attribute)]
    yield from _implementations(plain, plain.name, ",".join(derived).split(","))


def _is_public(file: ParsedFile, field: Node) -> bool:
    return file.text(field.child(0)) == "pub"


def _implementations(item: Offer, owner: str, traits: list[str]) -> Iterator[Offer]:
    for written in traits:
        if (trait := _QUALIFIER.sub("", written).replace("<>", "").replace(".", "")) not in ("", "Drop"):
            header = f"impl {trait} for {owner}"
            yield Offer(f"{owner}.impl {trait}", "implementation", item.line, header=header, namespace=item.namespace)
