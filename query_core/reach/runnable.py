"""Knows which symbols a test runner can run, and how the rest of the test code belongs to them."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from query_core.dataset.sections import ANONYMOUS, INNER, INVOKED, RUNNABLE
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.runs import FilledByRun
from query_core.model.snapshot import Snapshot
from query_core.model.tree import Tree
from query_core.support.call_families import call_family
from query_core.support.memoization import memoized
from query_core.support.names import own_name

_FUNCTIONS = ("function", "method")
_TEST_FILE = re.compile(r"(?!conftest\.py)(?!.*bench).*(test|spec)", re.IGNORECASE)
_BENCHMARK = re.compile(r"^(tests\.)?[Bb]ench(mark)?(?![a-z])")
_GO_TEST = re.compile(r"(?!TestMain$)(Test|Example|Fuzz)(?![a-z])")
# In these languages a function's name does not make it a test.
_NOT_BY_NAME = ("javascript", "rust", "csharp")
_MODIFIERS = r"(\.(only|skip|todo|each|for|concurrent|sequential|serial|failing|fails|fixme|skipIf|runIf|if|prop))*"
# The callbacks inside a `describe` are no symbols, so the group stands for its tests. Its runner can run it by name.
_RUNNING = r"((Deno|RSpec|test)\.)?([fx]?(it|describe)|x?test|specify|scenario|context|suite|feature)"
_TEST_CALL = re.compile(rf"{_RUNNING}{_MODIFIERS}\(")
_HOOK_CALL = re.compile(
    r"(test\.(serial\.)?)?((before|after)(Each|All)?(\.always)?|around|setup|teardown|subject|let!?)\("
)
_HOOK = re.compile(
    r"(async)?(set_?up|tear_?down)(_?(class|module|method|function|test|suite|WithError))?|TestMain", re.I
)


class Part(Enum):
    """The part that a symbol of test code plays."""

    TEST = auto()
    HOOK = auto()
    """The runner runs it around the tests beside it, as with `setUp` and `beforeEach`."""
    OTHER = auto()


def part_of(snapshot: Snapshot, node: Node) -> Part:
    return _parts(snapshot)[node.row] if node.table == SYMBOL else Part.OTHER


def is_test(snapshot: Snapshot, node: Node) -> bool:
    return part_of(snapshot, node) is Part.TEST


def is_test_file(snapshot: Snapshot, file: Node) -> bool:
    """Return whether a runner can run a file as a whole, unlike a `conftest.py` or a file of helpers."""
    tree = snapshot.tree
    if tree.role(file) != "test":
        return False
    return _has_a_tests_name(tree, file.row) or any(tests_in(snapshot, file))


def tests_in(snapshot: Snapshot, node: Node) -> Iterator[Node]:
    """Yield the tests in a file or a class."""
    return (member for member in snapshot.tree.with_members(node) if is_test(snapshot, member))


def owner_of(snapshot: Snapshot, node: Node) -> Node | None:
    """Return the test that a symbol is written in, or else the outermost named function around it, such as a fixture.

    The symbol can run only after its owner has, whichever code calls it in the end.
    """
    tree, owner = snapshot.tree, None
    if is_test(snapshot, node):
        return None
    while node.table == SYMBOL and (node := tree.parent(node) or node).table == SYMBOL:
        if is_test(snapshot, node):
            return node
        if tree.symbols.kinds[node.row] in _FUNCTIONS and not tree.symbols.flags[node.row] & ANONYMOUS:
            owner = node
    return owner


def is_inside_a_test(snapshot: Snapshot, node: Node) -> bool:
    return (owner := owner_of(snapshot, node)) is not None and is_test(snapshot, owner)


def is_benchmark(snapshot: Snapshot, node: Node) -> bool:
    return node.table == SYMBOL and _BENCHMARK.search(snapshot.tree.symbols.names[node.row]) is not None


def tests_set_up_by(snapshot: Snapshot, node: Node) -> Iterator[Node]:
    """Yield the tests for which the runner runs this hook."""
    if part_of(snapshot, node) is Part.HOOK:
        yield from tests_in(snapshot, snapshot.tree.parent(node) or node)


@memoized
def _parts(snapshot: Snapshot) -> Mapping[int, Part]:
    tree = snapshot.tree
    return FilledByRun(
        tree.first_symbols, lambda file: (_part(tree, row) for row in tree.symbol_range(Node(FILE, file)))
    )


def _part(tree: Tree, row: int) -> Part:
    symbols, file = tree.symbols, tree.symbol_files[row]
    flags, name = symbols.flags[row], symbols.names[row]
    if flags & RUNNABLE:
        return Part.TEST
    if tree.files.roles[file] != "test" or symbols.kinds[row] not in _FUNCTIONS:
        return Part.OTHER
    if flags & ANONYMOUS:
        step = symbols.parent_steps[row]
        call = name.removeprefix(f"{symbols.names[row - step]}.") if step else name
        return Part.TEST if _TEST_CALL.match(call) else Part.HOOK if _HOOK_CALL.match(call) else Part.OTHER
    if flags & (INNER | INVOKED) == 0 and _is_named_as_test(tree, file, own_name(name)):
        return Part.TEST
    return Part.HOOK if not flags & INNER and _HOOK.fullmatch(own_name(name)) else Part.OTHER


def _is_named_as_test(tree: Tree, file: int, name: str) -> bool:
    language = tree.files.languages[file]
    if language == "go":
        return tree.files.ids[file].endswith("_test.go") and _GO_TEST.match(name) is not None
    if language == "python":
        return name.startswith("test") and _has_a_tests_name(tree, file)
    return call_family(language) not in _NOT_BY_NAME and name.lower().startswith("test")


def _has_a_tests_name(tree: Tree, file: int) -> bool:
    return _TEST_FILE.match(tree.files.ids[file].rpartition("/")[2]) is not None
