from collections import Counter
from datetime import datetime
from typing import Annotated

from msgspec import Meta

from query_core.contract.results import Result
from query_core.dataset.documents import Fault
from query_core.documents.contract import DocsResult, DocumentNode, Filters, clamped, header, node, optional_time
from query_core.documents.findability import findability, unread_documents
from query_core.documents.library import LinkFault, library
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import DAY
from query_core.support.ids import shown_path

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


class UnjudgedDocuments(Result, kw_only=True):
    reason: str
    count: int


class UnreadFormat(Result, kw_only=True):
    extension: str
    count: int
    paths: list[str]
    """The first 100."""


class Maintenance(DocsResult, kw_only=True):
    orphans: list[DocumentNode]
    """The documents that no navigation lists and nothing links to, newest first. Outside a site, they link to none."""
    unreachable: list[DocumentNode]
    not_in_navigation: list[DocumentNode]
    """The pages that their site's navigation lacks, whether or not another page links to them."""
    not_judged: list[UnjudgedDocuments]
    """Why some documents that we found no way to are called neither orphans nor unreachable."""
    unread: list[UnreadFormat]
    """The documents in other formats than Markdown. Their links are not checked."""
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
    found, unread = findability(docs), unread_documents(docs.snapshot)
    orphans = docs.newest_first(found.orphans & kept)
    unreachable = [each for each in docs.by_rank if each in kept and each in found.unreachable]
    unlisted = [each for each in docs.navigation.unlisted if each in kept]
    reasons = Counter(reason for each, reason in found.not_judged.items() if each in kept)
    dated = sorted((time, document) for document in kept if (time := updated[document]) is not None)
    stale = [document for time, document in dated if now is not None and now - time > days * DAY]
    faults = [
        fault for fault in docs.faults if fault.source in kept or (fault.source is None and len(kept) == docs.count)
    ]
    broken = [fault for fault in faults if fault.kind != "not_checked"]
    unchecked = [fault for fault in faults if fault.kind == "not_checked"]

    def nodes(documents: list[int]) -> list[DocumentNode]:
        rows = [node(docs, document, docs.distances) for document in documents[:_MAX_ROWS]]
        for row in rows:
            row.updated = optional_time(updated[row.id - 1])
        return rows

    def links(rows: list[LinkFault]) -> list[FaultyLink]:
        return [
            FaultyLink(
                source_path=shown_path(docs.snapshot.tree.files.ids[file]), target=target, line=line, reason=kind
            )
            for _, file, line, target, kind in rows[:_MAX_ROWS]
        ]

    lists = {"orphans": orphans, "unreachable": unreachable, "stale": stale, "notInNavigation": unlisted}
    return Maintenance(
        **header(docs.snapshot),
        orphans=nodes(orphans),
        unreachable=nodes(unreachable),
        not_in_navigation=nodes(unlisted),
        not_judged=[UnjudgedDocuments(reason=reason, count=count) for reason, count in reasons.most_common()],
        unread=[UnreadFormat(extension=name, count=len(paths), paths=paths[:100]) for name, paths in unread.items()],
        broken_links=links(broken),
        not_checked=links(unchecked),
        stale=nodes(stale),
        stale_days=days,
        totals={name: len(rows) for name, rows in lists.items()}
        | {"brokenLinks": len(broken), "notChecked": len(unchecked)}
        | {"notJudged": reasons.total(), "unread": sum(map(len, unread.values()))},
    )
