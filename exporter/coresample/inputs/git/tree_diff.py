"""Has git compare two sets of files that need not be commits, such as a commit and a working tree.

The sets are written as trees into a temporary repository that borrows the real one's objects. Nothing is written to
the real one, and none of its settings or attributes applies.
"""

import hashlib
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from coresample.inputs.git.changes import PLAIN_DIFF
from coresample.inputs.git.objects import MissingTreeError
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.scratch import temporary_folder
from coresample.support.errors import io_failure
from coresample.support.paths import decode_path, encode_path
from query_core.dataset.diff import REGULAR

CONTEXT_LINES = 3

_HUNK = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_FILE_HEADER = b"diff --git a/"


class Entry(NamedTuple):
    mode: str
    blob: str


class Pair(NamedTuple):
    """A changed file's two paths, of which one is empty if it was added or deleted."""

    old_path: str
    new_path: str
    counts: tuple[int, int] | None = None
    """The lines added and deleted, or None if git takes the file for binary."""


class HunkShape(NamedTuple):
    old_start: int
    old_lines: int
    new_start: int
    new_lines: int
    signs: bytearray
    """The first character of each line."""


@dataclass
class Edits:
    hunks: list[HunkShape] = field(default_factory=list)
    size: int = 0
    """The size of the hunks' lines in bytes."""


def tree_entries(repository: Repository, commit: str) -> dict[str, Entry]:
    """Return a commit's files, symbolic links and submodules by path."""
    try:
        listed = decode_path(repository.objects.run("ls-tree", "-r", "-z", "--full-tree", commit))
    except GitError as error:
        raise MissingTreeError(repository, commit) from error
    rows = (row.partition("\t") for row in listed.split("\0")[:-1])
    return {path: Entry(about[:6], about.rpartition(" ")[2]) for about, _, path in rows}


def blob_id(data: bytes, hash_name: str) -> str:
    return hashlib.new(hash_name, b"blob %d\0" % len(data) + data).hexdigest()


class TreeDiff:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        """The temporary repository."""

    def add_blob(self, data: bytes) -> str:
        return self._add_object(b"blob", data)

    def sizes(self, blobs: Iterable[str]) -> dict[str, int]:
        """Return the size of each blob that is present."""
        asked = "".join(f"{blob}\n" for blob in blobs).encode()
        rows = map(bytes.split, self.repository.objects.run("cat-file", "--batch-check", stdin=asked).splitlines())
        return {row[0].decode(): int(row[2]) for row in rows if row[1] == b"blob"}

    def pairs(self, old: Mapping[str, Entry], new: Mapping[str, Entry]) -> list[Pair]:
        """Return the changed files, with renames found and lines counted as by `git diff -M --numstat`."""
        options = ("-r", "-z", "--numstat", "-M50%", "-l5000", *PLAIN_DIFF)
        listed = self.repository.objects.run("diff-tree", *options, self._add_tree(old), self._add_tree(new))
        fields, pairs = iter(decode_path(listed).split("\0")[:-1]), []
        for record in fields:
            added, deleted, path = record.split("\t", 2)
            paths = (path * (path in old), path * (path in new)) if path else (next(fields), next(fields))
            pairs.append(Pair(*paths, None if added == "-" else (int(added), int(deleted))))
        return pairs

    def edits(self, blobs: Sequence[tuple[str, str]]) -> list[Edits]:
        """Return which lines differ in each pair of blobs. The patch is read as a stream, and its text is not kept."""
        trees = [
            self._add_tree({str(number): Entry(REGULAR, pair[side]) for number, pair in enumerate(blobs)})
            for side in (0, 1)
        ]
        found = [Edits() for _ in blobs]
        options = ("--patch", "--text", "--no-renames", f"--unified={CONTEXT_LINES}", *PLAIN_DIFF)
        with self.repository.objects.start("diff-tree", *options, *trees) as process:
            assert process.stdout
            current = Edits()
            for line in process.stdout:
                if line.startswith(_FILE_HEADER):
                    current = found[int(line.removeprefix(_FILE_HEADER).split()[0])]
                else:
                    _read_patch_line(line, current)
        if process.returncode:
            raise GitError("diff-tree", b"")
        return found

    def _add_tree(self, entries: Mapping[str, Entry]) -> str:
        folders: dict[bytes, dict[bytes, Entry]] = defaultdict(dict, {b"": {}})
        for path, entry in entries.items():
            folder, _, name = encode_path(path).rpartition(b"/")
            folders[folder][name] = entry
            while (folder := folder.rpartition(b"/")[0]) not in folders:
                folders[folder] = {}
        tree = ""
        for folder in sorted(folders, key=len, reverse=True):
            # git sorts a folder as if its name ended with a slash.
            rows = (
                b"%s %s\0%s" % (mode.encode(), name.removesuffix(b"/"), bytes.fromhex(blob))
                for name, (mode, blob) in sorted(folders[folder].items())
            )
            tree = self._add_object(b"tree", b"".join(rows))
            parent, _, name = folder.rpartition(b"/")
            folders[parent][name + b"/"] = Entry("40000", tree)
        return tree

    def _add_object(self, kind: bytes, data: bytes) -> str:
        content = b"%s %d\0" % (kind, len(data)) + data
        name = hashlib.new(self.repository.hash_name, content).hexdigest()
        file = self.repository.git_dir / "objects" / name[:2] / name[2:]
        try:
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(zlib.compress(content, 1))
        except OSError as error:
            raise io_failure(
                f"The temporary folder cannot be written: {error.strerror}. TMPDIR chooses another folder."
            ) from error
        return name


def _read_patch_line(line: bytes, edits: Edits) -> None:
    if header := _HUNK.match(line):
        old_start, old_lines, new_start, new_lines = (int(number or 1) for number in header.groups())
        edits.hunks.append(HunkShape(old_start, old_lines, new_start, new_lines, bytearray()))
    elif edits.hunks and line[0] in b" +-":
        edits.hunks[-1].signs.append(line[0])
        edits.size += len(line)


@contextmanager
def tree_diff(repository: Repository) -> Iterator[TreeDiff]:
    files = {name: (repository.blank_git_dir / name).read_text() for name in ("HEAD", "config", "refs/.keep")}
    borrowed = os.fsencode(repository.objects.environment["GIT_OBJECT_DIRECTORY"])
    files["objects/info/alternates"] = '"{}"'.format("".join(f"\\{byte:03o}" for byte in borrowed))
    with temporary_folder(lambda _: files) as folder:
        yield TreeDiff(Repository(folder, None))
