from datetime import datetime
from typing import Annotated

from msgspec import Meta

from query_core.contract.results import Result
from query_core.dataset.documents import Fault
from query_core.documents.contract import DocsResult, DocumentNode, Filters, clamped, header, node, optional_time
from query_core.documents.library import LinkFault, library
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import DAY

_MAX_ROWS = 5_000


class MaintenanceArguments(Filters, kw_only=True):
    stale_days: Annotated[int, Meta(description="Clamped to 1..3650.")] = 180
    now: Annotated[
        Annotated[datetime, Meta(tz=True)] | None,
        Meta(description="A time such as 2024-12-31T00:00:00Z. The default is the snapshot's time."),
    ] = None


class FaultyLink(Result, kw_only=True):
    source_path: str
    target: str
    line: int
    reason: Fault


class Maintenance(DocsResult, kw_only=True):
    orphans: list[DocumentNode]
    """The documents with no incoming or outgoing link, newest first."""
    unreachable: list[DocumentNode]
    broken_links: list[FaultyLink]
    not_checked: list[FaultyLink]
    """The links that match no file, but that a site generator may still resolve."""
    stale: list[DocumentNode]
    stale_days: int
    totals: dict[str, int]
    """The full length of each list. A list holds at most 5,000 rows."""


@command(
    "docs.maintenance", "The documents that need attention: orphans, unreachable and stale pages, and broken links."
)
def docs_maintenance(context: Context, args: MaintenanceArguments) -> Maintenance:
    docs = library(context.snapshot(args.snapshot))
    updated, days = docs.updated, clamped(args.stale_days, 3650)
    now = args.now.timestamp() if args.now else docs.snapshot.record.time
    if now is None and any(updated):
        context.warn("A folder without git has no time of its own, so nothing is stale. Give `now`.")
    kept = {document for document in range(docs.count) if args.keeps(docs, document)}
    orphans = docs.newest_first(filter(docs.is_isolated, kept))
    unreachable = [each for each in docs.by_rank if each in kept and docs.distances and each not in docs.distances]
    dated = sorted((time, document) for document in kept if (time := updated[document]) is not None)
    stale = [document for time, document in dated if now is not None and now - time > days * DAY]
    faults = [fault for fault in docs.faults if fault.source in kept]
    broken = [fault for fault in faults if fault.kind != "not_checked"]
    unchecked = [fault for fault in faults if fault.kind == "not_checked"]

    def nodes(documents: list[int]) -> list[DocumentNode]:
        rows = [node(docs, document, docs.distances) for document in documents[:_MAX_ROWS]]
        for row in rows:
            row.updated = optional_time(updated[row.id - 1])
        return rows

    def links(rows: list[LinkFault]) -> list[FaultyLink]:
        return [
            FaultyLink(source_path=docs.paths[source], target=target, line=line, reason=kind)
            for source, line, target, kind in rows[:_MAX_ROWS]
        ]

    lists = {"orphans": orphans, "unreachable": unreachable, "stale": stale}
    return Maintenance(
        **header(docs.snapshot),
        orphans=nodes(orphans),
        unreachable=nodes(unreachable),
        broken_links=links(broken),
        not_checked=links(unchecked),
        stale=nodes(stale),
        stale_days=days,
        totals={name: len(rows) for name, rows in lists.items()}
        | {"brokenLinks": len(broken), "notChecked": len(unchecked)},
    )
