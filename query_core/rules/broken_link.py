from collections import defaultdict
from collections.abc import Iterator

from query_core.contract.results import Span
from query_core.dataset.documents import Documents
from query_core.documents.library import library
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.rule import FilteredRule, Violation

_FAULTS = {
    "missing_file": "leads to no file",
    "missing_heading": "leads to no heading",
    "ambiguous": "fits several files",
}


class BrokenLink(FilteredRule, tag="broken-link", kw_only=True):
    def text(self) -> str:
        return "A Markdown link must lead to a file and heading that exist."

    def obstacle(self, snapshot: Snapshot) -> str | None:
        return None if Documents in snapshot.sections else "This snapshot was made without reading Markdown."

    def check(self, snapshot: Snapshot) -> Iterator[Violation]:
        """One for each document and target, however often it is written."""
        found, lines = library(snapshot), defaultdict(list)
        for source, line, target, kind in found.faults:
            if kind in _FAULTS:
                lines[Node(FILE, found.table.files[source]), target, kind].append(Span(start_line=line, end_line=line))
        for (node, target, kind), spans in lines.items():
            if self.sees(snapshot, node):
                yield Violation(node, f"The link to {target} {_FAULTS[kind]}", flagged=tuple(spans), about=target)
