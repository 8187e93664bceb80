"""Reads the diff between two snapshots from the repository, and from the working tree for what is not committed.

1. List each side's entries: those of its commit, with the uncommitted ones in their place.
2. Let git pair the entries that differ, which finds renames and counts lines.
3. Let git find the hunks of the files that are to be shown, and keep those that fit the size limit.
4. Fill the hunks with text, and look for moved code.
"""

from collections.abc import Callable
from dataclasses import dataclass

from coresample.enrich.diff.moves import MoveFinder
from coresample.enrich.diff.notebooks import NotebookPair, NotebookVersion, moves_in_files
from coresample.enrich.diff.versions import Mask, Version, as_utf8, file_lines
from coresample.enrich.diff.whitespace import only_whitespace
from coresample.extract.roles import skipped_by_name
from coresample.inputs.files.content import LARGEST_FILE, size_limit
from coresample.inputs.files.uncommitted import read_uncommitted
from coresample.inputs.git.objects import Blobs, MissingTreeError
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.tree_diff import Edits, Entry, Pair, TreeDiff, tree_diff, tree_entries
from coresample.inputs.workspace import Workspace
from coresample.support.notebooks import holds_notebook
from query_core.dataset.diff import (
    BINARY,
    DAMAGED_NOTEBOOK,
    EXCLUDED,
    EXECUTABLE,
    GENERATED,
    LOCK_FILE,
    OVER_LIMIT,
    REGULAR,
    SUBMODULE,
    SYMLINK,
    TOO_LARGE,
    ChangedFile,
    Diff,
    FileLines,
    Uncommitted,
)
from query_core.dataset.source import NoText
from query_core.model.snapshot import Snapshot
from query_core.support.ids import file_id, real_path

LARGEST_DIFF = 30_000_000
"""The most bytes of lines in a diff. Beyond it, the files with the largest diffs are only counted."""

_ABSENT = Entry("", "")


@dataclass
class _Side:
    view: Snapshot
    entries: dict[str, Entry]

    def entry(self, path: str) -> Entry:
        return self.entries.get(path, _ABSENT)


def read_diff(
    workspace: Workspace, head: Snapshot, base: Snapshot, excludes: Callable[[str], bool], mask: Mask | None = None
) -> Diff:
    """Return the diff with nothing withheld, or raise `NoText` with the reason why there is none."""
    if workspace.repository is None:
        raise NoText("no-git")
    old, new = (_entries(workspace.repository, view) for view in (base, head))
    sides = _Side(base, dict(old.items() - new.items())), _Side(head, dict(new.items() - old.items()))
    if old == new:
        return Diff([], [], lambda _: FileLines())
    try:
        with tree_diff(workspace.repository) as git, Blobs(git.repository) as blobs:
            return _Reader(workspace, git, blobs, sides, excludes).read(mask)
    except (GitError, FileNotFoundError) as error:
        raise NoText("damaged-objects") from error


def _entries(repository: Repository, view: Snapshot) -> dict[str, Entry]:
    table = view.sections.get(Uncommitted)
    if table is None and view.record.dirty:
        raise NoText("not-measured")
    try:
        entries = tree_entries(repository, view.record.commit) if view.record.commit else {}
    except MissingTreeError as error:
        raise NoText("missing-commit") from error
    for changed_id, mode, blob in zip(table.ids, table.modes, table.blobs, strict=True) if table else ():
        entries[real_path(changed_id)] = Entry(mode, blob)
    return {path: entry for path, entry in entries.items() if entry.mode}


