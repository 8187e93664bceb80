from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.patterns import Prefixes, matches_any
from query_core.rules.rule import Rule, Text, Violation


class NoInternalOnlyBarrels(Rule, tag="no-internal-only-barrels", kw_only=True):
    package_roots: Annotated[list[Text], Meta(min_length=1)]
    exclude: list[Text] = []

    def text(self) -> str:
        return f"A barrel under {' or '.join(self.package_roots)} must be imported from outside its package."

    def check(self, snapshot: Snapshot) -> Iterable[Violation]:
        files, roots = snapshot.tree.files, Prefixes(self.package_roots)
        for file, file_id in enumerate(files.ids):
            if files.roles[file] != "barrel" or not files.languages[file] or matches_any(self.exclude, file_id):
                continue
            root, barrel = roots.longest(file_id), Node(FILE, file)
            edges = snapshot.edges.touching(barrel, references=False)
            importers = [files.ids[edge.source.row] for edge in edges if edge.target == barrel]
            if root and all(map(Prefixes([root]).longest, importers)):
                yield Violation(barrel, f"nothing outside {root} imports this barrel")
