"""Counts the files, lines, functions, commits and authors of a snapshot."""

from collections import Counter

from query_core.contract.results import Result
from query_core.metrics.columns import column
from query_core.metrics.hotspots import hotspots
from query_core.metrics.values import MetricReader
from query_core.model.history import STANDARD_WINDOWS
from query_core.model.nodes import FILE, REPO
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot

_ENOUGH_HOTSPOTS = 5


class LanguageTotal(Result, kw_only=True):
    name: str
    files: int
    loc: float


class Totals(Result, kw_only=True):
    files: int
    code_files: int
    loc: float | None
    code_loc: float | None
    functions: float | None
    commits: float | None
    """The number of commits in the window to the selected files, and not to deleted ones. `authors` counts theirs."""
    authors: float | None
    languages: list[LanguageTotal]


def totals(snapshot: Snapshot, selection: Selection, window: str) -> Totals:
    kept, lines = kept_files(snapshot, selection), column(snapshot, "loc", FILE)
    files: Counter[str] = Counter()
    loc: Counter[str] = Counter()
    for file, language in enumerate(snapshot.tree.files.languages):
        if language and kept[file]:
            files[language] += 1
            loc[language] += int(lines[file] or 0)
    return Totals(
        files=sum(kept),
        code_files=files.total(),
        loc=MetricReader(snapshot, "loc", selection).value(REPO),
        code_loc=loc.total() if files else None,
        functions=MetricReader(snapshot, "function_count", selection).value(REPO),
        commits=MetricReader(snapshot, f"churn_{window}_commits", selection).value(REPO),
        authors=MetricReader(snapshot, f"churn_{window}_authors", selection).value(REPO),
        languages=[
            LanguageTotal(name=name, files=files[name], loc=loc[name])
            for name in sorted(files, key=lambda name: (-loc[name], name))
        ],
    )


def suggested_window(snapshot: Snapshot, selection: Selection) -> str:
    """Return the shortest standard window that has a few hotspots, or else the one that has the most."""
    counts = {}
    for window in STANDARD_WINDOWS:
        rows = hotspots(snapshot, "file", window)
        counts[window] = sum(1 for row in rows if row.score and selection.keeps(snapshot, row.node))
        if counts[window] >= _ENOUGH_HOTSPOTS:
            break
    return max(counts, key=counts.__getitem__)
