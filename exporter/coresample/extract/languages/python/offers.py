"""Lists the names that a Python module defines for other modules. Those that it imports are in its `Import` facts."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from coresample.extract.languages.descriptions import whole_header
from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.python.statements import scope_statements
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile, first_line, last_line, parts

_DECORATOR_TRAITS = {
    "property": "property",
    "cached_property": "property settable",
    "abstractproperty": "property abstract",
    "staticmethod": "static",
    "classmethod": "static bound",
    "abstractmethod": "abstract",
    "override": "override",
    "final": "final",
    **dict.fromkeys(("contextmanager", "asynccontextmanager"), "context"),
    **dict.fromkeys(("dataclass", "define", "frozen"), "fields"),
    **dict.fromkeys(("command", "group", "route", "get", "post", "put", "patch", "delete"), "handler"),
}
_BASES_WITHOUT_MEMBERS = frozenset({"object", "ABC", "Generic", "Protocol", "NamedTuple", "TypedDict"})
_BASE_TRAITS = {"NamedTuple": "fields", "TypedDict": "fields named", "BaseModel": "fields named"}
_OFFERING = frozenset(
    {"decorated_definition", "class_definition", "function_definition", "assignment", "type_alias_statement"}
)
_DOTTED = re.compile(r"[^\W\d][\w.]*")
_OWN_USE = re.compile(r"[\w.]*\b(TypeVar|TypeVarTuple|ParamSpec|getLogger|get_logger)\(")
_NOT_ON_IMPORT = re.compile(r"""__name__\s*==\s*["']__main__["']|(\w+\.)?TYPE_CHECKING""")
_FIELD_CALL = re.compile(r"(\w+\.)?[fF]ield\(")
_SETS_ATTRIBUTES = re.compile(rb"\n[ \t]++(self\.\w+(?:, *self\.\w+)*) *(?::[^=\n]+)?(?:=(?!=)|: )")
_COMPARED_NAMES = re.compile(r"\b\w+ (?:== *(\S+)|in *[({\[]([^)}\]]*))")
_QUOTED_NAME = re.compile(r"""["'](\w+)["']""")
# These special names describe a module or a class to Python, and no caller uses them.
_NOT_FOR_CALLERS = frozenset({"__init_subclass__", "__post_init__", "__del__", "__dir__"})


def read_offers(file: ParsedFile, table: SymbolTable, statements: list[Node], listed: list[str] | None) -> list[Offer]:
    offering = [node for node in statements if node.type in _OFFERING and _runs_on_import(file, node)]
    offers = list(_Reader(file, table).scope(offering, ""))
    names = None if listed is None else set(listed)
    for offer in offers:
        if "." not in offer.name and offer.name != WILDCARD:
            offer.public = offer.public and not offer.name.startswith("_") if names is None else offer.name in names
    return offers


def _runs_on_import(file: ParsedFile, statement: Node) -> bool:
    node = statement
    while node.start_point[1] and (parent := node.parent):
        is_branch = parent.type == "if_statement" and node.type == "block"
        if is_branch and _NOT_ON_IMPORT.fullmatch(file.field_text(parent, "condition")):
            return False
        node = parent
    return True


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _is_for_callers(name: str, *, is_member: bool) -> bool:
    """A module's private function counts, because `__all__` or an import elsewhere may make it public."""
    is_private = is_member and name.startswith("_") and not _is_special(name)
    return bool(name) and not is_private and name not in _NOT_FOR_CALLERS


class _Reader:
    def __init__(self, file: ParsedFile, table: SymbolTable) -> None:
        self._file, self._table = file, table

    def scope(self, statements: Iterable[Node], prefix: str) -> Iterator[Offer]:
        """Yield the offers of a module, or of the class whose name and a dot are `prefix`."""
        functions: list[Offer] = []
        variables: dict[str, Offer] = {}
        for node in statements:
            kind, definition, decorators = node.type, node, []
            if kind == "decorated_definition" and (inner := node.child_by_field_name("definition")):
                kind, definition = inner.type, inner
                decorators = [self._file.text(part)[1:] for part in parts(node)[:-1]]
            if kind == "class_definition":
                yield from self._class(definition, decorators, prefix)
            elif kind == "function_definition":
                self._add_function(functions, definition, decorators, prefix)
            elif kind in ("assignment", "type_alias_statement"):
                for offer in self._variables(node, prefix):
                    variables.setdefault(offer.name, offer)
        implemented = {offer.name for offer in functions if "overload" not in offer.traits}
        yield from (offer for offer in functions if "overload" not in offer.traits or offer.name not in implemented)
        yield from (offer for offer in variables.values() if offer.name not in implemented)

    def _offer(self, node: Node, name: str, kind: str, traits: Iterable[str]) -> Offer:
        offer = Offer(name, kind, first_line(node), traits=" ".join(traits))
        symbol = self._table.by_node.get(node)
        offer.symbol = symbol.name if symbol else ""
        is_alone = symbol and symbol.start_line == offer.line and symbol.end_line <= last_line(node)
        if not (symbol and is_alone) or symbol.signature.endswith("…"):
            end = (node.child_by_field_name("body") or node).start_byte
            offer.header = whole_header(self._file, node.start_byte, end).removesuffix(":")
        return offer

    def _class(self, node: Node, decorators: list[str], prefix: str) -> Iterator[Offer]:
        name = self._file.field_text(node, "name")
        if not name or prefix.count(".") > 8 or (prefix and name.startswith("_")):
            return
        arguments = parts(node.child_by_field_name("superclasses"))
        written = [self._file.text(base).partition("[")[0] for base in arguments if base.type != "keyword_argument"]
        bases = {base if _DOTTED.fullmatch(base) else "?": base.rpartition(".")[2] for base in written}
        traits = [*_traits(decorators), *filter(None, map(_BASE_TRAITS.get, bases.values()))]
        options = "".join([*decorators, *map(self._file.text, arguments)])
        traits += traits_of(named="kw_only=True" in options, partial="total=False" in options).split()
        offer = self._offer(node, prefix + name, "interface" if "Protocol" in bases.values() else "class", traits)
        offer.targets = tuple(base for base, own in bases.items() if own not in _BASES_WITHOUT_MEMBERS)
        statements = list(scope_statements(node.child_by_field_name("body")))
        members = list(self.scope(statements, f"{offer.name}."))
        declared = {member.name for member in members}
        yield from (offer, *members)
        yield from (each for each in self._instance_attributes(node, offer.name, members) if each.name not in declared)

    def _instance_attributes(self, node: Node, owner: str, members: list[Offer]) -> Iterable[Offer]:
        """List the attributes that methods set. Those that the constructor sets are public."""
        source = self._file.source
        found: dict[str, Offer] = {}
        matches = list(_SETS_ATTRIBUTES.finditer(source, node.start_byte, node.end_byte))
        if not matches:
            return ()
        constructor = next((member.line for member in members if member.name == f"{owner}.__init__"), 0)
        end = next((part for part in parts(node.child_by_field_name("body")) if last_line(part) >= constructor), node)
        line, position = first_line(node), node.start_byte
        for match in matches:
            line, position = line + source.count(b"\n", position, match.start(1)), match.start(1)
            for name in match[1].decode().replace("self.", "").replace(",", " ").split():
                public = 0 < constructor <= line <= last_line(end)
                if not name.startswith("_") and (name not in found or (public and not found[name].public)):
                    found[name] = Offer(f"{owner}.{name}", "variable", line, public, header=name, traits="instance")
        return found.values()

    def _add_function(self, functions: list[Offer], node: Node, decorators: list[str], prefix: str) -> None:
        name = self._file.field_text(node, "name")
        if name == "__getattr__" and not prefix:
            functions += self._dynamic_names(node)
        elif f"{name}.setter" in decorators:
            for getter in (each for each in functions if each.name == prefix + name):
                getter.traits += " settable"
        elif f"{name}.deleter" not in decorators and _is_for_callers(name, is_member=bool(prefix)):
            traits = _function_traits(decorators) if decorators else []
            kind = "constructor" if prefix and name == "__init__" else "function"
            if kind == "function" and self._file.source.find(f"super().{name}(".encode(), *node.byte_range) >= 0:
                traits.append("override")
            functions.append(self._offer(node, prefix + name, kind, traits))

    def _dynamic_names(self, node: Node) -> list[Offer]:
        """List the names that a module's `__getattr__` compares its argument with, or else one for any name."""
        compared = " ".join(map("".join, _COMPARED_NAMES.findall(self._file.text(node))))
        names = dict.fromkeys(_QUOTED_NAME.findall(compared)) or [WILDCARD]
        return [Offer(name, "dynamic", first_line(node), name != WILDCARD) for name in names]

    def _variables(self, node: Node, prefix: str) -> Iterator[Offer]:
        """Yield the names of `a = b = 1`, of `a, b = pair` and of `type A = B`."""
        file, (targets, value) = self._file, _targets_and_value(node)
        written = node.child_by_field_name("type")
        annotation = whole_header(file, *written.byte_range) if written else ""
        start = file.between(value.start_byte, min(value.end_byte, value.start_byte + 400)) if value else ""
        symbol = self._table.by_node.get(node) or (value and self._table.by_node.get(value))
        for name in map(file.text, targets):
            name = name.partition("[")[0] if node.type == "type_alias_statement" else name
            if not name.isidentifier() or _is_special(name) or (prefix and name.startswith("_")):
                continue
            offer = Offer(prefix + name, "variable", first_line(node), not _OWN_USE.match(start))
            offer.header = f"{name}: {annotation}" if annotation else name
            offer.symbol = symbol.name if symbol and symbol.name == offer.name else ""
            offer.traits = _field_traits(annotation, start) if prefix and annotation else ""
            if value and value.type in ("identifier", "attribute") and not annotation and _DOTTED.fullmatch(start):
                offer.targets = tuple(dict.fromkeys((prefix + start, start)))
            yield offer


def _targets_and_value(assignment: Node) -> tuple[list[Node | None], Node | None]:
    targets: list[Node | None] = []
    value: Node | None = assignment
    while value is not None and (value is assignment or value.type == "assignment"):
        left = value.child_by_field_name("left")
        targets += parts(left) if left and left.type in ("pattern_list", "tuple_pattern") else [left]
        value = value.child_by_field_name("right")
    return targets, value


def _traits(decorators: list[str]) -> Iterator[str]:
    return filter(None, (_DECORATOR_TRAITS.get(each.partition("(")[0].rpartition(".")[2]) for each in decorators))


def _function_traits(decorators: list[str]) -> list[str]:
    return [*_traits(decorators), *("overload" for each in decorators if each.endswith("overload"))]


def _field_traits(annotation: str, value: str) -> str:
    """Say what an annotated attribute would be in a data class."""
    if "ClassVar" in annotation or "init=False" in value:
        return ""
    has_default = bool(value) and not (_FIELD_CALL.match(value) and not re.search(r"default|factory|\(\w+[,)]", value))
    return traits_of(field=True, optional=has_default or "NotRequired" in annotation, named="kw_only=True" in value)
