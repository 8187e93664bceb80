"""Decides whether both sides read enough for a finding to be called new, resolved, better or worse."""

from collections.abc import Iterable, Sequence
from math import inf

from query_core.comparison.sketches import hashes_of
from query_core.comparison.tool_findings import NodeMapping
from query_core.comparison.unread import UnreadFiles
from query_core.coverage.lines import LINE_COVERAGE, is_measured
from query_core.dataset.sections import LineHashes, Sketches
from query_core.findings.records import FindingRecord
from query_core.metrics.catalogue import metric_named
from query_core.metrics.columns import has_metric
from query_core.metrics.inner_functions import is_function
from query_core.metrics.values import metric_value
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import rule_applies
from query_core.rules.function_complexity import checks_own_complexity
from query_core.settings.rules import FilteredRule, MetricRule

# These metrics of a file do not depend on what other files hold.
_LOCAL_FAMILIES = ("size", "complexity", "history")
# Mending a syntax error changes a line or two, and a sketch samples twelve.
_NEW_SHARE = 1 / 3


class Certainty:
    def __init__(
        self, head: Snapshot, base: Snapshot, before: NodeMapping, after: NodeMapping, unread: UnreadFiles
    ) -> None:
        self._head, self._base, self._before, self._after, self._unread = head, base, before, after, unread
        # An error that both sides have may still swallow more code than it did, so no finding is resolved beside one.
        broken = [pair for pair in unread.changed if pair.now in unread.head.error_lines]
        self._doubtful_now = {now for now, _ in (*unread.in_head, *broken)}
        self._lost_since = {then for _, then in (*unread.in_head, *broken)}
        self._unread_before = {now for now, _ in unread.in_base}

    def is_resolved(self, old: FindingRecord) -> bool:
        """Return whether the head looked for a finding of the baseline that it lacks."""
        nodes = old.violation.members or (old.violation.node,)
        if not self._lost_since.isdisjoint(_files(self._base, nodes)):
            return False
        followed = list(map(self._after, nodes))
        if not self._doubtful_now.isdisjoint(_files(self._head, followed)):
            return False
        if _lacks_coverage(old, self._head, followed[0]):
            return False
        if self._unread.in_head and (None in followed or not _is_local(old)):
            return False  # The code may have moved into a file that was not read.
        rule, in_files = old.rule, (node for node in nodes if node.table in (FILE, SYMBOL))
        successors = (self._after(node) or self._after(self._base.tree.file_node(node)) for node in in_files)
        return not isinstance(rule, FilteredRule) or all(
            rule_applies(rule, self._head, node) for node in successors if node
        )

    def is_new(self, found: FindingRecord) -> bool:
        """Return whether the baseline looked for a finding of the head that it lacks."""
        nodes = found.violation.members or (found.violation.node,)
        if self._may_have_been_hidden(nodes):
            return False
        followed = list(map(self._before, nodes))
        if self._unread.blocking_in_base and (None in followed or not _is_local(found)):
            return False
        if self._was_not_measured(found, followed[0]) or _lacks_coverage(found, self._base, followed[0]):
            return False
        return not self._only_lost_its_generated_mark(found, followed[0])

    def has_moved(self, found: FindingRecord) -> bool:
        """Return whether the two values of a finding that both sides have can be compared."""
        nodes = found.violation.members or (found.violation.node,)
        return self._doubtful_now.isdisjoint(_files(self._head, nodes)) and not self._may_have_been_hidden(nodes)

    def _may_have_been_hidden(self, nodes: Sequence[Node]) -> bool:
        """Return whether the baseline may have had this code without reading it."""
        if self._unread_before.isdisjoint(_files(self._head, nodes)):
            return False
        return nodes[0].table != SYMBOL or not (self._was_parsed_whole(nodes[0]) or self._is_new_code(nodes[0]))

    def _was_parsed_whole(self, symbol: Node) -> bool:
        """Return whether the baseline has the symbol, with no syntax error between its start and the next one's."""
        tree, was = self._base.tree, self._before(symbol)
        if was is None or not (errors := self._unread.base.all_error_lines.get(tree.file_of(was))):
            return False
        span, starts = (
            tree.span(was.row),
            (tree.symbols.start_lines[row] for row in tree.symbol_range(tree.file_node(was))),
        )
        end = min((start for start in starts if start > span.end_line), default=inf)
        return not any(span.start_line <= line <= end for line in errors)

    def _is_new_code(self, symbol: Node) -> bool:
        """Return whether a good part of the symbol's lines is nowhere in the baseline's version of its file."""
        file = self._before(self._head.tree.file_node(symbol))
        sketches, table = self._head.sections.get(Sketches), self._base.sections.get(LineHashes)
        if not (file and sketches and table and file.row in table.files):
            return False
        sample = hashes_of(sketches.sketches[symbol.row])
        return len(sample.difference(table.hashes[table.files.index(file.row)])) > _NEW_SHARE * len(sample)

    def _was_not_measured(self, found: FindingRecord, was: Node | None) -> bool:
        """Return whether the baseline has the function, but is from a version that lacked the rule's metric."""
        if was is None or not is_function(self._base, was) or not isinstance(found.rule, MetricRule):
            return False
        return not checks_own_complexity(found.rule) and not all(
            has_metric(self._base, name) for name in found.rule.factors()
        )

    def _only_lost_its_generated_mark(self, found: FindingRecord, was: Node | None) -> bool:
        if was is None or self._base.tree.role(was) != "generated" or not found.violation.metric:
            return False
        names, node = found.violation.metric.split(" * "), found.violation.node
        return all(metric_value(self._base, name, was) == metric_value(self._head, name, node) for name in names)


def _files(snapshot: Snapshot, nodes: Iterable[Node | None]) -> set[int]:
    return {snapshot.tree.file_of(node) for node in nodes if node and node.table in (FILE, SYMBOL)}


def _lacks_coverage(found: FindingRecord, other: Snapshot, node: Node | None) -> bool:
    """Return whether a finding rests on coverage, and the other side has its node but did not measure it."""
    is_about = isinstance(found.rule, MetricRule) and LINE_COVERAGE in found.rule.factors()
    return is_about and node is not None and not is_measured(other, node)


def _is_local(found: FindingRecord) -> bool:
    """Return whether the finding follows from its own file alone, as one on imports or links does not."""
    if found.tool_finding or not found.violation.metric:
        return bool(found.tool_finding)
    return all(metric_named(name).family in _LOCAL_FAMILIES for name in found.violation.metric.split(" * "))
