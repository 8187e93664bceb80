"""Handles the commands that need the repository. The analysis is imported only when one of them runs."""

from dataclasses import dataclass, field
from pathlib import Path

from coresample.inputs.options import AnalysisOptions
from coresample.operations.host_source import HostSource
from coresample.support.errors import bad_input
from coresample.support.progress import Progress
from query_core.commands.snapshot_freshness import Freshness
from query_core.commands.snapshot_save import SaveArguments, Saved
from query_core.commands.snapshot_verify import Verification
from query_core.contract.bounds import BoundedArguments
from query_core.engine import HostHandler
from query_core.execution.context import describe_snapshot, find_snapshot


@dataclass
class Host:
    source: HostSource
    progress: Progress = field(default_factory=Progress)
    for_agent: bool = False

    def handlers(self) -> dict[str, HostHandler]:
        """Return the handlers by command name. A report or a dataset has none."""
        served: dict[str, HostHandler] = {
            "snapshot.save": self.save,
            "snapshot.freshness": self.freshness,
            "snapshot.verify": self.verify,
        }
        return served if self.source.live else {}

    def save(self, args: SaveArguments) -> Saved:
        from coresample.operations import snapshots

        workspace, store = self.source.repository()
        options = AnalysisOptions(args.rev, store=store, coverage=_inside(workspace.location, args.coverage))
        [record] = snapshots.save(workspace.location, options, args.ref, self.progress, by_agent=self.for_agent)
        with self.source.reading() as manifest:
            return Saved(snapshot_id=record.id, snapshot=describe_snapshot(manifest, record))

    def freshness(self, args: BoundedArguments) -> Freshness:
        from coresample.operations.verify.freshness import freshness

        return freshness(self.source, args)

    def verify(self, args: BoundedArguments) -> Verification:
        from coresample.operations.verify.verification import verify

        with self.source.reading() as manifest:
            record = find_snapshot(manifest, args.snapshot)
            return verify(self.source, manifest, [record], *self.source.repository(), self.progress, args)


def _inside(root: Path, paths: list[str]) -> list[Path]:
    """A client may be on another machine, so it can name only the repository's own files."""
    files = [root if "\0" in path else (root / path).resolve() for path in paths]
    if not all(root.resolve() in file.parents for file in files):
        raise bad_input("coverage: each file must be inside the repository.")
    return files
