"""Reads a run's tool reports before the analysis, and attaches their findings to its snapshots after it."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from coresample.enrich.tool_findings.formats import read_tool_report, split_report_argument
from coresample.enrich.tool_findings.secrets import Secrets
from coresample.enrich.tool_findings.section_builder import ToolFindingsBuilder
from coresample.inputs.files.listing import Listing
from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.paths import path_below
from coresample.support.progress import Progress
from query_core.comparison.nodes import Comparison
from query_core.dataset.imported import ImportedFindings
from query_core.dataset.sections import Completeness, PartCompleteness, Reason
from query_core.support.formatting import counted


class ToolReports:
    def __init__(self, options: AnalysisOptions) -> None:
        self._files = [split_report_argument(given)[1].resolve() for given in (*options.imports, *options.base_imports)]
        self._files += [given.resolve() for given in (*options.coverage, *options.base_coverage)]
        self._head = [run for given in options.imports for run in read_tool_report(given)]
        self._base = [run for given in options.base_imports for run in read_tool_report(given)]

    def leave_out_of(self, listing: Listing, root: Path | None) -> None:
        """Drop the reports and coverage files written into the working tree, as they are no change to the code."""
        for file in self._files:
            if root and (path := path_below(root, file)) and path in listing.added:
                listing.added.remove(path)
                del listing.files[path]

    def attach(self, snapshots: list[PackedSnapshot], workspace: Workspace, progress: Progress) -> Secrets:
        """Add the findings to the base and the head, and return the secrets that they flag.

        A saved snapshot keeps its own tool findings unless it is given others.
        """
        head, base = snapshots[-1], next((one for one in snapshots if one.about.ref == "base"), None)
        sides = []
        if base and self._base:
            sides.append(
                (base, ToolFindingsBuilder(self._base, loaded(base, []), None, workspace), "At the baseline: ")
            )
        if self._head:
            view = loaded(head, [])
            is_comparable = base and base.about.index_version == head.about.index_version
            comparison = Comparison(view, loaded(base, [])) if base and is_comparable else None
            sides.append((head, ToolFindingsBuilder(self._head, view, comparison, workspace), ""))
        secrets = Secrets(text for _, builder, _ in sides for text in builder.secret_texts())
        for snapshot, builder, where in sides:
            snapshot.add(table := builder.section(secrets))
            tools = _tool_completeness(table)
            for reason in (*tools.reasons, *tools.notes):
                progress.warn(where + reason.message)
        return secrets


def update_tool_completeness(snapshot: PackedSnapshot) -> None:
    """Record in a finished snapshot's `Completeness` whether its tools ran to their end."""
    sections = loaded(snapshot, []).sections
    if table := sections.get(ImportedFindings):
        snapshot.add(replace(sections[Completeness], tools=_tool_completeness(table)))


def _tool_completeness(table: ImportedFindings) -> PartCompleteness:
    reasons = [Reason("tool_failed", 1, f"{run.tool} failed: {run.failure}") for run in table.runs if run.failure]
    elsewhere = Counter((run.tool, run.revision[:12]) for run in table.runs if run.other_revision)
    reasons += [
        Reason("other_revision", count, f"{tool} ran at another revision, {revision}, so its lines may be off.")
        for (tool, revision), count in elsewhere.items()
    ]
    unmatched: dict[str, list[str]] = {}
    for rule, path in zip(table.rule_rows, table.unmatched_paths, strict=True):
        if path:
            unmatched.setdefault(table.runs[table.rules[rule].run].tool, []).append(path)
    notes = [
        Reason(
            "unmatched_path",
            len(paths),
            f"{counted(len(paths), 'finding')} of {tool} in no analysed file, such as {paths[0]}.",
        )
        for tool, paths in unmatched.items()
    ]
    if reasons and all(run.failure for run in table.runs):
        return PartCompleteness("unable", reasons, notes)
    return PartCompleteness("incomplete" if reasons else "complete", reasons, notes)
