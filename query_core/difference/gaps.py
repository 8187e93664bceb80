"""Finds the gaps in a snapshot's analysis that its baseline did not have."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.dataset.sections import Completeness, Imports
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot


class Gap(NamedTuple):
    code: str
    node: Node | None
    line: int | None
    message: str


def new_gaps(comparison: Comparison) -> list[Gap]:
    known = {(gap.code, gap.node and comparison.after(gap.node), gap.message) for gap in gaps(comparison.base)}
    return [gap for gap in gaps(comparison.head) if (gap.code, gap.node, gap.message) not in known]


def gaps(snapshot: Snapshot) -> Iterator[Gap]:
    """Yield a snapshot's gaps. Messages have no counts or lines, so the same gap is equal in two snapshots."""
    tree, completeness = snapshot.tree, snapshot.sections[Completeness]
    problem_codes = {reason.code for reason in completeness.source.reasons}
    for skipped in completeness.skipped_files:
        if skipped.code in problem_codes:
            yield Gap(skipped.code, tree.find(skipped.id), skipped.line, "The file was not analysed in full.")
    named = {skipped.code for skipped in completeness.skipped_files}
    for part in completeness.parts():
        yield from (
            Gap(r.code, None, None, f"The analysis is {part.state}.") for r in part.reasons if r.code not in named
        )
    imports = snapshot.sections[Imports]
    for file, specifier, line in zip(
        imports.unresolved_sources, imports.unresolved_specifiers, imports.unresolved_lines, strict=True
    ):
        yield Gap("unresolved_import", Node(FILE, file), line, f"The import of {specifier} leads to no file.")
    graph = snapshot.calls
    for site in map(
        graph.site, graph.unknown_target_sites(sorted(graph.unknown_target_names("unresolved")), "unresolved")
    ):
        yield Gap("unresolved_call", site.caller, site.line, f"The call of {site.callee.name} finds no declaration.")
