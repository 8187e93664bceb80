"""Chooses the files whose text is never given out, and says why."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from pathspec import GitIgnoreSpec

from coresample.enrich.tool_findings.secrets import Secrets
from coresample.inputs.git.objects import list_tree
from coresample.inputs.workspace import Workspace
from coresample.publish.dataset.flagged_files import files_with_secrets
from coresample.support.patterns import compile_patterns
from query_core.dataset.sections import (
    BY_CONFIG,
    FOR_AUTHORS,
    FOR_SECRETS,
    UNTRACKED,
    FormerPaths,
    Lineages,
    NoSource,
    Untracked,
    Withheld,
)
from query_core.model.snapshot import Snapshot
from query_core.support.ids import real_path

_MAILMAP = ".mailmap"
_NO_CONTENT = (b"", sha256(b"").digest())

_SnapshotFile = tuple[int, int]
"""A snapshot's index in the export, and a file's row in that snapshot."""


class WithheldFiles:
    """Collects the withheld files of snapshots that are given out together. A later reason replaces an earlier one."""

    def __init__(self, views: Sequence[Snapshot]) -> None:
        self._views = views
        self._reasons: list[dict[int, str]] = [{} for _ in views]

    def add_untracked(self, workspace: Workspace) -> None:
        """An untracked file may be a private note or a secret that nobody meant to share."""
        for reasons, view in zip(self._reasons, self._views, strict=True):
            reasons |= dict.fromkeys(_untracked(view, workspace), UNTRACKED)

    def add_mailmap(self) -> None:
        """The mailmap lists the authors' names and addresses."""
        for reasons, view in zip(self._reasons, self._views, strict=True):
            if _MAILMAP in view.tree.file_rows:
                reasons[view.tree.file_rows[_MAILMAP]] = FOR_AUTHORS

    def add_flagged(self, secrets: Secrets) -> None:
        """Add the files in which a scanner's report flagged a secret."""
        views = self._views
        flagged = [(number, file) for number, view in enumerate(views) for file in files_with_secrets(view, secrets)]
        for number, file in _covered(views, GitIgnoreSpec([]), flagged) if flagged else ():
            self._reasons[number][file] = FOR_SECRETS

    def add_no_source(self, for_all: Sequence[GitIgnoreSpec]) -> None:
        """Apply these patterns to every snapshot, and to each snapshot also those that held for it alone.

        Each config holds by itself, so a `!` in one frees nothing that another covers.
        """
        for patterns in for_all:
            for number, file in _covered(self._views, patterns):
                self._reasons[number][file] = BY_CONFIG
        for reasons, view in zip(self._reasons, self._views, strict=True):
            for patterns in no_source_in(view):
                reasons |= {} if patterns in for_all else {file: BY_CONFIG for _, file in _covered([view], patterns)}

    def sections(self) -> list[Withheld]:
        return [Withheld(sorted(chosen), [chosen[file] for file in sorted(chosen)]) for chosen in self._reasons]


def no_source_in(view: Snapshot) -> list[GitIgnoreSpec]:
    return list(map(compile_patterns, (view.sections.get(NoSource) or NoSource([])).configs))


def _untracked(view: Snapshot, workspace: Workspace) -> list[int]:
    """A dirty snapshot that was saved without `Untracked` may have had any file untracked that its commit lacks."""
    if table := view.sections.get(Untracked):
        return table.files
    if not (view.record.dirty and workspace.repository):
        return []
    committed = list_tree(workspace.repository, view.record.commit).blobs if view.record.commit else {}
    return [file for file, file_id in enumerate(view.tree.files.ids) if real_path(file_id) not in committed]


def _covered(
    views: Sequence[Snapshot],
    patterns: GitIgnoreSpec,
    flagged: Sequence[_SnapshotFile] = (),
) -> set[_SnapshotFile]:
    """Return the files that match or once did, and all that share their lineage or content.

    A `!` pattern that matches a file's present path outweighs its former ones.
    """
    pending = list(flagged)
    holders: dict[bytes | str, list[_SnapshotFile]] = defaultdict(list)
    for number, view in enumerate(views):
        once_matched = _once_matched(view, patterns)
        for file, file_id in enumerate(view.tree.files.ids):
            verdict = patterns.check_file(real_path(file_id)).include
            if verdict or (verdict is None and file in once_matched):
                pending.append((number, file))
            for key in _content(view, file) if verdict is False else _identities(view, file):
                holders[key].append((number, file))
    covered = set(pending)
    while pending:
        number, file = pending.pop()
        reached = {other for key in _identities(views[number], file) for other in holders.pop(key, ())} - covered
        covered |= reached
        pending += reached
    return covered


def _identities(view: Snapshot, file: int) -> list[bytes | str]:
    lineage = view.sections[Lineages].keys[file] if Lineages in view.sections else b""
    return [lineage or view.tree.files.ids[file], *_content(view, file)]


def _content(view: Snapshot, file: int) -> list[bytes | str]:
    return [] if view.content_hash(file) in _NO_CONTENT else [view.content_hash(file)]


def _once_matched(view: Snapshot, patterns: GitIgnoreSpec) -> set[int]:
    former = view.sections.get(FormerPaths) or FormerPaths([], [])
    return {file for file, old in zip(former.files, former.ids, strict=True) if patterns.match_file(real_path(old))}
