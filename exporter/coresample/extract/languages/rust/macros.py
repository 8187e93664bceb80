"""Makes the items inside wrapper macros readable, by rewriting the text that the parser sees.

A grammar reads a macro's body as tokens. If those tokens parse as items, the call is closed early and the items are
left standing after it. No byte changes its position, so names and texts are still read from the original source:

    cfg_rt! { pub fn spawn() {} }                 cfg_rt!{} pub fn spawn() {} ;
    cfg_if! { if #[cfg(a)] { mod a; } }           cfg_if!{}                mod a; ; ;

Each round opens one level of macros. What a macro does with its body is unknown, as no macro is expanded. So the
name and the place of a call decide whether its body is code of the program, or only data.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.repairs import blank, repaired
from coresample.extract.languages.rust.conditions import attributes_of, marks_tests
from coresample.extract.languages.rust.gaps import GAPS
from coresample.extract.languages.syntax import parts

MAY_WRAP_ITEMS = re.compile(
    rb"!(?<=[\w ]!)\s*(?:\{|[(\[]\s*(?:#|/[/*]|"
    rb"(?:pub|fn|if|impl|static|const|struct|enum|mod|use|trait|async|unsafe)\b))"
)
_MOST_LEVELS = 8
_PLACES = """
    [(source_file (macro_invocation) @call) (declaration_list (macro_invocation) @call) (block (macro_invocation) @call)
     (expression_statement (macro_invocation) @call)]
    (function_item) @function
    (macro_definition) @definition
