"""Reads trees and blobs without a checkout."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from subprocess import Popen
from typing import NamedTuple, NoReturn

from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.support.paths import decode_path, encode_path
from query_core.errors import QueryError

_REGULAR_FILE = b"100"
_PIECE = 1 << 20
# Each parser process has a git of its own, which by default keeps 96 MB of objects and every pack that it has mapped.
_LOW_MEMORY_SETTINGS = {
    "core.deltaBaseCacheLimit": "12m",
    "core.packedGitLimit": "8m",
    "core.packedGitWindowSize": "1m",
}


class TreeListing(NamedTuple):
    blobs: dict[str, str]
    """Each regular file's path and blob id."""
    links: list[str]
    """Symbolic links and submodules, which are never read."""


class MissingTreeError(QueryError):
    """The clone has a commit and lacks a part of its tree, as a treeless clone does."""

    def __init__(self, repository: Repository, commit: str) -> None:
        super().__init__(
            "not_served", f"The files of commit {commit[:12]} cannot be listed. {repository.refetch_advice()}"
        )


def list_tree(repository: Repository, commit: str, *paths: str, recursive: bool = True) -> TreeListing:
    """List the files of a commit. Without `recursive`, list only the top level, where folders count as links."""
    listing = TreeListing({}, [])
    options = ("-z", "--full-tree", *(["-r"] if recursive else []))
    try:
        listed = repository.objects.run("ls-tree", *options, commit, "--", *(f":(literal){path}" for path in paths))
    except GitError as error:
        raise MissingTreeError(repository, commit) from error
    for entry in listed.split(b"\0")[:-1]:
        about, _, path = entry.partition(b"\t")
        if about.startswith(_REGULAR_FILE):
            listing.blobs[decode_path(path)] = about.rpartition(b" ")[2].decode()
        else:
            listing.links.append(decode_path(path))
    return listing


def linked_blob(repository: Repository, commit: str, path: str) -> str | None:
    """Return the blob that a symbolic link leads to, or None if it leads to no file of that commit.

    Raises `FileNotFoundError` if the clone lacks an object on the way.
    """
    asked = f"{commit}:".encode() + encode_path(path) + b"\n"
    answer = repository.objects.run("cat-file", "--batch-check", "--follow-symlinks", stdin=asked).split()
    if answer[-1] == b"missing":
        raise FileNotFoundError(path)
    return answer[0].decode() if answer[1] == b"blob" else None


class Blobs(ExitStack):
    """One `git cat-file` process that serves many blobs, one at a time."""

    def __init__(self, repository: Repository) -> None:
        super().__init__()
        self._git = replace(repository.objects, settings=_LOW_MEMORY_SETTINGS)
        self._process: Popen[bytes] | None = None

    def pieces(self, blob: str) -> Iterator[bytes]:
        """Yield a blob in pieces, all of which the caller must consume. Raise `OSError` if the blob is missing."""
        process = self._running()
        assert process.stdin and process.stdout
        process.stdin.write(f"{blob}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()
        if len(header) != 3:
            self._give_up(blob)
        left = int(header[2])
        while left:
            piece = process.stdout.read(min(left, _PIECE))
            if not piece:
                self._give_up(blob)
            left -= len(piece)
            yield piece
        process.stdout.read(1)

    def _running(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._process = self.enter_context(self._git.start("cat-file", "--batch"))
        return self._process

    def _give_up(self, blob: str) -> NoReturn:
        """Close the process and raise an error.

        git exits at a damaged or missing blob, so the next one needs a new git.
        """
        self.close()
        raise FileNotFoundError(blob)
