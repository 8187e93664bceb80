from collections import Counter
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.contract.arguments import Limit, Offset, Scope, SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.unused import KINDS, EntryPoints, Unused, UnusedKind
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import DIRECTORY, Node
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.support.ids import in_scope
from query_core.unused.extent import Extent, extent_of
from query_core.unused.results import NotJudged, UnusedRow
from query_core.unused.rows import Item, present, unused_items

_TOO_OLD = "Not measured: this snapshot was made before unused code was looked for. Export it again."
_MOST_GAPS = 20


class UnusedArguments(SnapshotArguments, kw_only=True):
    scope: Scope = ""
    kind: Annotated[UnusedKind | None, Meta(description="Lists only the rows of this kind.")] = None
    only_tests: Annotated[bool, Meta(description="Lists the code that only tests use instead.")] = False
    offset: Offset = 0
    limit: Limit = 20


class UnusedCode(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False if no file in the scope was judged. No rows then do not mean that all is used."""
    summary: str
    """What was found and where it was looked for, in whole sentences."""
    languages: list[str]
    """The scope's languages for which unused code is offered."""
    languages_not_offered: list[str]
    not_judged: list[NotJudged]
    """The largest groups of files in those languages of which we cannot tell, each with the reason."""
    entry_point: str | UnsetType = UNSET
    """Why the scope is an entry point, if it is a file or a symbol that is one."""
    counts: dict[str, int]
    """The number of rows of each kind, whatever `kind` is."""
    lines: int
    """The lines that all `total` rows free."""
    total: int
    rows: list[UnusedRow]
    """What frees most lines comes first. Of an unused file or class, the parts are not listed again."""


@command("unused.list", "Files, exports, symbols and dependencies that nothing uses, with the evidence.")
def unused_list(context: Context, args: UnusedArguments) -> UnusedCode:
    snapshot = context.snapshot(args.snapshot)
    tree, table = snapshot.tree, snapshot.sections.get(Unused)
    scope = tree.require(args.scope)
    extent = extent_of(snapshot, table, tree.file_range(scope)) if table else Extent(0, [], [], [])
    around = tree.ancestors(scope)

    def is_asked_for(item: Item) -> bool:
        holds_scope = item.is_whole and item.node in around
        return (item.cause == "tests") == args.only_tests and (holds_scope or in_scope(args.scope, tree.id(item.node)))

    items = list(filter(is_asked_for, unused_items(snapshot)))
    counts, kept = Counter(item.kind for item in items), [item for item in items if args.kind in (None, item.kind)]
    return UnusedCode(
        snapshot_id=snapshot.record.id,
        measured=bool(extent.judged_files or items),
        summary=_summary(extent, items, table, only_tests=args.only_tests) if table else _TOO_OLD,
        languages=extent.languages,
        languages_not_offered=extent.other_languages,
        not_judged=extent.not_judged[:_MOST_GAPS],
        entry_point=_entry_point(snapshot, scope),
        counts={kind: counts[kind] for kind in KINDS},
        lines=sum(item.lines for item in kept),
        total=len(kept),
        rows=[present(snapshot, item) for item in kept[args.offset : args.offset + args.limit]],
    )


def _entry_point(snapshot: Snapshot, scope: Node) -> str | UnsetType:
    table = snapshot.sections.get(EntryPoints) if scope.table != DIRECTORY else None
    for file, place, reason in zip(table.files, table.places, table.row_reasons, strict=True) if table else ():
        if table and snapshot.tree.node_at(file, place) == scope:
            return f"It is an entry point: {table.reasons[reason]}."
    return UNSET


def _summary(extent: Extent, items: list[Item], table: Unused, *, only_tests: bool) -> str:
    if items:
        counts = Counter(item.kind for item in items)
        plurals = {"dependency": "dependencies"}
        listed = ", ".join(counted(counts[kind], kind, plurals.get(kind, "")) for kind in KINDS if counts[kind])
        lines = counted(sum(item.lines for item in items), "line")
        sentences = [f"{'Used only by tests' if only_tests else 'Unused'}: {listed}, with {lines} in all."]
    elif extent.judged_files:
        what = "that only tests use" if only_tests else "unused"
        sentences = [f"We found nothing {what} in {counted(extent.judged_files, 'file')}."]
    else:
        sentences = [
            "Not measured." if extent.languages or extent.other_languages else "Not measured: there is no code here."
        ]
    if skipped := sum(gap.files for gap in extent.not_judged):
        sentences.append(f"{counted(skipped, 'file')} could not be judged.")
    if extent.other_languages:
        offered = (
            f" It is offered for {', '.join(table.languages)}." if table.languages and not extent.languages else ""
        )
        sentences.append(f"Unused code is not looked for in {', '.join(extent.other_languages)}.{offered}")
    return " ".join(sentences)