class _Reader:
    def __init__(
        self,
        workspace: Workspace,
        git: TreeDiff,
        blobs: Blobs,
        sides: tuple[_Side, _Side],
        excludes: Callable[[str], bool],
    ) -> None:
        self._git, self._blobs, self._sides, self._excludes = git, blobs, sides, excludes
        self._sizes = git.sizes({entry.blob for side in sides for entry in side.entries.values()})
        self._unavailable: dict[str, str] = {}
        self._notebooks: dict[str, NotebookPair] = {}
        for side in sides:
            for path, entry in side.entries.items():
                if entry.mode != SUBMODULE and entry.blob not in self._sizes:
                    self._add_from_disk(workspace, side, path)

    def read(self, mask: Mask | None) -> Diff:
        pairs = sorted(self._pairs(), key=lambda pair: file_id(pair.new_path or pair.old_path))
        files = list(map(self._changed_file, pairs))
        contents = {
            index: self._as_text(file, pair)
            for index, (file, pair) in enumerate(zip(files, pairs, strict=True))
            if not (file.missing or file.same_content)
        }
        texts = {index: blobs for index, blobs in contents.items() if blobs}
        edits = dict(zip(texts, self._git.edits(list(texts.values())), strict=True))
        notebooks = {index: found for index in edits if (found := self._notebooks.get(files[index].id))}
        for index, notebook in notebooks.items():
            edits[index].hunks = notebook.split(edits[index].hunks)
        finder, lines = MoveFinder(), {}
        for index in _within_limit(files, edits):
            path, hunks = real_path(files[index].id), edits[index].hunks
            cells = [each.version for each in notebooks.get(index, ())]
            old, new = cells or (Version.of(path, self._content(blob)) for blob in texts[index])
            lines[index] = file_lines(hunks, old, new, mask)
            files[index].only_whitespace = (
                bool(hunks) and all(pairs[index][:2]) and only_whitespace(path, old.lines, new.lines)
            )
            finder.add_file(index, hunks, old.lines, new.lines)
        lines |= {index: notebooks[index].in_files(lines[index]) for index in notebooks.keys() & lines}
        return Diff(files, list(moves_in_files(finder.moves(), notebooks)), lambda index: lines.get(index, FileLines()))

    def _add_from_disk(self, workspace: Workspace, side: _Side, path: str) -> None:
        table, found = side.view.sections.get(Uncommitted), "unreadable"
        if workspace.root:
            content = read_uncommitted(workspace.root, path, side.entries[path], self._git.repository.hash_name)
            if isinstance(content, bytes):
                self._sizes[self._git.add_blob(content)] = len(content)
                return
            found = content if table and side.entries[path].blob in table.blobs else found
        self._unavailable[path] = found

    def _pairs(self) -> list[Pair]:
        """git gives up if any blob is missing, so it does not see the files that lack one."""
        old, new = (side.entries for side in self._sides)
        present = ({path: each[path] for path in each.keys() - self._unavailable.keys()} for each in (old, new))
        unread = (Pair(path * (path in old), path * (path in new)) for path in self._unavailable)
        return [*self._git.pairs(*present), *unread]

    def _entries(self, pair: Pair) -> tuple[Entry, Entry]:
        return self._sides[0].entry(pair.old_path), self._sides[1].entry(pair.new_path)

    def _changed_file(self, pair: Pair) -> ChangedFile:
        old, new = self._entries(pair)
        file = ChangedFile(file_id(pair.old_path), file_id(pair.new_path), old.mode, new.mode, old.blob == new.blob)
        if pair.counts and (file.same_content or not _is_notebook(pair)):
            file.added, file.deleted = pair.counts
        if not file.same_content:
            file.missing = self._why_only_counted(pair)
        return file

    def _why_only_counted(self, pair: Pair) -> str:
        """A file is generated only if it is so on both sides, so that a change cannot hide itself with a comment."""
        if reason := self._unavailable.get(pair.new_path or pair.old_path):
            return reason
        kinds = {self._kind(side, path) for side, path in zip(self._sides, pair[:2], strict=True) if path}
        if EXCLUDED in kinds:
            return EXCLUDED
        if "" not in kinds:
            return max(kinds, key=LOCK_FILE.__eq__)
        limit = max(map(size_limit, pair[:2]))
        is_large = any(self._sizes.get(entry.blob, 0) > limit for entry in self._entries(pair))
        return "" if not is_large else TOO_LARGE if pair.counts else BINARY

    def _kind(self, side: _Side, path: str) -> str:
        if side.entries[path].mode in (SYMLINK, SUBMODULE):
            return EXCLUDED if self._excludes(path) else ""
        if (row := side.view.tree.file_rows.get(file_id(path))) is None:
            return EXCLUDED
        if skipped_by_name(path) == "lock_file":
            return LOCK_FILE
        return GENERATED if side.view.tree.files.roles[row] == "generated" else ""

    def _as_text(self, file: ChangedFile, pair: Pair) -> tuple[str, str] | None:
        """Return the two blobs to compare line by line. If the file is binary, note that and return None."""
        if _is_notebook(pair) and not {REGULAR, EXECUTABLE}.isdisjoint((file.old_mode, file.new_mode)):
            return self._as_cells(file, pair)
        blobs = []
        for mode, blob in self._entries(pair):
            if not mode or mode == SUBMODULE:
                blobs.append(self._git.add_blob(f"Subproject commit {blob}\n".encode() if mode else b""))
            elif pair.counts:
                blobs.append(blob)
            elif (text := as_utf8(self._content(blob))) is not None:
                blobs.append(self._git.add_blob(text))
            else:
                file.missing = BINARY
                return None
        return blobs[0], blobs[1]

    def _as_cells(self, file: ChangedFile, pair: Pair) -> tuple[str, str] | None:
        contents = (self._content(blob) if mode in (REGULAR, EXECUTABLE) else b"" for mode, blob in self._entries(pair))
        versions = NotebookPair(*map(NotebookVersion, contents))
        old, new = (version.compared() for version in versions)
        if any(version.is_damaged for version in versions):
            file.missing = DAMAGED_NOTEBOOK
        elif max(len(old), len(new)) > LARGEST_FILE:
            file.missing = TOO_LARGE
        else:
            self._notebooks[file.id] = versions
        return None if file.missing else (self._git.add_blob(old), self._git.add_blob(new))

    def _content(self, blob: str) -> bytes:
        return b"".join(self._blobs.pieces(blob))


def _is_notebook(pair: Pair) -> bool:
    """A file that is a notebook under either name has outputs in both versions."""
    return any(map(holds_notebook, pair[:2]))


def _within_limit(files: list[ChangedFile], edits: dict[int, Edits]) -> list[int]:
    """Count each file's lines, and return the files whose diffs fit, smallest first, into the limit."""
    total = 0
    for index in sorted(edits, key=lambda index: edits[index].size):
        file, signs = files[index], b"".join(hunk.signs for hunk in edits[index].hunks)
        file.added, file.deleted = signs.count(b"+"), signs.count(b"-")
        total += edits[index].size
        file.missing = OVER_LIMIT if total > LARGEST_DIFF else ""
    return [index for index in edits if not files[index].missing]
