"""Tells how one symbol may run without a call that we follow.

The exporter records what it saw in the code (`Exposures`). This module adds what follows from a symbol's name, its
class and its language, and words each way. A symbol with no way is run only by the calls that a walk follows.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from query_core.dataset.calls import Way
from query_core.dataset.sections import ANONYMOUS, CONSTRUCTOR, EXPORTED, INVOKED
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_constructor, is_main
from query_core.reach.runnable import Part, is_benchmark, part_of
from query_core.support.call_families import call_family
from query_core.support.names import own_name

Code = Literal[
    "special_method", "property", "decorator", "outside_interface", "passed_as_value", "computed_name", "fixture",
    "framework", "import_time", "subprocess", "unknown_target", "unknown_callee", "unparsed_file", "depth",
    "not_measured",
]  # fmt: skip


class Doubt(NamedTuple):
    code: Code
    wording: str
    """A sentence in which `{node}` and `{at}` stand for the names of those two."""
    node: Node | None = None
    at: Node | None = None
    line: int | None = None


_RECORDED: dict[Way, tuple[Code, str]] = {
    Way.COMPUTED_NAME: ("computed_name", "{at} looks members up by a computed name, and may find {node}."),
    Way.STRING: ("computed_name", "A string in {at} names {node}, so it may be looked up by name."),
    Way.DECORATOR: ("decorator", "A decorator or an annotation on {at} may register it with other code."),
    Way.VALUE: ("passed_as_value", "{node} is passed on or stored as a value, so other code may call it."),
    Way.MODULE_PASSED: ("passed_as_value", "{at} passes on the whole module of {node}."),
    Way.OBJECT_PASSED: ("passed_as_value", "{at} gives an object to outside code, which may call {node}."),
    Way.OUTSIDE_BASE: ("outside_interface", "{at} has an outside base class or interface, which may call {node}."),
    Way.PROPERTY: ("property", "{node} is a property, which runs without a call."),
    Way.UNKNOWN_RECEIVER: ("unknown_target", "{at} uses the name of {node} on a value whose class we do not know."),
    Way.FIXTURE: ("fixture", "{at} asks for a fixture by a computed name, which may be {node}."),
    Way.UNPARSED_FILE: ("unparsed_file", "{at}, which we do not parse, has the name of {node}."),
}
_SUREST_FIRST = get_args(Code)
_FUNCTIONS = ("function", "method")
_VALUE_FLOW = ("python", "javascript")
_SPECIAL = re.compile(r"__(?!init__)\w+__|\[.*|toString|toJSON|valueOf|then")
# Standard libraries call these on any object that has them.
_DUCK_TYPED = re.compile(
    r"read(line|lines|into|able)?|writ(e|elines|able)|seek|tell|flush|a?close|fileno|isatty|keys|items|values|get"
    r"|next|send|throw|return|filter|handleEvent"
)
_BEAN_ACCESSOR = re.compile(r"(get|set|is)[A-Z]")
_FOUND_BY_NAME = re.compile(r"pytest_\w+|setup|load_tests")


def doubts_about(snapshot: Snapshot, node: Node) -> list[Doubt]:
    """List the ways into a symbol, the surest first. A test has none, as its runner is what runs it."""
    if node.table != SYMBOL or part_of(snapshot, node) is Part.TEST:
        return []
    tree = snapshot.tree
    family = call_family(tree.files.languages[tree.file_of(node)])
    recorded = snapshot.calls.exposures_of(node)
    is_function = tree.symbols.kinds[node.row] in _FUNCTIONS
    ways = (way for way in recorded if is_function or way not in (Way.OUTSIDE_BASE, Way.OBJECT_PASSED))
    doubts = [Doubt(*_RECORDED[way], node, recorded[way]) for way in ways]
    if is_function:
        doubts += [*_by_use(snapshot, node, recorded), *_through_its_class(snapshot, node, family)]
        doubts += filter(None, [_by_convention(snapshot, node, family)])
    if family in ("ruby", "php"):
        doubts.append(Doubt("computed_name", "{node} is in a language that often calls by a computed name.", node))
    if is_function and not doubts:
        doubts += filter(None, [_by_a_framework(snapshot, node, family)])
    return sorted(doubts, key=lambda doubt: _SUREST_FIRST.index(doubt.code))


def _by_use(snapshot: Snapshot, node: Node, recorded: dict[Way, Node]) -> Iterator[Doubt]:
    for user in () if Way.PROPERTY in recorded else snapshot.calls.users_of(node)[:1]:
        yield Doubt("passed_as_value", "{at} passes {node} on as a value, so other code may call it.", node, user)


def _through_its_class(snapshot: Snapshot, node: Node, family: str) -> Iterator[Doubt]:
    tree = snapshot.tree
    parent = tree.parent(node)
    # In Rust only the methods of a trait can be called from outside, and those count as overrides.
    if tree.symbols.kinds[node.row] != "method" or parent is None or family == "rust":
        return
    ways = [Way.DECORATOR]
    if is_constructor(tree.symbols, node.row):
        ways = list(Way)
    elif not _is_private(snapshot, node, family) or not snapshot.calls.callees_of(node):
        ways += [Way.OUTSIDE_BASE, Way.OBJECT_PASSED]
    for way, witness in snapshot.calls.exposures_of(parent).items():
        if way in ways:
            yield Doubt(*_RECORDED[way], node, witness)
    if parent.table == FILE and family not in _VALUE_FLOW and not _is_private(snapshot, node, family):
        yield Doubt("outside_interface", "{node} may implement an outside interface.", node)


def _by_convention(snapshot: Snapshot, node: Node, family: str) -> Doubt | None:
    """Return the way by which a language or its libraries run a function of this name and kind."""
    symbols = snapshot.tree.symbols
    flags, name = symbols.flags[node.row], own_name(symbols.names[node.row])
    is_method = symbols.kinds[node.row] == "method"
    if flags & ANONYMOUS:
        return Doubt(*_RECORDED[Way.VALUE], node)
    if family == "javascript" and flags & INVOKED:
        return Doubt("framework", "{node} is a component, which a router or a framework may mount.", node)
    if family in _VALUE_FLOW:
        if _SPECIAL.fullmatch(name):
            return Doubt("special_method", "{node} is a special method, which runs without a written call.", node)
        if is_method and _DUCK_TYPED.fullmatch(name):
            return Doubt(
                "outside_interface", "{node} has the name of a standard method, which outside code calls.", node
            )
    elif flags & CONSTRUCTOR or (flags & INVOKED and not is_method and not is_main(symbols, node.row)):
        return Doubt("special_method", "The language can run {node} without a written call.", node)
    elif flags & INVOKED and not is_main(symbols, node.row):
        return Doubt("outside_interface", "{node} is an override or an operator, which outside code may call.", node)
    elif is_method and family == "go" and flags & EXPORTED:
        return Doubt("outside_interface", "{node} may implement an outside interface.", node)
    elif is_method and family == "java" and flags & EXPORTED and _BEAN_ACCESSOR.match(name):
        return Doubt("property", "{node} is named like a property, which a library may use by reflection.", node)
    return None


def _by_a_framework(snapshot: Snapshot, node: Node, family: str) -> Doubt | None:
    """Return a doubt about a function that is probably there for a runner or a framework to find."""
    tree, graph = snapshot.tree, snapshot.calls
    flags, name, file = tree.symbols.flags[node.row], own_name(tree.symbols.names[node.row]), tree.file_of(node)
    is_called = bool(graph.callees_of(node) or graph.indirect_callers(node) or graph.users_of(node))
    if family == "python" and flags & INVOKED:
        is_local = tree.files.ids[file].endswith("conftest.py") or tree.role(node) == "test"
        wording = "The fixture {node} may be asked for by a plugin, or be part of one."
        return None if is_called and is_local else Doubt("fixture", wording, node)
    if tree.role(node) == "test" and is_benchmark(snapshot, node):
        return None
    if part_of(snapshot, node) is Part.HOOK or (tree.role(node) == "test" and not is_called):
        return Doubt("framework", "{node} is test code that a runner may run for tests that we do not list.", node)
    if is_main(tree.symbols, node.row):
        return None
    if tree.symbols.kinds[node.row] == "method":
        # Value flow tells when a class gets into other hands. Elsewhere a container may create any class by reflection.
        is_handed_on = (
            bool(graph.exposures_of(tree.parent(node) or node)) if family in _VALUE_FLOW else family != "rust"
        )
        is_found = is_handed_on and not is_called and not _is_private(snapshot, node, family)
    elif family == "javascript":
        is_unimported = not column(snapshot, "fan_in", FILE)[file]
        is_found = bool(flags & EXPORTED) and (is_unimported or (name == "default" and not is_called))
    else:
        is_found = family == "python" and _FOUND_BY_NAME.fullmatch(name) is not None
    return Doubt("framework", "A framework may find {node} by its name or its place.", node) if is_found else None


def _is_private(snapshot: Snapshot, node: Node, family: str) -> bool:
    """A method that is not exported may still be protected, or belong to a class that is not exported."""
    symbols = snapshot.tree.symbols
    if family == "go":
        return not own_name(symbols.names[node.row])[:1].isupper()
    return family in _VALUE_FLOW and own_name(symbols.names[node.row]).startswith(("_", "#"))
