"""Reports each group of files that import each other, directly or indirectly."""

from collections.abc import Iterable
from functools import partial

from query_core.metrics.cycles import import_cycles
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, rule_applies
from query_core.settings.rules import NoImportCycles


def describe(rule: NoImportCycles) -> str:
    return "Files must not import each other in a cycle."


def check(rule: NoImportCycles, snapshot: Snapshot) -> Iterable[Violation]:
    applies, ids = partial(rule_applies, rule, snapshot), snapshot.tree.files.ids
    type_only, tests = rule.include_type_only, "test" not in rule.exclude_roles
    for cycle in import_cycles(snapshot, applies, type_only=type_only, deferred=rule.include_deferred, tests=tests):
        first, size = cycle.members[0], len(cycle.members)
        loop = [*cycle.loop_through(first), first]
        chain = " → ".join(ids[file] for file in loop)
        yield Violation(
            Node(FILE, first),
            f"{size} files import each other, as in {chain}" if size > 1 else f"{ids[first]} imports itself",
            value=size,
            flagged=tuple(site.span for site in cycle.imports[first][loop[1]].sites),
            members=tuple(Node(FILE, file) for file in cycle.members),
        )
