from functools import partial

from query_core.contract.arguments import Name
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.dataset.sections import Completeness
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import SYMBOL, Node
from query_core.reach.declarations import Declared, declared
from query_core.reach.subjects import require_path


class OutlineArguments(BoundedArguments, kw_only=True):
    path: Name


class Outline(Bounded, kw_only=True):
    node: Declared
    symbols: list[Declared]
    """The symbols in source order. Each comes before its members."""
    complete: bool
    """False if the list was cut, or if we could not parse all of the file."""


@command("file.outline", "A file's declarations with their signatures, and no bodies.")
def file_outline(context: Context, args: OutlineArguments) -> Outline:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    file = require_path(snapshot, args.path)
    context.check_signatures(snapshot)
    symbols = [Node(SYMBOL, row) for row in snapshot.tree.symbol_range(file)]
    result = Outline(
        snapshot_id=snapshot.record.id,
        node=declared(snapshot, file),
        symbols=bounds.rows("symbols", symbols, partial(declared, snapshot)),
        complete=all(skipped.id != snapshot.tree.id(file) for skipped in snapshot.sections[Completeness].skipped_files),
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)
