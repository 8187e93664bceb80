"""Collects the names in each part of a module.

The text is split into words, and the tree only says where the parts are. That is far cheaper than a visit to each name,
and errs on the side of more uses.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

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
_LONG_QUOTES = (b'"""', b"'''")
_ESCAPE = re.compile(rb"\\[nt]")
_LOCATION = re.compile(rb"""(?:["' ]|\}(?=\.\w++\.\w))([\w-]*+[./:][\w./:-]*+|(?<! )\w++(?=["']))""")
_PLACEHOLDER = re.compile(rb"\{[^{}]*\}|%s")
_PREFIX = re.compile(rb"""["'](\w{2,}+)["'] ?\+""")
_JOINING_LINE = re.compile(rb"""\+(?:(?<=["']\+)|(?<=["'] \+)).*""")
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
_MAY_ACT = re.compile(rb"\((?<=[\w)\]].)(?<!re\.compile.)(?<!frozenset.)(?<!timedelta.)(?<!Path.)(?<!join.)")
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
        if not symbol.inner and (owner is None or is_method) and node.type != "lambda":
            symbols[symbol.name] = symbol
            declared[symbol.name].append(node)
            inside[owner.name if owner else ""].append(file.decorated.get(node, node).byte_range)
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
        self._givens: dict[bytes, set[bytes]] = {}

    def declaration(self, symbol: Symbol, nodes: list[Node], holes: list[_Span]) -> Part:
        file, spans, holes = self._file, [], holes.copy()
        part = Part(
            symbol.name, symbol.kind, first_line(file.decorated.get(nodes[0], nodes[0])), symbol.end_line, "", ""
        )
        for node in nodes:
            whole = file.decorated.get(node, node)
            spans.append(whole.byte_range)
            if name := node.child_by_field_name("name") or node.child_by_field_name("left"):
                holes.append(name.byte_range)
            if whole is not node:
                decorators = [each for each in parts(whole) if each.type == "decorator"]
                part.decorators += [_head(file.text(first_part(each))) for each in decorators]
        if symbol.kind == "class":
            written = map(file.text, parts(nodes[0].child_by_field_name("superclasses")))
            part.bases = [_head(each.removeprefix("metaclass=")) for each in written if not each.startswith("total=")]
        elif symbol.kind in ("constant", "type_alias"):
            value = nodes[0].child_by_field_name("right")
            is_plain = len(nodes) == 1 and value is not None and value.type != "assignment"
            part.has_effects = not is_plain or bool(_MAY_ACT.search(file.source, *nodes[0].byte_range))
        return self.part(part, spans, holes)

    def part(self, part: Part, spans: list[_Span], holes: list[_Span]) -> Part:
        text = _without(self._file.source, spans, holes)
        pieces = _STRING_OR_COMMENT.split(text)
        code = pieces[::2]
        words = _words(_DOT_AND_SPACE.sub(b". .", b" ".join(code).replace(b"...", b" ")))
        ordered = sorted(words)
        # A dot sorts before every character of a name, so the members come first.
        first_name = bisect_left(ordered, b"/")
        part.names = b" ".join(ordered[first_name:]).decode("utf-8", "replace")
        members = b" ".join(ordered[:first_name]).replace(b".", b"")
        if len(pieces) > 1 and (strings := set(compress(pieces[1::2], map(_is_read, code, pieces[1::2])))):
            self.strings |= strings
            found = b" ".join([*ordered[:first_name], *_words_in_strings(strings)])
            members = b" ".join(sorted(set(found.replace(b".", b"").split(b" "))))
        part.members = members.decode("utf-8", "replace")
        if not _INSPECTORS.isdisjoint(words):
            inspected = {found.strip() for pattern in _INSPECTIONS for found in pattern.findall(text)}
            part.inspects_self = not inspected.isdisjoint(_OWN_CLASS)
            names = {name for each in inspected.difference(_OWN_CLASS) for name in _NAME.findall(each)} - {b"self"}
            part.inspects = _joined(names.union(*map(self._given, names))).split()
            part.may_call_member = _may_call_member(text)
        return part

    def _given(self, name: bytes) -> set[bytes]:
        """Return the names in the types and the values of a variable, parameter or attribute."""
        if name not in self._givens:
            source, given = self._file.source, set()
            start = source.find(name)
            while start >= 0:
                if (found := _GIVEN.match(source, start)) and found[1] == name:
                    given.update(_NAME.findall(found[2]))
                start = source.find(name, start + len(name))
            self._givens[name] = given
        return self._givens[name]


def _may_call_member(text: bytes) -> bool:
    held = {b"%s(" % name for name in _HOLDS_MEMBER.findall(text)[:_MOST_HELD]}
    return bool(_CALLS_MEMBER.search(text)) or any(map(text.__contains__, held))


def _head(expression: str) -> str:
    return expression.partition("(")[0].partition("[")[0].strip()


def _without(source: bytes, spans: list[_Span], holes: list[_Span]) -> bytes:
    """Return the text of the spans, with a line end between them and in the place of each hole."""
    pieces, pending = [], sorted(holes, reverse=True)
    for position, end in spans:
        while pending and pending[-1][0] < end:
            hole = pending.pop()
            pieces.append(source[position : hole[0]])
            position = max(position, hole[1])
        pieces.append(source[position:end])
    return b"\n".join(pieces)


def _is_read(before: bytes, piece: bytes) -> bool:
    """Leave out a comment unless it holds a type, and a docstring unless it holds a doctest."""
    if piece[0] == 35:
        return piece.startswith(b"# type:")
    if not piece.startswith(_LONG_QUOTES) or b">>>" in piece:
        return True
    return (not before.rstrip().endswith(b":") and not (before.isspace() or not before)) or b"{" in piece


def _words(text: bytes) -> set[bytes]:
    """Return the names in a text. One that follows a dot keeps it."""
    return set(text.translate(_IN_WORDS).replace(b".", b" .").split())


def _words_in_strings(strings: set[bytes]) -> set[bytes]:
    text = _ESCAPE.sub(b" ", b" ".join(strings))
    return _words(text + b" " + text.replace(b"__", b" ") if b"__" in text else text)


def _joined(words: set[bytes]) -> str:
    return b" ".join(sorted(words)).decode(errors="replace")


def _patterns(source: bytes, strings: set[bytes]) -> Iterator[str]:
    """A string that starts or ends with an underscore may be joined to another."""
    # Only the lines with a `+` are searched, as a literal is far quicker to find than a quote of either kind.
    for joining in _JOINING_LINE.finditer(source):
        line_start = source.rfind(b"\n", 0, joining.start()) + 1
        yield from (f"{prefix.decode()}*" for prefix in _PREFIX.findall(source, line_start, joining.end()))
    for string in strings:
        if b"__" in string or (b" " in string and b"{" not in string):
            continue
        text = _PLACEHOLDER.sub(b"*", string.strip(b"\"'"))
        shapes = [text] if b"*" in text else [text + b"*"] * text.endswith(b"_") + [b"*" + text] * text.startswith(b"_")
        yield from (each.decode() for each in shapes if _SHAPE.fullmatch(each) and len(each.strip(b"*_")) > 1)


def _is_action(statement: Node) -> bool:
    """An assignment to a member or an item changes something else, as a patch or a registration does."""
    target = statement.child_by_field_name("left") if statement.type == "assignment" else None
    return statement.type in _ACTIONS or (target is not None and target.type in ("attribute", "subscript"))
