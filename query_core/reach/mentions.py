"""Lists the unparsed files that have a symbol's name, and so may use it."""

from collections.abc import Iterable
from itertools import pairwise

from query_core.contract.bounds import Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.calls import Way
from query_core.dataset.unparsed import UnparsedMentions
from query_core.model.nodes import Node
from query_core.model.runs import starts
from query_core.model.snapshot import Snapshot
from query_core.reach.runnable import Part, part_of
from query_core.support.memoization import memoized
from query_core.support.names import own_name


class Mention(Result, kw_only=True):
    """A file that we do not parse and that has the name. It may mean something else by it."""

    node: NodeRef
    name: str
    """The name that it has. For a class or a file, that is the first one that it has of their members' names."""
    line: int | None
    """The first line with the name. Null for a config."""


def unparsed_mentions(bounds: Bounds, snapshot: Snapshot, nodes: Iterable[Node]) -> list[Mention]:
    found: dict[int, tuple[str, int]] = {}
    if (table := snapshot.sections.get(UnparsedMentions)) and table.files:
        for node in nodes:
            if Way.UNPARSED_FILE in snapshot.calls.exposures_of(node) and part_of(snapshot, node) is not Part.TEST:
                name = own_name(snapshot.tree.symbols.names[node.row])
                for row in _rows_by_name(snapshot).get(name, ()):
                    found.setdefault(table.files[row], (name, table.lines[row]))

    def present(file: int) -> Mention:
        return Mention(node=snapshot.tree.file_ref(file), name=found[file][0], line=found[file][1] or None)

    return bounds.rows("unparsedMentions", list(found), present)


@memoized
def _rows_by_name(snapshot: Snapshot) -> dict[str, range]:
    tree, table = snapshot.tree, snapshot.sections[UnparsedMentions]
    symbols, spans = tree.symbol_rows(table.symbol_files, table.symbol_places), pairwise(starts(table.counts))
    return {own_name(tree.symbols.names[row]): range(*span) for row, span in zip(symbols, spans, strict=True)}
