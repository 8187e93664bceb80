"""The handlers of the commands that need the repository. They import the analysis only when one is asked for."""

from dataclasses import dataclass, field

from exporter.host_source import HostSource
from exporter.options import AnalysisOptions
from exporter.progress import Progress
from query_core.commands.snapshot_freshness import Freshness
from query_core.commands.snapshot_save import SaveArguments, Saved
from query_core.commands.snapshot_verify import Verification
from query_core.context import described, find_snapshot
from query_core.contract.bounds import BoundedArguments
from query_core.engine import HostHandler


@dataclass
class Host:
    source: HostSource
    progress: Progress = field(default_factory=Progress)
    for_agent: bool = False

    def handlers(self) -> dict[str, HostHandler]:
        """None for a report or a dataset."""
        served: dict[str, HostHandler] = {
            "snapshot.save": self.save,
            "snapshot.freshness": self.freshness,
            "snapshot.verify": self.verify,
        }
        return served if self.source.live else {}

    def save(self, args: SaveArguments) -> Saved:
        from exporter import snapshots

        workspace, store = self.source.repository()
        options = AnalysisOptions(args.rev, store=store)
        [record] = snapshots.save(workspace.location, options, args.ref, self.progress, by_agent=self.for_agent)
        with self.source.reading() as manifest:
            return Saved(snapshot_id=record.id, snapshot=described(manifest, record))

    def freshness(self, args: BoundedArguments) -> Freshness:
        from exporter.evidence.freshness import freshness

        return freshness(self.source, args)

    def verify(self, args: BoundedArguments) -> Verification:
        from exporter.evidence.verification import verify

        with self.source.reading() as manifest:
            record = find_snapshot(manifest, args.snapshot)
            return verify(self.source, manifest, [record], *self.source.repository(), self.progress, args)
