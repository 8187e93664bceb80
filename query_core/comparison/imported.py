"""The statuses of other tools' findings: by the tool's own baseline, or else by the lines that changed."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from query_core.dataset.sections import Fingerprints
from query_core.findings.found import Found
from query_core.findings.imported import Imported, finished_analyses
from query_core.model.nodes import DIRECTORY, SYMBOL, Node
from query_core.model.snapshot import Snapshot

Follow = Callable[[Node], Node | None]

# What two findings of one rule share if they are the same, the surest first.
_LIKENESSES = (("node", "mark", "message"), ("node", "mark"), ("file", "mark"), ("node", "message"))


def imported_statuses(
    head: Snapshot, base: Snapshot, now: list[Found], earlier: list[Found], before: Follow, after: Follow
) -> tuple[list[Found], list[Found]]:
    """The head's findings with their statuses, and the baseline's that are resolved."""
    changed = {found.id for found in now if _sits_on_a_change(found, base, before)}
    # Nothing of a secret is stored to compare by, so one on a changed line may be another. It is new.
    candidates = [found for found in now if not (found.id in changed and _row(found).rule.secret)]
    # Of two equal lines, the untouched one is the one that was there.
    candidates.sort(key=lambda found: found.id in changed)
    pairs, unpaired = _paired(candidates, earlier, after)
    has_baseline, has_run = finished_analyses(base), finished_analyses(head)
    rows = []
    for found in now:
        old = pairs.get(found.id)
        is_new = old is None and (_row(found).analysis in has_baseline or found.id in changed)
        rows.append(found._replace(status="new" if is_new else "carryover", before=old))
    return rows, [old for old in unpaired if _row(old).analysis in has_run]


def _paired(now: list[Found], earlier: list[Found], after: Follow) -> tuple[dict[str, Found], list[Found]]:
    """The earlier finding for each id that has one, and the earlier ones that are left."""
    pairs: dict[str, Found] = {}
    traits = [(found, _traits(found, lambda node: node)) for found in now] if earlier else []
    left = [(old, _traits(old, after)) for old in earlier]
    for likeness in _LIKENESSES:
        shared = ("rule", *likeness)
        waiting: dict[Hashable, deque[Found]] = defaultdict(deque)
        for old, has in left:
            waiting[tuple(map(has.get, shared))].append(old)
        for found, has in traits:
            if found.id not in pairs and (alike := waiting.get(tuple(map(has.get, shared)))):
                pairs[found.id] = alike.popleft()
        taken = {old.id for old in pairs.values()}
        left = [(old, has) for old, has in left if old.id not in taken]
    return pairs, [old for old, _ in left]


def _traits(found: Found, in_head: Follow) -> dict[str, Hashable]:
    row, node = _row(found), found.violation.node
    file = node if node.table == DIRECTORY else found.snapshot.tree.file_node(node)
    return {
        "rule": (row.run.tool, row.id),
        "node": in_head(node),
        "file": in_head(file),
        "mark": row.table.marks[row.row],
        "message": found.violation.message,
    }


def _sits_on_a_change(found: Found, base: Snapshot, before: Follow) -> bool:
    """Lines were compared with one baseline. Against any other, a changed symbol or file stands for them."""
    head, row, node = found.snapshot, _row(found), found.violation.node
    if row.table.changed_since == base.record.digest and row.table.changed[row.row] is not None:
        return bool(row.table.changed[row.row])
    if node.table == DIRECTORY:
        return False
    old = before(node)
    if old is None:
        return True
    if head.content_hash(head.tree.file_of(node)) == base.content_hash(base.tree.file_of(old)):
        return False
    return node.table != SYMBOL or code_of(head, node) != code_of(base, old)


def code_of(snapshot: Snapshot, symbol: Node) -> list[tuple[int, int]]:
    """Equal for two symbols whose code is, with that of their members."""
    hashes = snapshot.sections[Fingerprints]
    return [(hashes.signatures[node.row], hashes.bodies[node.row]) for node in snapshot.tree.with_members(symbol)]


def _row(found: Found) -> Imported:
    assert found.imported
    return found.imported
