"""Decides which tool findings are new, carried over or resolved.

Tool findings have no stable ids, so those of the head are paired with the baseline's by what they share:

1. Pair findings of one rule by node, flagged code and message, and then by fewer of these.
2. An unpaired finding of the head is new if the tool also ran on the baseline, or else if it is on changed code.
3. An unpaired finding of the baseline is resolved if the tool ran successfully on the head.

For example, a warning that moves down ten lines keeps its node, code and message, so it is carried over.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from query_core.dataset.sections import Fingerprints
from query_core.findings.records import FindingRecord
from query_core.findings.tool_findings import ToolFinding, finished_analyses
from query_core.model.nodes import DIRECTORY, SYMBOL, Node
from query_core.model.snapshot import Snapshot

NodeMapping = Callable[[Node], Node | None]

# The traits that two findings of one rule must share to be paired, starting with the most reliable combination.
_SHARED_TRAITS = (("node", "mark", "message"), ("node", "mark"), ("file", "mark"), ("node", "message"))


def tool_finding_statuses(
    head: Snapshot,
    base: Snapshot,
    now: list[FindingRecord],
    earlier: list[FindingRecord],
    before: NodeMapping,
    after: NodeMapping,
) -> tuple[list[FindingRecord], list[FindingRecord]]:
    """Return the head's tool findings with their statuses, and the baseline's tool findings that are resolved."""
    changed = {finding.id for finding in now if _is_on_changed_code(finding, base, before)}
    # Nothing about a secret's value is stored, so a secret on a changed line may be a different one. It counts as new.
    candidates = [finding for finding in now if not (finding.id in changed and _row(finding).rule.secret)]
    # Of two findings on equal lines, the one on the unchanged line is the old one, so it gets to pair first.
    candidates.sort(key=lambda finding: finding.id in changed)
    pairs, unpaired = _paired(candidates, earlier, after)
    has_baseline, has_run = finished_analyses(base), finished_analyses(head)
    rows = []
    for finding in now:
        old = pairs.get(finding.id)
        is_new = old is None and (_row(finding).analysis in has_baseline or finding.id in changed)
        rows.append(finding._replace(status="new" if is_new else "carryover", before=old))
    return rows, [old for old in unpaired if _row(old).analysis in has_run]


def _paired(
    now: list[FindingRecord], earlier: list[FindingRecord], after: NodeMapping
) -> tuple[dict[str, FindingRecord], list[FindingRecord]]:
    """Return the baseline's finding for each paired id of the head, and the baseline's unpaired findings."""
    pairs: dict[str, FindingRecord] = {}
    traits = [(finding, _traits(finding, lambda node: node)) for finding in now] if earlier else []
    left = [(old, _traits(old, after)) for old in earlier]
    for trait_names in _SHARED_TRAITS:
        shared = ("rule", *trait_names)
        waiting: dict[Hashable, deque[FindingRecord]] = defaultdict(deque)
        for old, has in left:
            waiting[tuple(map(has.get, shared))].append(old)
        for finding, has in traits:
            if finding.id not in pairs and (alike := waiting.get(tuple(map(has.get, shared)))):
                pairs[finding.id] = alike.popleft()
        taken = {old.id for old in pairs.values()}
        left = [(old, has) for old, has in left if old.id not in taken]
    return pairs, [old for old, _ in left]


def _traits(finding: FindingRecord, in_head: NodeMapping) -> dict[str, Hashable]:
    row, node = _row(finding), finding.violation.node
    file = node if node.table == DIRECTORY else finding.snapshot.tree.file_node(node)
    return {
        "rule": (row.run.tool, row.id),
        "node": in_head(node),
        "file": in_head(file),
        "mark": row.table.marks[row.row],
        "message": finding.violation.message,
    }


def is_on_changed_lines(finding: FindingRecord, base: Snapshot) -> bool:
    """Return whether a tool finding flags lines that are known to have changed since this baseline."""
    row = finding.tool_finding
    return bool(row and row.table.changed_since == base.record.digest and row.table.changed[row.row])


def _is_on_changed_code(finding: FindingRecord, base: Snapshot, before: NodeMapping) -> bool:
    """Return whether a tool finding is on changed code.

    Changed lines are recorded against one baseline only. Against any other, the whole symbol or file is compared.
    """
    head, row, node = finding.snapshot, _row(finding), finding.violation.node
    if row.table.changed_since == base.record.digest and row.table.changed[row.row] is not None:
        return bool(row.table.changed[row.row])
    if node.table == DIRECTORY:
        return False
    old = before(node)
    if old is None:
        return True
    if head.content_hash(head.tree.file_of(node)) == base.content_hash(base.tree.file_of(old)):
        return False
    return node.table != SYMBOL or code_hashes(head, node) != code_hashes(base, old)


def code_hashes(snapshot: Snapshot, symbol: Node) -> list[tuple[int, int]]:
    """Return hashes that are equal for two symbols if their code, and that of their members, is equal."""
    hashes = snapshot.sections[Fingerprints]
    return [(hashes.signatures[node.row], hashes.bodies[node.row]) for node in snapshot.tree.with_members(symbol)]


def _row(finding: FindingRecord) -> ToolFinding:
    assert finding.tool_finding
    return finding.tool_finding
