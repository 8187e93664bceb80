"""Reads a run's coverage files before the analysis, and attaches their data to its snapshots after it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from coresample.enrich.coverage.changes import changes_section
from coresample.enrich.coverage.formats import read_coverage
from coresample.enrich.coverage.importing import CoverageImport
from coresample.enrich.coverage.model import Report
from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.progress import Progress
from query_core.dataset.coverage import Coverage, CoverageByTest, CoverageChanges
from query_core.support.formatting import counted
from query_core.support.ids import shown_path

_NAMED = 5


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
                view = loaded(snapshot, [])
                imported = CoverageImport(reports, view, loaded(base, []) if base else None, workspace)
                snapshot.sections.pop(CoverageByTest.name, None)
                snapshot.add(*imported.sections())
                for warning in _warnings(imported, view.tree.files.ids):
                    progress.warn(where + warning)
        # The changed lines that a saved snapshot holds are those of another comparison.
        for snapshot in filter(None, [base, head]):
            snapshot.sections.pop(CoverageChanges.name, None)
        if base and Coverage.name in head.sections:
            head.add(changes_section(workspace, loaded(head, []), loaded(base, []), excludes))


def _read(paths: Sequence[Path]) -> list[Report]:
    return list(map(read_coverage, paths))


def _warnings(imported: CoverageImport, file_ids: list[str]) -> Iterator[str]:
    origin = imported.origin
    if paths := origin.unmatched_paths:
        yield f"The coverage of {counted(len(paths), 'file')} matches no analysed file: {_some(paths)}."
    elif imported.is_empty:
        yield "The coverage data names no file."
    if stale := [shown_path(file_ids[row]) for row in origin.stale_files]:
        yield (
            f"The coverage of {counted(len(stale), 'file')} is stale, and is not used: {_some(stale)}. "
            "Run the tests again on this version of the code."
        )


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:_NAMED]) + (f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else "")
