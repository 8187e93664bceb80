"""Knows which symbols a language calls implicitly, and which names the calls of a symbol use."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from query_core.dataset.sections import ANONYMOUS, CONSTRUCTOR, EXPORTED, INVOKED, Symbols
from query_core.model.nodes import SYMBOL, Node
from query_core.model.runs import FilledByRun
from query_core.model.snapshot import Snapshot
from query_core.model.tree import Tree
from query_core.support.call_families import call_family
from query_core.support.memoization import memoized
from query_core.support.names import own_name

_CONSTRUCTORS = ("__init__", "__new__", "constructor")
_MAINS = ("main", "Main", "wmain", "WinMain")
_EXPORTING_TOP_LEVEL_NAMES = ("python", "javascript")


def is_constructor(symbols: Symbols, row: int) -> bool:
    return bool(symbols.flags[row] & CONSTRUCTOR) or _own(symbols, row) in _CONSTRUCTORS


def is_main(symbols: Symbols, row: int) -> bool:
    return bool(symbols.flags[row] & INVOKED) and _own(symbols, row) in _MAINS


def runs_with_its_parent(symbols: Symbols, row: int) -> bool:
    """Return whether a symbol runs without an explicit call, as a constructor, special method or callback does."""
    if symbols.flags[row] & (ANONYMOUS | CONSTRUCTOR | INVOKED):
        return True
    own = _own(symbols, row)
    return own in _CONSTRUCTORS or (own.startswith("__") and own.endswith("__"))


def is_public(tree: Tree, node: Node) -> bool:
    """Return whether a symbol is public API in its own right.

    In Python, JavaScript and TypeScript a member is exported only along with its class, so it does not count.
    """
    if not tree.symbols.flags[node.row] & EXPORTED:
        return False
    return (
        not tree.symbols.parent_steps[node.row] or call_family(_language(tree, node)) not in _EXPORTING_TOP_LEVEL_NAMES
    )


def written_names(snapshot: Snapshot, nodes: Iterable[Node]) -> set[str]:
    """Return the names that calls of these nodes would use."""
    rows = [node.row for node in nodes if node.table == SYMBOL]
    return set(chain.from_iterable(map(_written_names(snapshot).__getitem__, rows)))


@memoized
def _written_names(snapshot: Snapshot) -> Mapping[int, tuple[str, ...]]:
    """Map each symbol's row to the names that its calls would use."""
    tree, symbols = snapshot.tree, snapshot.tree.symbols

    def of_file(file: int) -> Iterator[tuple[str, ...]]:
        language, rows = tree.files.languages[file], slice(*tree.first_symbols[file : file + 2])
        for name, flags in zip(symbols.names[rows], symbols.flags[rows], strict=True):
            own = own_name(name, anonymous=flags & ANONYMOUS != 0)
            names: tuple[str, ...] = (own,)
            if flags & CONSTRUCTOR or own in _CONSTRUCTORS:
                names += ("new" if language == "ruby" else own_name(name.rpartition(".")[0]),)
            yield (*names, *snapshot.calls.spellings(own)) if language == "ada" else names

    return FilledByRun(tree.first_symbols, of_file)


def _own(symbols: Symbols, row: int) -> str:
    return own_name(symbols.names[row], anonymous=bool(symbols.flags[row] & ANONYMOUS))


def _language(tree: Tree, node: Node) -> str:
    return tree.files.languages[tree.file_of(node)]
