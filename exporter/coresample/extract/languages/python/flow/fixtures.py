"""Reads what a module tells pytest: its fixtures, and the fixtures that its tests and classes ask for."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import UNKNOWN, Fixture, Request
from coresample.extract.languages.python.flow.reader import PythonReader, Scope
from coresample.extract.languages.syntax import parts

FIXTURE_DECORATORS = ("fixture", "yield_fixture")

_NAME = re.compile(r"""\bname\s*=\s*["']([^"']+)""")
_AUTOUSE = re.compile(r"\bautouse\s*=\s*(?!False\b)")
_USED = re.compile(r"usefixtures\(([^)]*)")
_PARAMETRIZED = re.compile(r"""parametrize\(\s*(?:argnames\s*=\s*)?("[^"]*"|'[^']*'|[(\[][^)\]]*)""")
_LOOKED_UP = re.compile(r"""getfixturevalue\(\s*(?:["'](\w+)["']\s*\))?""")
_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""["']([^"']+)["']""")


def read_request(reader: PythonReader, node: Node, expression: int, decorators: Sequence[Node], inner: Scope) -> None:
    """Record the fixtures that a function or a class may ask for. `inner` is the scope of its body."""
    if (classes := reader.scope.classes) is None or not reader.may_hold_tests:
        return
    if (index := reader.symbol_index_of(node)) == op.NO_SYMBOL:
        return
    name = reader.text(node.child_by_field_name("name"))
    marks = [reader.text(decorator) for decorator in decorators]
    fixture = next((mark for mark in marks if mark.partition("(")[0].endswith(FIXTURE_DECORATORS)), None)
    is_class = node.type == "class_definition"
    if not (fixture or (marks if is_class else name.startswith("test"))):
        return
    request = _marked_request(expression, classes, marks)
    if not is_class:
        request.names += _required_parameters(reader, node)
        if reader.source.find(b"getfixturevalue", *node.byte_range) >= 0:
            request.names += [written or op.ANY_KEY for written in _LOOKED_UP.findall(reader.text(node))]
    if request.names or request.supplied or not is_class:
        reader.flow.requests.append(request)
    if fixture and not is_class:
        reader.symbols[index].invoked = True
        value, options = reader.variable()
        given = _NAME.search(fixture)
        request.fixture = Fixture(given[1] if given else name, name, value, _AUTOUSE.search(fixture) is not None)
        result = reader.result(expression, reader.add(op.PARAMETER, expression, 0))
        reader.defer(lambda: options.append(reader.add(op.ELEMENT, result) if inner.yielded else result))


def read_pytestmark(reader: PythonReader, assignment: Node) -> None:
    classes = reader.scope.classes or ()
    owner = classes[-1] if classes else UNKNOWN
    reader.flow.requests.append(_marked_request(owner, classes[:-1], [reader.text(assignment)]))


def _marked_request(owner: int, classes: tuple[int, ...], marks: list[str]) -> Request:
    used = [name for mark in marks for listed in _USED.findall(mark) for name in _QUOTED.findall(listed)]
    direct = (mark for mark in marks if "indirect" not in mark)
    supplied = [name for mark in direct for listed in _PARAMETRIZED.findall(mark) for name in _WORD.findall(listed)]
    return Request(owner, list(classes), used, supplied)


def _required_parameters(reader: PythonReader, function: Node) -> list[str]:
    written = parts(function.child_by_field_name("parameters"))
    plain = (each for each in written if each.type in ("identifier", "typed_parameter"))
    return [name for each in plain if (name := reader.text(each).partition(":")[0].strip()).isidentifier()]
