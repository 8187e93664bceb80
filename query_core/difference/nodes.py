"""Finds the files and symbols that were added, removed, changed or renamed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, filterfalse, repeat
from operator import ne
from typing import NamedTuple

from msgspec.structs import astuple

from query_core.comparison.nodes import Comparison
from query_core.dataset.sections import EXPORTED, Fingerprints, SymbolMetrics
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.declarations import stored_metrics

# A comment changes this metric, so a change in it alone is not a change of the declaration.
_LENGTH = "symbol_loc"


class Match(NamedTuple):
    node: Node
    before: Node
    fields: list[str]
    """The names of the facts and metrics that differ."""
    docs_only: bool = False


class MetricChange(NamedTuple):
    node: Node
    metric: str
    before: float | None
    after: float | None


class NodeChanges(NamedTuple):
    added: list[Node]
    removed: list[Node]
    """The removed nodes, as nodes of the baseline."""
    changed: list[Match]
    renamed: list[Match]
    """The renamed or moved nodes. One that also changed is in `changed` too."""
    metrics: list[MetricChange]


def file_changes(comparison: Comparison) -> NodeChanges:
    head, base = comparison.head, comparison.base
    matches = []
    for node, before in _matched(comparison, FILE, range(head.tree.size(FILE))):
        now, then = file_facts(head, node.row), file_facts(base, before.row)
        matches.append(Match(node, before, [name for name in now if now[name] != then[name]]))
    return _changes(comparison, FILE, matches)


def symbol_changes(comparison: Comparison, files: NodeChanges) -> NodeChanges:
    """Compare the symbols of added, changed and renamed files. A symbol that only moved to other lines is unchanged."""
    head, base = comparison.head, comparison.base
    touched = sorted({*files.added, *(match.node for match in (*files.changed, *files.renamed))})
    rows = _differing_symbols(comparison, [row for file in touched for row in head.tree.symbol_range(file)])
    matches = []
    for node, before in _matched(comparison, SYMBOL, rows):
        now, then = symbol_facts(head, node.row), symbol_facts(base, before.row)
        fields = [name for name in now if now[name] != then[name]]
        metrics = [change.metric for change in _metric_changes(comparison, node, before)]
        scored = set(metrics) - {_LENGTH}
        same_code = head.sections[Fingerprints].bodies[node.row] == base.sections[Fingerprints].bodies[before.row]
        docs_only = fields == ["body"] and same_code and not scored
        matches.append(Match(node, before, fields + metrics if fields or scored else [], docs_only))
    changes = _changes(comparison, SYMBOL, matches)
    # Symbols that only moved along with their file are the least interesting, so they come last.
    moved_files = {match.node: match.before for match in files.renamed}
    changes.renamed.sort(key=lambda m: moved_files.get(head.tree.file_node(m.node)) == base.tree.file_node(m.before))
    return changes


def external_changes(comparison: Comparison) -> NodeChanges:
    return _changes(comparison, EXTERNAL, [])


def file_facts(snapshot: Snapshot, row: int) -> dict[str, object]:
    files = snapshot.tree.files
    return {
        "content": snapshot.content_hash(row),
        "role": files.roles[row],
        "language": files.languages[row],
        "skipped": files.skipped[row],
    }


def symbol_columns(snapshot: Snapshot) -> list[Sequence[object]]:
    """Return the column of names, and the columns from which `symbol_facts` is built."""
    symbols = snapshot.tree.symbols
    return [symbols.names, symbols.kinds, symbols.flags, *astuple(snapshot.sections[Fingerprints])]


def symbol_facts(snapshot: Snapshot, row: int) -> dict[str, object]:
    symbols, fingerprints = snapshot.tree.symbols, snapshot.sections[Fingerprints]
    return {
        "signature": fingerprints.signatures[row],
        "body": (fingerprints.bodies[row], fingerprints.docs[row]),
        "kind": symbols.kinds[row],
        "exported": symbols.flags[row] & EXPORTED,
    }


def _differing_symbols(comparison: Comparison, rows: list[int]) -> Iterator[int]:
    """Yield those of the rows that have a match and differ from it. Most do not differ, even in an edited file."""
    if not rows:
        return iter(())
    matched = comparison.rows_before(SYMBOL)
    rows = list(filter(matched.__contains__, rows))
    now, then = _states(comparison.head, rows), _states(comparison.base, list(map(matched.__getitem__, rows)))
    return compress(rows, map(ne, now, then))


def _states(snapshot: Snapshot, rows: list[int]) -> Iterator[tuple[object, ...]]:
    tree, metrics = snapshot.tree, snapshot.sections[SymbolMetrics].columns
    columns = [*symbol_columns(snapshot), *metrics.values()]
    file_ids = map(tree.files.ids.__getitem__, map(tree.symbol_files.__getitem__, rows))
    return zip(file_ids, repeat(list(metrics)), *(map(values.__getitem__, rows) for values in columns))


def _matched(comparison: Comparison, table: str, rows: Iterable[int]) -> Iterator[tuple[Node, Node]]:
    return ((node, before) for row in rows if (before := comparison.before(node := Node(table, row))))


def _changes(comparison: Comparison, table: str, matches: list[Match]) -> NodeChanges:
    head, base = comparison.head.tree, comparison.base.tree
    new = filterfalse(comparison.rows_before(table).__contains__, range(head.size(table)))
    gone = filterfalse(comparison.rows_after(table).__contains__, range(base.size(table)))
    return NodeChanges(
        added=[Node(table, row) for row in new],
        removed=[Node(table, row) for row in gone],
        changed=[match for match in matches if match.fields],
        renamed=[match for match in matches if head.id(match.node) != base.id(match.before)],
        metrics=[change for match in matches for change in _metric_changes(comparison, match.node, match.before)],
    )


def _metric_changes(comparison: Comparison, node: Node, before: Node) -> list[MetricChange]:
    now, then = stored_metrics(comparison.head, node), stored_metrics(comparison.base, before)
    differing = [name for name in then | now if now.get(name) != then.get(name)]
    if node.table == SYMBOL and now and then:
        # Only a snapshot from an earlier version lacks some of a function's metrics, which is not a change in the code.
        differing = [name for name in differing if name in now and name in then]
    return [MetricChange(node, name, then.get(name), now.get(name)) for name in differing]
