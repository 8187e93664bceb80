"""Reads a run's coverage files before the analysis, and attaches their data to its snapshots after it.

Most runs have no coverage, so the rest of this package is imported only when it is needed.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.progress import Progress
from query_core.dataset.coverage import Coverage, CoverageByTest, CoverageChanges

if TYPE_CHECKING:
    from coresample.enrich.coverage.model import Report


class CoverageFiles:
    def __init__(self, options: AnalysisOptions) -> None:
        self._head = _read(options.coverage)
        self._base = _read(options.base_coverage)

    def attach(
        self, snapshots: list[PackedSnapshot], workspace: Workspace, excludes: Callable[[str], bool], progress: Progress
    ) -> None:
        """Add the coverage to the base and the head. A saved snapshot keeps its own unless it is given other."""
        head, base = snapshots[-1], next((one for one in snapshots if one.about.ref == "base"), None)
        for snapshot, reports, where in ((base, self._base, "At the baseline: "), (head, self._head, "")):
            if snapshot and reports:
                from coresample.enrich.coverage.importing import CoverageImport

                imported = CoverageImport(reports, loaded(snapshot, []), loaded(base, []) if base else None, workspace)
                snapshot.sections.pop(CoverageByTest.name, None)
                snapshot.add(*imported.sections())
                for warning in imported.warnings():
                    progress.warn(where + warning)
        if base:
            # The changed lines that a saved snapshot holds are those of another comparison.
            base.sections.pop(CoverageChanges.name, None)
        if base and Coverage.name in head.sections:
            from coresample.enrich.coverage.changes import changes_section

            head.add(changes_section(workspace, loaded(head, []), loaded(base, []), excludes))


def _read(paths: Sequence[Path]) -> "list[Report]":
    if not paths:
        return []
    from coresample.enrich.coverage.formats import read_coverage

    return list(map(read_coverage, paths))
