"""What languages call by themselves, and under which names calls are written."""

from query_core.dataset.sections import ANONYMOUS, CONSTRUCTOR, EXPORTED, INVOKED, Symbols
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.model.tree import Tree
from query_core.names import own_name

_CONSTRUCTORS = ("__init__", "__new__", "constructor")
_MAINS = ("main", "Main", "wmain", "WinMain")
_EXPORTING_TOP_LEVEL_NAMES = ("python", "javascript", "typescript")


def is_constructor(symbols: Symbols, row: int) -> bool:
    return bool(symbols.flags[row] & CONSTRUCTOR) or _own(symbols, row) in _CONSTRUCTORS


def is_main(symbols: Symbols, row: int) -> bool:
    return bool(symbols.flags[row] & INVOKED) and _own(symbols, row) in _MAINS


def runs_with_its_parent(symbols: Symbols, row: int) -> bool:
    """The language calls it, or whatever it was passed to does."""
    if symbols.flags[row] & (ANONYMOUS | CONSTRUCTOR | INVOKED):
        return True
    own = _own(symbols, row)
    return own in _CONSTRUCTORS or (own.startswith("__") and own.endswith("__"))


def is_public(tree: Tree, node: Node) -> bool:
    """A member is public by itself only in a language where it does not just come along with its exported class."""
    if not tree.symbols.flags[node.row] & EXPORTED:
        return False
    return not tree.symbols.parent_steps[node.row] or _language(tree, node) not in _EXPORTING_TOP_LEVEL_NAMES


def written_names(snapshot: Snapshot, node: Node) -> list[str]:
    """The names by which a call of the node would be written. One may come twice."""
    if node.table != SYMBOL:
        return []
    symbols, language = snapshot.tree.symbols, _language(snapshot.tree, node)
    names = [_own(symbols, node.row)]
    if symbols.flags[node.row] & CONSTRUCTOR or names[0] in _CONSTRUCTORS:
        names.append("new" if language == "ruby" else own_name(symbols.names[node.row].rpartition(".")[0]))
    if language == "ada":
        names += snapshot.calls.spellings(names[0])
    return names


def _own(symbols: Symbols, row: int) -> str:
    return own_name(symbols.names[row], anonymous=bool(symbols.flags[row] & ANONYMOUS))


def _language(tree: Tree, node: Node) -> str:
    return tree.files.languages[tree.file_of(node)]
