from heapq import heappush, heappushpop
from itertools import compress
from operator import mul

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import Roles
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import Completeness
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.hotspots import hotspots
from query_core.metrics.unparsed import UnparsedCode, unparsed_code
from query_core.model.nodes import SYMBOL, Node
from query_core.model.runs import owners
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.overview.totals import LanguageTotal, suggested_window, totals
from query_core.presentation.completeness import bounded_completeness
from query_core.priorities.caveat import caveat
from query_core.priorities.ranking import can_rank, priorities
from query_core.priorities.results import PriorityRow, priority_row

_TOP_PRIORITIES = 5


class SummaryArguments(BoundedArguments, kw_only=True):
    exclude_roles: Roles = []


class LanguageCounts(LanguageTotal, kw_only=True):
    symbols: int
    calls: int


class Called(Result, kw_only=True):
    node: NodeRef
    callers: int
    calls: int


class TopHotspot(Result, kw_only=True):
    node: NodeRef
    churn: float
    complexity: float
    score: float


class Summary(Bounded, kw_only=True):
    priorities: list[PriorityRow] | None
    """The first five functions of `priorities.list`. Null if the snapshot is too old to be ranked."""
    priorities_caveat: str | UnsetType = UNSET
    """A sentence for when that order rests on no history, or on too little to act on."""
    files: int
    languages: list[LanguageCounts]
    unparsed: UnparsedCode | UnsetType = UNSET
    """The code in languages that we do not parse, if it is over 5% of all code, whatever `exclude_roles` is."""
    most_called: list[Called]
    """The symbols with the most distinct callers. Only calls with a known target count."""
    window: str
    """The window of `hotspots`: the shortest standard window that has a few."""
    hotspots: list[TopHotspot] | None
    """The top hotspots. Null if the snapshot has no git history."""
    completeness: Completeness


@command("summary.get", "A first look: what to fix first, the languages, the most-called symbols and what was skipped.")
def summary_get(context: Context, args: SummaryArguments) -> Summary:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, selection = snapshot.tree, Selection.without(args.exclude_roles)
    window, kept = suggested_window(snapshot, selection), kept_files(snapshot, selection)
    counted = totals(snapshot, selection, window)

    def in_language(name: str, counts: list[int]) -> int:
        return sum(
            count for count, own in compress(zip(counts, tree.files.languages, strict=True), kept) if own == name
        )

    hot = [row for row in hotspots(snapshot, "file", window) if kept[row.node.row]]
    ranked = [row for row in priorities(snapshot, "function") if selection.keeps(snapshot, row.node)]
    top = bounds.rows("priorities", ranked[:_TOP_PRIORITIES], lambda row: priority_row(snapshot, row))
    unparsed = unparsed_code(snapshot)
    result = Summary(
        snapshot_id=snapshot.record.id,
        priorities=top if can_rank(snapshot) else None,
        priorities_caveat=caveat(snapshot, "function", ranked) or UNSET,
        files=counted.files,
        languages=[
            LanguageCounts(
                name=language.name,
                files=language.files,
                loc=language.loc,
                symbols=in_language(language.name, tree.symbols.counts),
                calls=in_language(language.name, snapshot.calls.table.site_counts),
            )
            for language in counted.languages
        ],
        unparsed=unparsed if unparsed and unparsed.message else UNSET,
        most_called=_most_called(snapshot, kept, bounds),
        window=window,
        hotspots=None,
        completeness=bounded_completeness(snapshot, bounds),
        cuts=[],
    )
    if snapshot.history:
        result.hotspots = bounds.rows(
            "hotspots",
            hot,
            lambda row: TopHotspot(
                node=tree.ref(row.node), churn=row.churn, complexity=row.complexity, score=row.score
            ),
        )
    return bounds.fitted(result)


def _most_called(snapshot: Snapshot, kept: list[bool], bounds: Bounds) -> list[Called]:
    """List the symbols with the most distinct callers.

    Counting callers is slow, and a symbol has no more callers than calls. So the symbols are visited by falling number
    of calls, and the search stops when the remaining ones have too few to be listed.
    """
    tree, graph = snapshot.tree, snapshot.calls
    is_kept = list(map(kept.__getitem__, owners(graph.table.callee_counts)))
    site_counts = list(map(mul, graph.sites_per_callee, is_kept))
    calls = {
        target: count
        for target, callees in graph.callees_by_target.items()
        if kept[tree.symbol_files[target]] and (count := sum(map(site_counts.__getitem__, callees)))
    }
    best: list[tuple[int, int, int]] = []
    for target in sorted(calls, key=calls.__getitem__, reverse=True):
        if len(best) > bounds.max_items and calls[target] < best[0][0]:
            break
        callees = filter(is_kept.__getitem__, graph.callees_by_target[target])
        row = len(graph.callers_through(callees)), calls[target], -target
        (heappushpop if len(best) > bounds.max_items else heappush)(best, row)
    rows = (
        Called(node=tree.ref(Node(SYMBOL, -negated)), callers=callers, calls=count)
        for callers, count, negated in sorted(best, reverse=True)
    )
    return bounds.first("mostCalled", rows, len(calls))
