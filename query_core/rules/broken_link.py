"""Reports Markdown links that lead to a missing file or heading, or that match several files."""

from collections import defaultdict
from collections.abc import Iterator

from query_core.contract.results import Span
from query_core.dataset.documents import Documents
from query_core.dataset.policy import hashed_placeholder
from query_core.documents.library import library
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, rule_applies
from query_core.settings.rules import BrokenLink

_PROBLEMS = {
    "missing_file": "leads to no file",
    "missing_heading": "leads to no heading",
    "ambiguous": "fits several files",
}


def describe(rule: BrokenLink) -> str:
    return "A Markdown link must lead to a file and heading that exist."


def why_not_run(rule: BrokenLink, snapshot: Snapshot) -> str | None:
    return None if Documents in snapshot.sections else "This snapshot was made without reading Markdown."


def check(rule: BrokenLink, snapshot: Snapshot) -> Iterator[Violation]:
    """Yield one violation for each document and target, however often the document links to that target."""
    documents, groups = library(snapshot), defaultdict(list)
    # An export replaces the link targets of a withheld document with hashes. Restore those that a waiver names.
    waived_targets = {hashed_placeholder(waiver.to): waiver.to for waiver in snapshot.waivers if waiver.to}
    for fault in documents.faults:
        if fault.kind in _PROBLEMS:
            target = waived_targets.get(fault.target, fault.target)
            groups[Node(FILE, fault.file), target].append(fault)
    for (node, target), faults in groups.items():
        if rule_applies(rule, snapshot, node):
            spans = tuple(Span(start_line=line, end_line=line) for line in sorted({each.line for each in faults}))
            yield Violation(node, f"The link to {target} {_PROBLEMS[faults[0].kind]}", flagged=spans, about=target)
