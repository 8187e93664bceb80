"""Reports barrels (files that only re-export) that nothing outside their own package imports."""

from collections.abc import Iterable

from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.settings.rules import NoInternalOnlyBarrels
from query_core.support.patterns import Prefixes, matches_any


def describe(rule: NoInternalOnlyBarrels) -> str:
    return f"A barrel under {' or '.join(rule.package_roots)} must be imported from outside its package."


def check(rule: NoInternalOnlyBarrels, snapshot: Snapshot) -> Iterable[Violation]:
    files, roots = snapshot.tree.files, Prefixes(rule.package_roots)
    for file, file_id in enumerate(files.ids):
        if files.roles[file] != "barrel" or not files.languages[file] or matches_any(rule.exclude, file_id):
            continue
        root, barrel = roots.longest(file_id), Node(FILE, file)
        edges = snapshot.edges.touching(barrel, references=False)
        importers = [files.ids[edge.source.row] for edge in edges if edge.target == barrel]
        if root and all(map(Prefixes([root]).longest, importers)):
            yield Violation(barrel, f"nothing outside {root} imports this barrel")
