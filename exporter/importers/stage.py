"""The imports of a run: read before the analysis, and attached to its snapshots after it."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from exporter.dataset.memory import loaded
from exporter.files.listing import Listing
from exporter.importers.placing import Placing
from exporter.importers.reading import import_path, read_import
from exporter.importers.secrets import Secrets
from exporter.options import AnalysisOptions
from exporter.packed import PackedSnapshot
from exporter.paths import path_below
from exporter.progress import Progress
from exporter.workspace import Workspace
from query_core.comparison.nodes import Comparison
from query_core.dataset.imported import ImportedFindings
from query_core.dataset.sections import Completeness, Coverage, Reason
from query_core.prose import counted


class Imports:
    def __init__(self, options: AnalysisOptions) -> None:
        self._files = [import_path(given)[1].resolve() for given in (*options.imports, *options.base_imports)]
        self._head = [run for given in options.imports for run in read_import(given)]
        self._base = [run for given in options.base_imports for run in read_import(given)]

    def leave_out_of(self, listing: Listing, root: Path | None) -> None:
        """A tool's output that was written into the working tree is not a change to the code."""
        for file in self._files:
            if root and (path := path_below(root, file)) and path in listing.added:
                listing.added.remove(path)
                del listing.files[path]

    def attach(self, snapshots: list[PackedSnapshot], workspace: Workspace, progress: Progress) -> Secrets:
        """The last snapshot is the head. A pinned one keeps its own imports unless it is given others."""
        head, base = snapshots[-1], next((one for one in snapshots if one.about.ref == "base"), None)
        sides = []
        if base and self._base:
            sides.append((base, Placing(self._base, loaded(base, []), None, workspace), "At the baseline: "))
        if self._head:
            view = loaded(head, [])
            is_comparable = base and base.about.index_version == head.about.index_version
            comparison = Comparison(view, loaded(base, [])) if base and is_comparable else None
            sides.append((head, Placing(self._head, view, comparison, workspace), ""))
        secrets = Secrets(text for _, placing, _ in sides for text in placing.secret_texts())
        for snapshot, placing, where in sides:
            tools = add_imports(snapshot, placing.section(secrets))
            for reason in (*tools.reasons, *tools.notes):
                progress.warn(where + reason.message)
        return secrets


def add_imports(snapshot: PackedSnapshot, table: ImportedFindings) -> Coverage:
    tools = _coverage(table)
    snapshot.add(table, replace(loaded(snapshot, []).sections[Completeness], tools=tools))
    return tools


def _coverage(table: ImportedFindings) -> Coverage:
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
        return Coverage("unable", reasons, notes)
    return Coverage("incomplete" if reasons else "complete", reasons, notes)
