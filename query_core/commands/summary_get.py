from collections import Counter
from itertools import chain, compress
from operator import itemgetter

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import Roles
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.completeness import bounded_completeness
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import Completeness
from query_core.metrics.hotspots import hotspots
from query_core.model.nodes import SYMBOL, Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot, remembered
from query_core.overview.totals import LanguageTotal, suggested_window, totals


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
    files: int
    languages: list[LanguageCounts]
    most_called: list[Called]
    """By distinct callers. Only placed calls count."""
    window: str
    """Of the hotspots: the shortest that has a few."""
    hotspots: list[TopHotspot] | None
    """Null without history."""
    completeness: Completeness


@command("summary.get", "A first look: the languages, the most-called symbols, the top hotspots and what was skipped.")
def summary_get(context: Context, args: SummaryArguments) -> Summary:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, selection = snapshot.tree, Selection(frozenset(args.exclude_roles))
    window, kept = suggested_window(snapshot, selection), kept_files(snapshot, selection)
    counted = totals(snapshot, selection, window)

    def in_language(name: str, counts: list[int]) -> int:
        return sum(
            count for count, own in compress(zip(counts, tree.files.languages, strict=True), kept) if own == name
        )

    hot = [row for row in hotspots(snapshot, "file", window) if kept[row.node.row]]
    result = Summary(
        snapshot_id=snapshot.record.id,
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
        most_called=bounds.rows(
            "mostCalled",
            _most_called(snapshot, selection),
            lambda row: Called(node=tree.ref(row[0]), callers=row[1], calls=row[2]),
        ),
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


@remembered
def _most_called(snapshot: Snapshot, selection: Selection) -> list[tuple[Node, int, int]]:
    kept = kept_files(snapshot, selection)
    graph, files = snapshot.calls, snapshot.tree.symbol_files
    calls, callers = Counter[int](), Counter[int]()
    for file in compress(range(len(kept)), kept):
        targets, (places, callees) = graph.targets_by_callee(file), graph.site_columns(file)
        calls.update(chain.from_iterable(map(targets.__getitem__, callees)))
        pairs = {
            (place, target) for place, callee in set(zip(places, callees, strict=True)) for target in targets[callee]
        }
        callers.update(map(itemgetter(1), pairs))
    ranked = sorted((-callers[target], -count, target) for target, count in calls.items() if kept[files[target]])
    return [(Node(SYMBOL, target), callers[target], calls[target]) for *_, target in ranked]
