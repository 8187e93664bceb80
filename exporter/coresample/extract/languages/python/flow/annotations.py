"""Reads Python annotations as descriptions of values.

It parses their text, since an annotation may also be a string.
"""

import re

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, DATA, NOTHING, UNKNOWN
from coresample.extract.languages.python.flow import built_ins
from coresample.extract.languages.python.flow.expressions import member
from coresample.extract.languages.python.flow.reader import PythonReader

_TOKEN = re.compile(r"#.*|[^\W\d][\w.]*|\.\.\.|[\[\],|(]")
_MOST_BRACKETS = 30
_SCALARS = frozenset({"bool", "bytes", "float", "int", "str"})
_TRANSPARENT = frozenset({"Annotated", "Awaitable", "ClassVar", "Final", "InitVar", "NotRequired", "Required"})
_SEQUENCES = frozenset(
    "AbstractSet AsyncGenerator AsyncIterable AsyncIterator Collection Deque FrozenSet Generator Iterable Iterator "  # noqa: SIM905
    "List MutableSequence MutableSet Sequence Set deque frozenset list set".split()
)
_MAPPINGS = frozenset({"DefaultDict", "Dict", "Mapping", "MutableMapping", "OrderedDict", "defaultdict", "dict"})
_TYPING_MODULES = ("typing", "typing_extensions", "collections", "collections.abc", "dataclasses", "_typeshed")


def annotation(reader: PythonReader, node: Node | None) -> int:
    if node is None:
        return UNKNOWN
    written = reader.text(node)
    if written.isidentifier():
        return _term(reader, [written])
    tokens = [token for token in _TOKEN.findall(written) if token[0] != "#"]
    if "(" in tokens:
        reader.scan([node])
    return _union(reader, tokens[::-1]) if tokens.count("[") <= _MOST_BRACKETS else UNKNOWN


def _union(reader: PythonReader, tokens: list[str]) -> int:
    """Parse a union such as `A | B`. The tokens are in reverse order, and are popped from the end of the list."""
    options = [_term(reader, tokens)]
    while tokens and tokens[-1] == "|":
        tokens.pop()
        options.append(_term(reader, tokens))
    return reader.either(options)


def _arguments(reader: PythonReader, tokens: list[str]) -> list[int]:
    arguments = []
    if tokens and tokens[-1] == "[":
        tokens.pop()
        while tokens and tokens[-1] != "]":
            if tokens[-1] in (",", "|", "("):
                tokens.pop()
            else:
                arguments.append(_union(reader, tokens))
        del tokens[-1:]
    return arguments


def _term(reader: PythonReader, tokens: list[str]) -> int:
    if not tokens or tokens[-1] in "[],|(":
        _arguments(reader, tokens)
        return UNKNOWN
    written = tokens.pop()
    if written in ("None", "..."):
        return NOTHING
    if written in _SCALARS and reader.look_up(written) == BUILT_IN:
        return DATA
    first, *members = written.split(".")
    named = root = reader.use_as_type(reader.look_up_type(first))
    for name in members:
        named = reader.use_as_type(member(reader, named, name))
    name = members[-1] if members else first
    if name == "Literal":
        while tokens and tokens.pop() != "]":
            pass
        return DATA
    arguments = _arguments(reader, tokens)
    operation, module, _ = reader.expressions[root]
    if root == BUILT_IN or (operation == op.IMPORT and module in _TYPING_MODULES):
        return _standard(reader, name, arguments)
    return reader.derive(op.INSTANCE, named, 1)


def _standard(reader: PythonReader, name: str, arguments: list[int]) -> int:
    first = arguments[0] if arguments else UNKNOWN
    if name in ("Optional", "Union"):
        return reader.either(arguments)
    if name in _TRANSPARENT:
        return first
    if name in ("type", "Type"):
        return reader.attribute(first, "__class__")
    if name == "Self":
        return reader.derive(op.SELF, reader.scope.enclosing_class)
    if name in ("tuple", "Tuple") and arguments and arguments[-1] != NOTHING:
        return reader.sequence(arguments)
    if name in _SEQUENCES or name in _MAPPINGS or name in ("tuple", "Tuple"):
        element = arguments[-1] if name in _MAPPINGS and arguments else first
        container = reader.collection(element, op.MAPPING if name in _MAPPINGS else op.SEQUENCE)
        return reader.either([container, UNKNOWN]) if element == UNKNOWN else container
    return DATA if name in built_ins.TYPES else UNKNOWN
