"""Trees and blobs, read without a checkout."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from subprocess import Popen
from typing import NamedTuple, NoReturn

from exporter.git.repository import Repository
from exporter.paths import decode_path

_REGULAR_FILE = b"100"
_PIECE = 1 << 20
# Each parser process has a git of its own, which by default keeps 96 MB of objects and every pack that it has mapped.
_FRUGAL = {"core.deltaBaseCacheLimit": "12m", "core.packedGitLimit": "8m", "core.packedGitWindowSize": "1m"}


class TreeListing(NamedTuple):
    blobs: dict[str, str]
    """Each regular file's path and blob id."""
    links: list[str]
    """Symbolic links and submodules, which are never read."""


def list_tree(repository: Repository, commit: str, *paths: str) -> TreeListing:
    listing = TreeListing({}, [])
    literal = [f":(literal){path}" for path in paths]
    for entry in repository.objects.run("ls-tree", "-r", "-z", "--full-tree", commit, "--", *literal).split(b"\0")[:-1]:
        about, _, path = entry.partition(b"\t")
        if about.startswith(_REGULAR_FILE):
            listing.blobs[decode_path(path)] = about.rpartition(b" ")[2].decode()
        else:
            listing.links.append(decode_path(path))
    return listing


class Blobs(ExitStack):
    """One `git cat-file` process that serves many blobs, one at a time."""

    def __init__(self, repository: Repository) -> None:
        super().__init__()
        self._git = replace(repository.objects, settings=_FRUGAL)
        self._process: Popen[bytes] | None = None

    def pieces(self, blob: str) -> Iterator[bytes]:
        """Must be read to the end. Raises `OSError` if the repository lacks the blob."""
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
        """git ends at a blob that is damaged, or that a partial clone lacks. The next blob gets a new process."""
        self.close()
        raise FileNotFoundError(blob)
