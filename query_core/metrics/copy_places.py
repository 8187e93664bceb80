"""Presents the place of a copy, as the list of duplicates and the review of a change both give it."""

from query_core.contract.results import NodeRef, Result
from query_core.dataset.copy_changes import Block
from query_core.metrics.duplicates import Copy, enclosing_symbol
from query_core.model.snapshot import Snapshot
from query_core.support.ids import shown_path


class DuplicateCopy(Result, kw_only=True):
    file: str
    """The id of the copy's file."""
    path: str
    start_line: int
    end_line: int
    symbol: NodeRef | None
    """The innermost symbol around the whole copy. Null if there is none, as for a run of top-level functions."""


def copy_place(snapshot: Snapshot, copy: Copy | Block) -> DuplicateCopy:
    file, symbol = snapshot.tree.files.ids[copy.file], enclosing_symbol(snapshot, copy)
    return DuplicateCopy(
        file=file,
        path=shown_path(file),
        start_line=copy.start_line,
        end_line=copy.end_line,
        symbol=snapshot.tree.ref(symbol) if symbol else None,
    )
