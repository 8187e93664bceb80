"""Opens what a command is asked about, and finds the node that a person means."""

import re
from pathlib import Path

from exporter.errors import bad_input, not_found
from exporter.evidence.freshness import why_stale
from exporter.opening import SourceAt
from exporter.options import AnalysisOptions
from exporter.paths import path_below, system_path
from exporter.surfaces.asking import NO_BYTE_LIMIT, Asker
from exporter.surfaces.terminal import shown_progress
from exporter.workspace import Workspace
from query_core.errors import QueryError
from query_core.ids import file_id

_PLACE = re.compile(r"(.*?)((?::[0-9]+){0,2}|#.*)")
_MOST_SUGGESTIONS = 6


class Looking(Asker):
    def __init__(self, origin: Path | None, store: Path | None, *, as_json: bool) -> None:
        """With no `origin`, the store is first brought up to the working tree."""
        self._source = SourceAt(origin or Path(), store)
        super().__init__(self._source, as_json=as_json)
        self._root = None
        if origin is None:
            self._root = Workspace.at(Path()).root
            if not self._is_fresh():
                _index(store)

    def bounds(self, limit: int) -> dict[str, int]:
        return {"max_items": limit, "max_bytes": NO_BYTE_LIMIT}

    def node(self, written: str) -> str:
        """A path is first tried from the current folder, as a shell completes it."""
        if not written:
            return ""
        place = _PLACE.fullmatch(written)
        if place and place[1] and self._root and (path := path_below(self._root, Path(place[1]).resolve())):
            if path == ".":
                return ""
            written = file_id(path) + place[2] if (self._root / system_path(path)).exists() else written
        found = self.data("node.resolve", query=written, limit=_MOST_SUGGESTIONS)
        candidates = found["candidates"]
        best = [each for each in candidates if each["score"] == candidates[0]["score"]]
        # Matching ignores letter case, which may yet tell them apart.
        best = [each for each in best if written in (each["node"]["id"].rstrip("/"), each["node"]["name"])] or best
        if not candidates:
            raise not_found(f"No folder, file or symbol matches {written!r}.")
        # Part of a name is a guess, which is offered and not taken.
        if len(best) > 1 or best[0]["match"] in ("prefix", "substring"):
            others = f", and {found['total'] - len(candidates):,} more" * (found["total"] > len(candidates))
            raise bad_input(f"{written!r} may mean {', '.join(each['node']['id'] for each in candidates)}{others}.")
        return str(best[0]["node"]["id"])

    def _is_fresh(self) -> bool:
        try:
            return why_stale(self._source) is None
        except QueryError:
            return False


def _index(store: Path | None) -> None:
    from exporter.export import store_index
    from exporter.indexing import build_index

    with shown_progress() as progress:
        store_index(build_index(Workspace.at(Path()).location, AnalysisOptions(store=store), progress))
