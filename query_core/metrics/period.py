"""Says which part of history a node's figures cover, so that "all of history" is said of nothing less."""

from query_core.contract.results import Result
from query_core.dataset.sections import Completeness, FunctionChanges
from query_core.metrics.node_history import has_own_history
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import DIRECTORY, REPO, Node
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted, iso_time


class Period(Result, kw_only=True):
    """The part of history that some figures cover."""

    phrase: str
    """Words such as `in the last 90 days`, `since 2024-05-01` or `in all of history`."""
    since: str | None
    """The time before which nothing was read, if that cuts the window short."""
    left_out: list[str]
    """A sentence for each kind of commit in the period that the figures leave out, other than merges."""


def period_of(snapshot: Snapshot, history: History, node: Node, window: str, *, lines: bool) -> Period:
    """Describe the history of a node in a window. `lines` tells whether the figures are lines, and not commits."""
    traced = snapshot.sections[FunctionChanges].since if has_own_history(snapshot, node) else None
    since = history.horizon(window, lines=lines, other=traced)
    left_out = _left_out(snapshot, history, node, window)
    phrase = history.phrase(window, lines=lines, other=traced)
    if window == LIFETIME and since is None and not history.gap_warning(window, lines=lines):
        phrase = "in the history that counts" if left_out else "in all of history"
        phrase = "in the history of today’s files" if left_out and node.table == DIRECTORY else phrase
    return Period(phrase=phrase, since=None if since is None else iso_time(since), left_out=left_out)


def _left_out(snapshot: Snapshot, history: History, node: Node, window: str) -> list[str]:
    sentences = []
    if node.table == DIRECTORY and history.may_lack_files:
        sentences.append("Work on files that have since been deleted or excluded is left out.")
    if node == REPO:
        inside = history.commits_in(window)
        if others := sum(inside) - len(history.commits_of(snapshot.tree.file_range(REPO), window)):
            every = counted(sum(inside), "commit")
            sentences.append(f"Of the repository’s {every}, {others:,} count for none of today’s files.")
    if any(note.code == "ignored_commits" for note in snapshot.sections[Completeness].history.notes):
        sentences.append("Commits in .git-blame-ignore-revs are left out.")
    return sentences
