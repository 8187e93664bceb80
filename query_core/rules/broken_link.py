from collections import defaultdict
from collections.abc import Iterator

from query_core.contract.results import Span
from query_core.dataset.documents import Documents
from query_core.documents.hidden import hidden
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
        found, groups = library(snapshot), defaultdict(list)
        # A withheld document's targets are hashes, which a waiver could not otherwise name.
        named = {hidden(waiver.to): waiver.to for waiver in snapshot.waivers if waiver.to}
        for fault in found.faults:
            if fault.kind in _FAULTS:
                target = named.get(fault.target, fault.target)
                groups[Node(FILE, found.table.files[fault.source]), target].append(fault)
        for (node, target), faults in groups.items():
            if self.sees(snapshot, node):
                spans = tuple(Span(start_line=line, end_line=line) for line in sorted({each.line for each in faults}))
                yield Violation(node, f"The link to {target} {_FAULTS[faults[0].kind]}", flagged=spans, about=target)
