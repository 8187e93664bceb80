"""Lists the declarations that a file offers to other files. A dialect adds what is special in its language."""

import re
from collections.abc import Iterator

from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.scoped.base_dialect import BaseDialect, Header
from coresample.extract.languages.scoped.forms import segments
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.scopes import FUNCTIONS, NAMESPACES, VARIABLES, Scope

_KINDS = {
    "prototype": "function",
    "constant": "variable",
    "protocol": "interface",
    "mixin": "class",
    "module": "namespace",
}
_BASE_NAME = re.compile(r"[*&\s]*([\w.:\\]+)")


def read_offers(dialect: BaseDialect, outline: Outline) -> list[Offer]:
    reader = _Reader(dialect, outline)
    offers = [offer for scope, header in outline.headers.items() for offer in reader.declaration(scope, header)]
    for statement in in_source_order(dialect.file.captures["import"]):
        for offer in dialect.imported_offers(statement):
            if (place := reader.places.get(outline.holder_around(statement))) is not None:
                offer.namespace = place[0]
                offers.append(offer)
    return offers


class _Reader:
    def __init__(self, dialect: BaseDialect, outline: Outline) -> None:
        self._dialect, self._outline = dialect, outline
        self.places: dict[Scope | None, tuple[str, str]] = {None: ("", "")}
        """The namespace and the name prefix inside each scope whose declarations can be reached from outside."""

    def declaration(self, scope: Scope, header: Header) -> Iterator[Offer]:
        dialect, outline, form = self._dialect, self._outline, header.form
        holder = scope.parent.holder if scope.parent and header.holder else None
        if holder not in self.places or dialect.is_test(header) or "qualified" in form.parts:
            return
        namespace, prefix = self.places[holder]
        name = outline.own_names[scope]
        if form.kind == "extension":
            self.places[scope] = namespace, prefix
        elif not header.name:
            return
        elif form.kind in NAMESPACES and (form.kind != "module" or dialect.MODULES_ARE_NAMESPACES):
            self.places[scope] = f"{namespace}.{name}".lstrip("."), ""
            if form.kind != "module":
                return
        elif form.kind not in FUNCTIONS and form.kind not in VARIABLES and form.kind != "variant":
            self.places[scope] = namespace, f"{prefix}{name}."
        for offer in dialect.offers(header, self._plain(scope, header, namespace, prefix + name)):
            is_member = "." in offer.name
            if offer.kind != "extension" and (offer.public or (scope in self.places and not is_member)):
                yield offer

    def _plain(self, scope: Scope, header: Header, namespace: str, name: str) -> Offer:
        form, words, outline = header.form, header.words, self._outline
        line = outline.documentation.line_at((form.part("name") or form.node).start_byte)
        offer = Offer(name, _KINDS.get(form.kind, form.kind), line, self._dialect.exported(header), namespace=namespace)
        symbol = outline.table.by_node.get(form.node)
        offer.symbol = symbol.name if symbol and not symbol.anonymous else ""
        if offer.public and not (symbol and offer.symbol and not symbol.signature.endswith("…")):
            written = outline.whole_header(form)
            offer.header = written if form.kind in FUNCTIONS else written.partition("=")[0].strip()
        offer.traits = traits_of(
            static="static" in words,
            abstract="abstract" in words,
            override="override" in words or "Override" in words,
        )
        bases = (_BASE_NAME.match(self._dialect.file.text(base)) for base in form.all("base"))
        offer.targets = tuple(".".join(segments(found[1])) for found in bases if found)
        return offer