"""
_CONDITIONAL = re.compile(rb"(\w+_)?(cfg|if)(_\w+)?|feature")
_DECLARING = re.compile(rb"\w*(pin_project|_local|lazy_static|bitflags)")
# These turn their body into a value, or hand it to a test as its input.
_TAKES_DATA = re.compile(rb"(\w+_)?(quote|stringify|assert|snapshot|compile_fail|should_(fail|not))(_\w+)?|ignore")
_TAKES_DATA_IN_FUNCTIONS = re.compile(rb"(\w+_)?(parse|tokens|expect|check|test)(_\w+)?")
_QUOTES_ITS_INPUT = re.compile(rb"(?:stringify|quote)!\s*[({\[]\s*\$\(")
_PASSES_ITS_INPUT_ON = re.compile(rb"\$\w+\s*:\s*item\b")
_ITEM_WORDS = re.compile(rb"fn|struct|enum|union|impl|trait|mod|use|static|const|type|macro_rules|extern")
_DECLARATIONS = ("use_declaration", "extern_crate_declaration", "macro_definition", "associated_type")
_BETWEEN_ITEMS = ("attribute_item", "inner_attribute_item", "empty_statement")
_SPACE = re.compile(rb"\n*[ \t]")

Edit = tuple[int, bytes]
"""A position, and the bytes that overwrite those that start there."""


class Unwrapped(NamedTuple):
    source: bytes
    root: Node
    for_tests: list[Node]
    """The calls and branches that were opened, and that only a test build compiles."""
    unread: list[Node]
    """The bodies that hold functions and do not parse."""


def unwrap(parser: Parser, source: bytes, root: Node) -> Unwrapped:
    for_tests: list[Node] = []
    closed: list[Node] = []
    seen: set[int] = set()
    for level in range(_MOST_LEVELS + 1):
        edits: list[Edit] = []
        source, root = repaired(parser, source, root, GAPS)
        for call in _Calls(parser, source, root).with_code(seen):
            if level < _MOST_LEVELS and (opened := call.open()):
                edits += opened
                for_tests += call.for_tests()
            else:
                closed.append(call.body)
        if not edits:
            break
        source = _edited(source, edits)
        root = parser.parse(source).root_node
    return Unwrapped(source, root, for_tests, list(filter(_has_fn, closed)))


class _Calls:
    """The macro calls of one tree that stand where an item can."""

    def __init__(self, parser: Parser, source: bytes, root: Node) -> None:
        self._parser, self._source = parser, source
        captures = QueryCursor(_places(parser.language)).captures(root)
        self._calls = in_source_order(captures.get("call", ()))
        self._functions = Regions(captures.get("function", ()))
        self._is_test: dict[int, bool] = {}
        self._quoting = {
            _text(source, each.child_by_field_name("name"))
            for each in captures.get("definition", ())
            if _QUOTES_ITS_INPUT.search(text := _text(source, each)) and not _PASSES_ITS_INPUT_ON.search(text)
        }

    def with_code(self, seen: set[int]) -> Iterator["_Call"]:
        """Yield the calls whose bodies may be code. `seen` holds the positions of the calls of earlier rounds."""
        for node in self._calls:
            if node.start_byte in seen or node.has_error:
                continue
            seen.add(node.start_byte)
            name = _text(self._source, node.child_by_field_name("macro")).rpartition(b":")[2].strip()
            function = self._functions.innermost(node.start_byte)
            is_conditional = _CONDITIONAL.fullmatch(name) is not None
            if is_conditional or _DECLARING.fullmatch(name) or not self._is_data(node, name, function):
                yield _Call(self._parser, self._source, node, bool(function), is_conditional)

    def _is_data(self, call: Node, name: bytes, function: Node | None) -> bool:
        if name in self._quoting or _TAKES_DATA.fullmatch(name):
            return True
        if function is None:
            return False
        if _TAKES_DATA_IN_FUNCTIONS.fullmatch(name) or not MAY_WRAP_ITEMS.match(
            self._source, call.children[1].start_byte
        ):
            return True
        is_result = function.child_by_field_name("return_type") and not self._source[
            call.end_byte : min(function.end_byte - 1, call.end_byte + 200)
        ].strip(b" \t\n")
        if function.id not in self._is_test:
            attributes = (_text(self._source, each) for each in attributes_of(function))
            self._is_test[function.id] = any(map(marks_tests, attributes))
        return bool(is_result) or self._is_test[function.id]


class _Call:
    def __init__(self, parser: Parser, source: bytes, node: Node, in_function: bool, is_conditional: bool) -> None:
        self._parser, self._source, self._node = parser, source, node
        self._is_conditional = is_conditional
        self._takes_statements = in_function and is_conditional
        self.body = node.children[-1]
        self._tokens = [token for token in self.body.children[1:-1] if not token.is_extra]
        self._branches: list[Node] = []

    def open(self) -> list[Edit]:
        """Return the edits that set the body free, or none if it is not code that we can read."""
        if not self._tokens:
            return []
        for attempt in (self._as_items, self._as_branches, self._as_flags, self._as_properties):
            if (edits := attempt()) is not None:
                return [*edits, *self._close_early()]
        return []

    def for_tests(self) -> Iterator[Node]:
        """Yield the whole call if an attribute before it or inside it asks for tests, and each branch that does."""
        source, parent = self._source, self._node.parent
        statement = parent if parent and parent.type == "expression_statement" else self._node
        conditions = [_text(source, each) for each in attributes_of(statement)]
        if [_text(source, token) for token in self._tokens[:2]] == [b"#", b"!"] and self._tokens[2:]:
            inner = _text(source, self._tokens[2])
            conditions += [b"#" + inner, b"#[cfg(" + inner[1:-1] + b")]"]
        if any(map(marks_tests, conditions)):
            yield self._node
        start = self.body.start_byte + 1
        for branch in self._branches:
            label = source[start : branch.start_byte]
            attribute = label[label.find(b"#[") :] if b"#[" in label else b"#[cfg(%b)]" % label.strip(b", \t\n=>")
            if marks_tests(attribute):
                yield branch
            start = branch.end_byte

    def _as_items(self) -> list[Edit] | None:
        if [_text(self._source, token) for token in self._tokens[:2]] == [b"if", b"#"]:
            return None  # This is `cfg_if!`, and a parse that fails is slow.
        # The grammar rejects an empty list of type parameters, which a macro that matches `impl<…>` needs.
        starts = (token.end_byte for token in self._tokens if token.type == "impl")
        edits = [(start, b"  ") for start in starts if self._source.startswith(b"<>", start)]
        return edits if self._parses(self.body, edits) else None

    def _as_branches(self) -> list[Edit] | None:
        """Read `if #[cfg(a)] { … } else { … }`, `a => { … }` and `a: { … }`, by blanking all but the blocks."""
        blocks = [token for token in self._tokens if self._is_block(token)]
        if not blocks or any(_ITEM_WORDS.fullmatch(_text(self._source, token)) for token in self._tokens):
            return None
        labels = [token for token in self._tokens if not self._is_block(token)]
        if not self._only_choose(labels, len(blocks)):
            return None
        filled = [block for block in blocks if any(not token.is_extra for token in block.children[1:-1])]
        if not filled or not all(self._parses(block, []) for block in filled):
            return None
        self._branches = blocks
        edits, start = [], self.body.start_byte + 1
        for block in blocks:
            edits += [self._blank(start, block.start_byte + 1), (block.end_byte - 1, b";")]
            start = block.end_byte
        return [*edits, self._blank(start, self.body.end_byte - 1)]

    def _only_choose(self, labels: list[Node], block_count: int) -> bool:
        """Return whether the tokens between blocks hold no code, unlike those of `select! { a = recv() => { … } }`."""
        if not self._is_conditional:
            return all(token.type in ("identifier", ":", ",") for token in labels)
        refusals = sum(_text(self._source, token) == b"compile_error" for token in labels)
        arms, macros = (sum(token.type == kind for token in labels) for kind in ("=>", "!"))
        return macros == refusals and arms <= block_count + refusals

    def _as_flags(self) -> list[Edit] | None:
        """Read `struct Mode: u32 { const A = 1; }` as `struct Mode;`."""
        edits: list[Edit] = []
        words = [_text(self._source, token) if token.type != "token_tree" else b"" for token in self._tokens]
        start = None
        for index, token in enumerate(self._tokens):
            if words[index] == b":" and index > 1 and words[index - 2] == b"struct":
                start = token.start_byte
            elif start is not None and self._is_block(token):
                edits += [self._blank(start, token.end_byte), (start, b";")]
                start = None
        return edits if edits and not _has_fn(self.body) and self._parses(self.body, edits) else None

    def _as_properties(self) -> list[Edit] | None:
        """Read a property test, `fn holds(n in 0..9) { … }`, without its parameters."""
        edits = [
            self._blank(parameters.start_byte + 1, parameters.end_byte - 1)
            for word, parameters in zip(self._tokens, self._tokens[2:], strict=False)
            if word.type == "fn" and any(_text(self._source, token) == b"in" for token in parameters.children)
        ]
        return edits if edits and self._parses(self.body, edits) else None

    def _parses(self, block: Node, edits: list[Edit]) -> bool:
        start = block.start_byte + 1
        text = _edited(self._source[start : block.end_byte - 1], [(at - start, new) for at, new in edits])
        text += b";"
        _, root = repaired(self._parser, text, self._parser.parse(text).root_node, GAPS)
        if root.has_error:
            return False
        found = [each for each in parts(root) if each.type not in _BETWEEN_ITEMS]
        if self._takes_statements or not found:
            return bool(found)
        calls = [each for each in found if not (each.type.endswith("_item") or each.type in _DECLARATIONS)]
        return all(map(_is_call, calls)) and (len(calls) < len(found) or self._is_block(block))

    def _close_early(self) -> list[Edit]:
        """Return the edits that leave the call with an empty body, so that it still counts as a call of the macro."""
        opening, last = self.body.start_byte, (self.body.end_byte - 1, b";")
        if self._source[opening - 1 : opening] == b" ":
            return [(opening - 1, b"{}"), last]
        if self._branches and self._source[opening + 1 : opening + 2] != b"\n":
            return [(opening, b"{}"), last]
        if space := _SPACE.match(self._source, opening + 1):
            return [(opening, b"{"), (space.end() - 1, b"}"), last]
        return [self._blank(self._node.start_byte, opening + 1), last]

    def _is_block(self, token: Node) -> bool:
        return token.type == "token_tree" and self._source.startswith(b"{", token.start_byte)

    def _blank(self, start: int, end: int) -> Edit:
        return start, blank(self._source[start:end])


def _is_call(item: Node) -> bool:
    statement = item.named_child(0) if item.type == "expression_statement" else item
    return statement is not None and statement.type == "macro_invocation"


def _has_fn(body: Node) -> bool:
    """Return whether the tokens have `fn`, a name and then a block before any `;`."""
    pending = [body]
    while pending:
        tokens, is_open = pending.pop().children, False
        for token, following in pairwise(tokens):
            is_open = (is_open and token.type != ";") or (token.type, following.type) == ("fn", "identifier")
            if token.type == "token_tree":
                if is_open and token.children[0].type == "{":
                    return True
                pending.append(token)
    return False


def _edited(source: bytes, edits: list[Edit]) -> bytes:
    text = bytearray(source)
    for start, new in edits:
        text[start : start + len(new)] = new
    return bytes(text)


def _text(source: bytes, node: Node | None) -> bytes:
    return b"" if node is None else source[node.start_byte : node.end_byte]


@cache
def _places(language: Language) -> Query:
    return Query(language, _PLACES)
