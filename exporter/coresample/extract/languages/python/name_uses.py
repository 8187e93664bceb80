"""Collects the names in each part of a module.

The text is split into words, and the tree only says where the parts are. That is far cheaper than a visit to each name,
and errs on the side of more uses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import NameUses, Part
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, parts

_STRING_OR_COMMENT = re.compile(
    rb'''(#[^\n]*+|"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\\?\Z)|"(?:[^"\\\n]++|\\.)*+"?'''
    rb"""|'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)|'(?:[^'\\\n]++|\\.)*+'?)""",
    re.DOTALL,
)
_IN_WORDS = bytes(each if chr(each).isalnum() or each in b"_." or each > 127 else 32 for each in range(256))
_DOT_AND_SPACE = re.compile(rb"\.\s+")
_ESCAPE = re.compile(rb"\\[nt]")
_LOCATION = re.compile(rb"""(?:["' ]|\}(?=\.\w++\.\w))([\w-]*+[./:][\w./:-]*+|(?<! )\w++(?=["']))""")
_PLACEHOLDER = re.compile(rb"\{[^{}]*\}|%s")
_PREFIX = re.compile(rb"""["'](\w{2,}+)["'] ?\+""")
_SHAPE = re.compile(rb"\w*+\*[\w*]*+")
_COMPUTED = rb"""attr\(\s*+([^,\n]{1,80}),\s*+(?![fF]?["']\w|[fF]?["'](?:\{[^{}]*\}|%s)\w)"""
_INSPECTIONS = (
    re.compile(b"get" + _COMPUTED),
    re.compile(rb"(?:dir|vars|getmembers|Fire|register_instance)\(\s*+([^,\n)]*)"),
)
_INSPECTORS = frozenset(
    {b"getattr", b"dir", b"vars", b"getmembers", b".getmembers", b"Fire", b".Fire", b".register_instance"}
)
_NAME = re.compile(rb"\w+")
_GIVEN = re.compile(rb"\b(\w++)(?=(?: ?[:=] ?| in )([\w.\[\]|=\"' ]{1,100}+))")
_CALLS_MEMBER = re.compile(
    rb"getattr\((?:[^()]|\([^()]{0,200}+\)){0,200}+\)\(|(?:return|yield|target=|callback=) ?getattr"
    rb"|\bdir\(|getmembers|Fire\(|register_instance\("
    rb"|(?:partial|submit|connect|callable|append|add\w{0,20}|register\w{0,20})\(\s*+getattr|\] ?= ?getattr"
)
_HOLDS_MEMBER = re.compile(rb"\b(\w++)(?:: [^=\n]{1,80})? ?:?= ?getattr")
_MOST_HELD = 50
_OWN_CLASS = (b"self", b"cls", b"type(self", b"type(self)", b"self.__class__")
_REFLECTION = (b"getattr", b"hasattr", b"globals()", b"dir(", b"getmembers", b"methodcaller", b"__dict__", b"vars(")
_ANY_OWN_NAME = re.compile(rb"globals\(\)|modules\[__name__\]|eval\((?<![\w.]eval\()|Fire\(\)|import __main__")
_MAIN = re.compile(rb"""__name__\s*(?:==|in)\s*[(\[{]?\s*["']__main__|__main__["']\s*==\s*__name__""")
_LISTINGS = (b"iter_modules", b"walk_packages", b"import find_modules", b"utils.find_modules", b"__path__")
_MAY_ACT = re.compile(rb"(?<!re\.compile)(?<!frozenset)(?<!timedelta)(?<!Path)(?<!join)(?<=[\w)\]])\(")
_ACTIONS = frozenset({"call", "for_statement", "while_statement", "await"})

_Span = tuple[int, int]


def read_name_uses(file: ParsedFile, table: SymbolTable, statements: list[Node]) -> NameUses:
    source, reader = file.source, _Reader(file)
    declared: dict[str, list[Node]] = defaultdict(list)
    inside: dict[str, list[_Span]] = defaultdict(list)
    symbols: dict[str, Symbol] = {}
    for node, symbol in table.by_node.items():
        owner = table.owners[symbol.name]
        is_method = owner and symbol.kind == "method" and table.owners[owner.name] is None
        if node.type != "lambda" and not symbol.inner and (owner is None or is_method):
            symbols[symbol.name] = symbol
            declared[symbol.name].append(node)
            inside[owner.name if owner else ""].append(_whole(node).byte_range)
    inside[""] += [node.byte_range for node in statements if node.type.startswith("import_")]
    top = reader.part(Part("", "file", 0, 0, "", ""), [(0, len(source))], inside[""])
    return NameUses(
        [top, *(reader.declaration(symbols[name], nodes, inside[name]) for name, nodes in declared.items())],
        _joined(set(_LOCATION.findall(b"\n".join(reader.strings)))),
        sorted(set(_patterns(source, reader.strings))) if any(map(source.__contains__, _REFLECTION)) else [],
        is_program=b"__main__" in source and bool(_MAIN.search(source)),
        has_effects=any(_is_action(node) for node in statements),
        inspects_itself=any(each in source for each in (b"globals(", b"modules[", b"eval(", b"Fire(", b"__main__"))
        and bool(_ANY_OWN_NAME.search(source)),
        lists_modules=any(map(source.__contains__, _LISTINGS)),
    )


class _Reader:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self.strings: set[bytes] = set()

    def declaration(self, symbol: Symbol, nodes: list[Node], holes: list[_Span]) -> Part:
        file, wholes = self._file, list(map(_whole, nodes))
        part = Part(symbol.name, symbol.kind, first_line(wholes[0]), symbol.end_line, "", "")
        decorators = (each for whole in wholes if whole.type == "decorated_definition" for each in parts(whole))
        part.decorators = [_head(file.text(first_part(each))) for each in decorators if each.type == "decorator"]
        if symbol.kind == "class":
            written = map(file.text, parts(nodes[0].child_by_field_name("superclasses")))
            part.bases = [_head(each.removeprefix("metaclass=")) for each in written if not each.startswith("total=")]
        elif symbol.kind in ("constant", "type_alias"):
            value = nodes[0].child_by_field_name("right")
            is_plain = len(nodes) == 1 and value is not None and value.type != "assignment"
            part.has_effects = not is_plain or bool(_MAY_ACT.search(file.source, *nodes[0].byte_range))
        names = (node.child_by_field_name("name") or node.child_by_field_name("left") for node in nodes)
        holes = holes + [name.byte_range for name in names if name]
        return self.part(part, [whole.byte_range for whole in wholes], holes)

    def part(self, part: Part, spans: list[_Span], holes: list[_Span]) -> Part:
        text = b"\n".join(self._file.source[start:end] for start, end in _without(spans, holes))
        pieces = _STRING_OR_COMMENT.split(text)
        strings = {each for before, each in zip(pieces[::2], pieces[1::2], strict=False) if _is_read(before, each)}
        self.strings |= strings
        words = _words(_DOT_AND_SPACE.sub(b". .", b" ".join(pieces[::2]).replace(b"...", b" ")))
        in_strings = _ESCAPE.sub(b" ", b" ".join(strings))
        in_strings += b" " + in_strings.replace(b"__", b" ") if b"__" in in_strings else b""
        members = {word for word in words if word[0] == 46}
        part.names = _joined(words - members)
        part.members = _joined({word.lstrip(b".") for word in members | _words(in_strings)})
        if not _INSPECTORS.isdisjoint(words):
            inspected = {found.strip() for pattern in _INSPECTIONS for found in pattern.findall(text)}
            part.inspects_self = not inspected.isdisjoint(_OWN_CLASS)
            names = {name for each in inspected.difference(_OWN_CLASS) for name in _NAME.findall(each)} - {b"self"}
            part.inspects = _joined(names.union(*(self._given.get(name, ()) for name in names))).split()
            part.may_call_member = _may_call_member(text)
        return part

    @cached_property
    def _given(self) -> dict[bytes, set[bytes]]:
        """The names in the type and the value of each variable, parameter and attribute."""
        given = defaultdict(set)
        for name, value in _GIVEN.findall(self._file.source):
            given[name].update(_NAME.findall(value))
        return given


def _may_call_member(text: bytes) -> bool:
    held = {b"%s(" % name for name in _HOLDS_MEMBER.findall(text)[:_MOST_HELD]}
    return bool(_CALLS_MEMBER.search(text)) or any(map(text.__contains__, held))


def _whole(node: Node) -> Node:
    parent = node.parent
    return parent if parent is not None and parent.type == "decorated_definition" else node


def _head(expression: str) -> str:
    return expression.partition("(")[0].partition("[")[0].strip()


def _without(spans: list[_Span], holes: list[_Span]) -> Iterator[_Span]:
    pending = sorted(holes, reverse=True)
    for start, end in spans:
        position = start
        while pending and pending[-1][0] < end:
            hole = pending.pop()
            yield position, hole[0]
            position = max(position, hole[1])
        yield position, end


def _is_read(before: bytes, piece: bytes) -> bool:
    """Leave out a comment unless it holds a type, and a docstring unless it holds a doctest."""
    if piece[0] == 35:
        return piece.startswith(b"# type:")
    if not piece.startswith((b'"""', b"'''")) or b">>>" in piece:
        return True
    return (not before.rstrip().endswith(b":") and not (before.isspace() or not before)) or b"{" in piece


def _words(text: bytes) -> set[bytes]:
    """Return the names in a text. One that follows a dot keeps it."""
    return set(text.translate(_IN_WORDS).replace(b".", b" .").split())


def _joined(words: set[bytes]) -> str:
    return b" ".join(sorted(words)).decode(errors="replace")


def _patterns(source: bytes, strings: set[bytes]) -> Iterator[str]:
    """A string that starts or ends with an underscore may be joined to another."""
    yield from (f"{prefix.decode()}*" for prefix in _PREFIX.findall(source))
    for string in strings:
        if b"__" in string:
            continue
        text = _PLACEHOLDER.sub(b"*", string.strip(b"\"'"))
        shapes = [text] if b"*" in text else [text + b"*"] * text.endswith(b"_") + [b"*" + text] * text.startswith(b"_")
        yield from (each.decode() for each in shapes if _SHAPE.fullmatch(each) and len(each.strip(b"*_")) > 1)


def _is_action(statement: Node) -> bool:
    """An assignment to a member or an item changes something else, as a patch or a registration does."""
    target = statement.child_by_field_name("left") if statement.type == "assignment" else None
    return statement.type in _ACTIONS or (target is not None and target.type in ("attribute", "subscript"))
