"""Analyses a change for the selection of tests, which needs its diff and neither its history nor a stored snapshot."""

from pathlib import Path

from coresample.enrich.diff.reader import read_diff
from coresample.inputs.options import AnalysisOptions
from coresample.pipeline.run import analyse_imports
from coresample.publish.dataset.run_result import RunResult
from coresample.store.memory import MemorySource
from coresample.support.progress import Progress
from query_core.dataset.diff import Diff
from query_core.dataset.record import SnapshotRecord
from query_core.model.snapshot import Snapshot


class _RunSource(MemorySource):
    def __init__(self, run: RunResult) -> None:
        super().__init__(*run.snapshots)
        self._run = run

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        now, then = (Snapshot.load(self, record, []) for record in (head, base))
        return read_diff(self._run.workspace, now, then, self._run.config.excludes)


def source_with_diff(path: Path, options: AnalysisOptions, progress: Progress) -> tuple[MemorySource, str]:
    """Return the snapshots, and the path within the repository, which is empty for its top level."""
    run = analyse_imports(path, options, progress)
    root, folder = run.workspace.root, path.resolve()
    return _RunSource(run), "/".join(folder.relative_to(root).parts) if root and folder.is_relative_to(root) else ""
