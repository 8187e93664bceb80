from msgspec import UNSET, UnsetType

from query_core.contract.arguments import NodeId, SnapshotArguments
from query_core.contract.results import LineCost, NodeRef, Result, Span
from query_core.dataset.source import NoText
from query_core.dataset.text import FileText
from query_core.errors import invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.line_costs import line_costs_in
from query_core.model.nodes import DIRECTORY
from query_core.presentation.missing_source import why_left_out


class SourceArguments(SnapshotArguments, kw_only=True):
    id: NodeId
    include_costs: bool = False
    """Whether to give `lineCosts`."""


class SourceWindow(Span, kw_only=True):
    text: str


class SourceText(Result, kw_only=True):
    snapshot_id: int
    node: NodeRef
    language: str | None
    line_count: int | None
    """The number of lines in the whole file. Null if none of its text is available."""
    windows: list[SourceWindow]
    complete: bool
    missing: str | UnsetType = UNSET
    """The reason why some or all of the lines are not available."""
    advice: str | UnsetType = UNSET
    """If `missing` is `not-in-export`: why the export left the lines out, and how to get them."""
    line_costs: list[LineCost] | UnsetType | None = UNSET
    """What each line adds to the own complexity of the function that holds it. Null if that was not measured."""


@command("source.get", "The source text of a file or symbol, or the reason why it is not available.")
def source_get(context: Context, args: SourceArguments) -> SourceText:
    snapshot = context.snapshot(args.snapshot)
    tree = snapshot.tree
    node = tree.require(args.id)
    if node.table == DIRECTORY:
        raise invalid_arguments("id: a folder has no source; give a file or a symbol")
    file = tree.file_of(node)
    result = SourceText(
        snapshot_id=snapshot.record.id,
        node=tree.ref(node),
        language=tree.files.languages[file] or None,
        line_count=None,
        windows=[],
        complete=False,
    )
    if args.include_costs:
        result.line_costs = line_costs_in(snapshot, node)
    try:
        text = snapshot.text(file)
    except NoText as missing:
        result.missing = missing.reason
    else:
        _add_windows(result, text)
    if result.missing == "not-in-export":
        result.advice = why_left_out(context.manifest, snapshot, file)
    return result


def _add_windows(result: SourceText, text: FileText) -> None:
    span = result.node.span or Span(start_line=1, end_line=text.line_count)
    last = min(span.end_line, text.line_count)
    result.line_count = text.line_count
    result.windows = [
        SourceWindow(start_line=window.start_line, end_line=window.end_line, text=window.text)
        for window in text.clip(span.start_line, last)
    ]
    result.complete = sum(window.end_line - window.start_line + 1 for window in result.windows) > last - span.start_line
    result.missing = UNSET if result.complete else "not-in-export"
