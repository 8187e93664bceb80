"""Describes how complete a snapshot's history is. docs/limits.md lists every code."""

from coresample.enrich.history.rows import SnapshotHistory
from coresample.support.paths import decode_path
from query_core.dataset.sections import HistoryGaps, PartCompleteness, Reason
from query_core.support.formatting import counted, iso_date
from query_core.support.ids import file_id

_NAMED_FILES = 5
MISSING_HISTORY = {
    "no_git": "This folder is not a git repository, so it has no history.",
    "no_commits": "The repository has no commits yet.",
    "history_unreadable": "Git could not read the history, because commits or their trees are missing.",
}


def without_history(code: str, advice: str = "") -> PartCompleteness:
    return PartCompleteness("unable", [Reason(code, 0, f"{MISSING_HISTORY[code]} {advice}".rstrip())], [])


def history_completeness(own: SnapshotHistory, ignored: int) -> PartCompleteness:
    changes, redated = own.changes, own.redated
    completeness = PartCompleteness("complete", [], [])
    if changes.cut_off_at is not None:
        message = (
            f"History is partial: this shallow clone stops at {iso_date(changes.cut_off_at)}. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0` in a workflow."
        )
        completeness = PartCompleteness("incomplete", [Reason("shallow_history", 1, message)], [])
    if own.gaps:
        completeness = PartCompleteness(
            "incomplete", [*completeness.reasons, _missing_objects(own.gaps, own.missing_paths)], []
        )
    if changes.lines_since is not None:
        older = sum(time < changes.lines_since for time in changes.commit_times)
        since = iso_date(changes.lines_since)
        message = f"Changed lines are counted from {since}, and not for {counted(older, 'older commit')}."
        completeness.notes.append(Reason("history_depth", older, message))
    if ignored:
        message = f"{counted(ignored, 'commit')} in .git-blame-ignore-revs, which add no churn."
        completeness.notes.append(Reason("ignored_commits", ignored, message))
    if redated:
        message = f"{counted(redated, 'commit')} with an impossible date, dated by the neighbouring commits instead."
        completeness.notes.append(Reason("redated_commits", redated, message))
    return completeness


def _missing_objects(gaps: HistoryGaps, paths: list[bytes]) -> Reason:
    losses = []
    if paths:
        names = [file_id(decode_path(path)) for path in sorted(set(paths))]
        others = f" and {counted(len(names) - _NAMED_FILES, 'other file')}" if len(names) > _NAMED_FILES else ""
        losses.append(
            f"Git lacks the content of {counted(len(paths), 'change')} to {', '.join(names[:_NAMED_FILES])}{others}, "
            "so those lines are not counted, and a rename among them may be missed."
        )
    if gaps.unread_times:
        losses.append(f"Git lacks the trees of {counted(len(gaps.unread_times), 'commit')}, so those add no changes.")
    message = " ".join(["History is partial.", *losses, gaps.advice])
    return Reason("missing_objects", len(paths) + len(gaps.unread_times), message)
