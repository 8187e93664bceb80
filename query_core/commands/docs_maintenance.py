from datetime import datetime
from typing import Annotated

from msgspec import Meta

from query_core.command import command
from query_core.context import Context
from query_core.contract.results import Result
from query_core.dataset.documents import Fault
from query_core.documents.contract import DocsResult, DocumentNode, Filters, clamped, header, node, when
from query_core.documents.library import Faulty, library
from query_core.model.history import DAY

_MOST_ROWS = 5_000


class MaintenanceArguments(Filters, kw_only=True):
    stale_days: Annotated[int, Meta(description="Clamped to 1..3650.")] = 180
    now: Annotated[
        Annotated[datetime, Meta(tz=True)] | None,
        Meta(description="Such as 2024-12-31T00:00:00Z. By default, the snapshot's time."),
    ] = None


class FaultyLink(Result, kw_only=True):
    source_path: str
    target: str
    line: int
    reason: Fault


class Maintenance(DocsResult, kw_only=True):
    orphans: list[DocumentNode]
    """With no link either way. The newest first."""
    unreachable: list[DocumentNode]
    broken_links: list[FaultyLink]
    not_checked: list[FaultyLink]
    """Links that match no file, and that a site's generator may yet resolve."""
    stale: list[DocumentNode]
    stale_days: int
    totals: dict[str, int]
    """Of each list, which holds 5,000 rows at most."""


@command(
    "docs.maintenance", "What needs care in the documents: orphans, unreachable and stale pages, and broken links."
)
def docs_maintenance(context: Context, args: MaintenanceArguments) -> Maintenance:
    found = library(context.snapshot(args.snapshot))
    updated, days = found.updated, clamped(args.stale_days, 3650)
    now = args.now.timestamp() if args.now else found.snapshot.record.time
    if now is None and any(updated):
        context.warn("A folder without git has no time of its own, so nothing is stale. Give `now`.")
    kept = {document for document in range(found.count) if args.keeps(found, document)}
    orphans = found.newest_first(filter(found.is_isolated, kept))
    unreachable = [each for each in found.by_rank if each in kept and found.distances and each not in found.distances]
    dated = sorted((time, document) for document in kept if (time := updated[document]) is not None)
    stale = [document for time, document in dated if now is not None and now - time > days * DAY]
    faults = [fault for fault in found.faults if fault.source in kept]
    broken = [fault for fault in faults if fault.kind != "not_checked"]
    unchecked = [fault for fault in faults if fault.kind == "not_checked"]

    def nodes(documents: list[int]) -> list[DocumentNode]:
        rows = [node(found, document, found.distances) for document in documents[:_MOST_ROWS]]
        for row in rows:
            row.updated = when(updated[row.id - 1])
        return rows

    def links(rows: list[Faulty]) -> list[FaultyLink]:
        return [
            FaultyLink(source_path=found.paths[source], target=target, line=line, reason=kind)
            for source, line, target, kind in rows[:_MOST_ROWS]
        ]

    lists = {"orphans": orphans, "unreachable": unreachable, "stale": stale}
    return Maintenance(
        **header(found.snapshot),
        orphans=nodes(orphans),
        unreachable=nodes(unreachable),
        broken_links=links(broken),
        not_checked=links(unchecked),
        stale=nodes(stale),
        stale_days=days,
        totals={name: len(rows) for name, rows in lists.items()}
        | {"brokenLinks": len(broken), "notChecked": len(unchecked)},
    )
