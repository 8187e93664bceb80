"""Opens the snapshot that a command should query, and resolves a user's path or name to a node."""

import re
from pathlib import Path

from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.operations.open_source import SourceAt
from coresample.operations.verify.freshness import why_stale
from coresample.support.errors import bad_input, not_found
from coresample.support.paths import path_below, system_path
from coresample.surfaces.cli.query_client import NO_BYTE_LIMIT, QueryClient
from coresample.surfaces.cli.terminal import progress_display
from query_core.dataset.sections import Completeness
from query_core.errors import QueryError
from query_core.execution.context import find_snapshot
from query_core.model.snapshot import Snapshot
from query_core.support.ids import file_id

_PATH_AND_SUFFIX = re.compile(r"(.*?)((?::[0-9]+){0,2}|#.*)")
_MAX_SUGGESTIONS = 6


class Inspector(QueryClient):
    def __init__(
        self,
        origin: Path | None,
        store: Path | None,
        *,
        as_json: bool,
        needs_history: bool = False,
        options: AnalysisOptions | None = None,
    ) -> None:
        """Open `origin`, or else the store, which is first updated to match the working tree.

        With `needs_history`, a partial history is also read again, as the user may have fetched the rest since. With
        `options`, the working tree is always analysed again, as they ask.
        """
        self.source = SourceAt(origin or Path(), store)
        super().__init__(self.source, as_json=as_json)
        self._root = None
        if origin is None:
            self._root = Workspace.at(Path()).root
            if options or not self._is_fresh() or (needs_history and self._has_partial_history()):
                _index(options or AnalysisOptions(store=store))

    def bounds(self, limit: int) -> dict[str, int]:
        return {"max_items": limit, "max_bytes": NO_BYTE_LIMIT}

    def node(self, written: str) -> str:
        """Return the id of the node that a user's text names. A path is first tried relative to the current folder."""
        if not written:
            return ""
        parts = _PATH_AND_SUFFIX.fullmatch(written)
        if parts and parts[1] and self._root and (path := path_below(self._root, Path(parts[1]).resolve())):
            if path == ".":
                return ""
            written = file_id(path) + parts[2] if (self._root / system_path(path)).exists() else written
        found = self.data("node.resolve", query=written, limit=_MAX_SUGGESTIONS)
        candidates = found["candidates"]
        best = [each for each in candidates if each["score"] == candidates[0]["score"]]
        # Matching ignores letter case, so prefer a candidate whose case matches too.
        best = [each for each in best if written in (each["node"]["id"].rstrip("/"), each["node"]["name"])] or best
        if not candidates:
            raise not_found(f"No folder, file or symbol matches {written!r}.")
        # A partial match is only a guess, so it is suggested instead of used.
        if len(best) > 1 or best[0]["match"] in ("prefix", "substring"):
            others = f", and {found['total'] - len(candidates):,} more" * (found["total"] > len(candidates))
            raise bad_input(f"{written!r} may mean {', '.join(each['node']['id'] for each in candidates)}{others}.")
        return str(best[0]["node"]["id"])

    def _has_partial_history(self) -> bool:
        with self.source.reading() as manifest:
            snapshot = Snapshot.load(self.source, find_snapshot(manifest, None), [])
            return bool(snapshot.record.commit) and snapshot.sections[Completeness].history.state != "complete"

    def _is_fresh(self) -> bool:
        try:
            return why_stale(self.source) is None
        except QueryError:
            return False


def _index(options: AnalysisOptions) -> None:
    from coresample.operations.export import store_run
    from coresample.pipeline.run import analyse_repository

    with progress_display() as progress:
        store_run(analyse_repository(Workspace.at(Path()).location, options, progress))
