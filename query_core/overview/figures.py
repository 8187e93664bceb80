"""Computes the key figures of the Overview. Each one counts the same things as the list that it links to."""

from itertools import compress, count

from msgspec import UNSET, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.results import Result
from query_core.findings.records import FindingRecord
from query_core.metrics.activity import bus_factor
from query_core.metrics.values import metric_value
from query_core.model.nodes import REPO
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot


class FindingCounts(Result, kw_only=True):
    open: int
    new: int | UnsetType = UNSET
    carryover: int | UnsetType = UNSET
    resolved: int | UnsetType = UNSET


class Figures(Result, kw_only=True):
    findings: FindingCounts
    """The findings in files of every role, as `findings.list` lists them."""
    commits: float | None
    """The commits in the window to today's files of every role, as in `history.list`. Null without git history."""
    authors: int | None
    """The people who changed the selected code in the window, as in `ownership.list`. Null without git history."""
    bus_factor: int | None
    """The fewest of those people who together changed half of the lines. Null if there are none."""


def key_figures(subject: Subject, selection: Selection, window: str) -> Figures:
    lines = _lines_by_person(subject.head, selection, window)
    return Figures(
        findings=finding_counts(subject, subject.findings()),
        commits=metric_value(subject.head, f"churn_{window}_commits", REPO),
        authors=None if lines is None else len(lines),
        bus_factor=bus_factor(lines or []),
    )


def finding_counts(subject: Subject, found: list[FindingRecord]) -> FindingCounts:
    statuses = [row.status for row in found]
    new, resolved = statuses.count("new"), statuses.count("resolved")
    still_open = len(found) - resolved
    if subject.comparison is None:
        return FindingCounts(open=still_open)
    return FindingCounts(open=still_open, new=new, carryover=still_open - new - statuses.count(None), resolved=resolved)


def _lines_by_person(snapshot: Snapshot, selection: Selection, window: str) -> list[int] | None:
    """Return how many lines of the selected code each person changed in the window. Bots are left out."""
    history = snapshot.history
    if history is None:
        return None
    code = list(compress(count(), kept_files(snapshot, selection._replace(code_only=True))))
    by_author = history.lines_by_author(code, window)
    return [lines for author, lines in by_author.items() if lines and not history.authors.bots[author]]
