"""Diffs the files whose bytes git cannot compare, by giving it their text: UTF-16 files, and the code of notebooks."""

import re
import subprocess
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256

from coresample.inputs.git.changes import PLAIN_DIFF, FileChange
from coresample.inputs.git.objects import Blobs
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.scratch import scratch_repository
from coresample.support.decoding import SOFT_BREAK, decode, is_binary
from coresample.support.notebooks import LARGEST_NOTEBOOK, is_notebook
from coresample.support.notebooks.cell_text import cell_text, code_in, is_damaged
from coresample.support.paths import decode_path

_LARGEST_BLOB = 5_000_000
_HEADER = re.compile(rb"^diff --git a/old/(\d+) .*", re.MULTILINE)
# These are most of a repository's binary files. Their blobs need not be read to know that they hold no text.
_NEVER_TEXT = re.compile(
    rb"\.(png|jpe?g|gif|webp|ico|psd|pdf|woff2?|[ot]tf|eot|mp[34]|wav|ogg|zip|gz|jar|dll|exe|so|wasm)$", re.IGNORECASE
)


def count_lines(repository: Repository, changes: Iterable[FileChange]) -> None:
    """Fill in the lines added and deleted, for each change to text in which git counted none."""
    uncounted = [
        (change, change.blobs)
        for change in changes
        if change.blobs and change.blobs[0] != change.blobs[1] and not (change.added or change.deleted)
        if not change.missing and not _NEVER_TEXT.search(change.path) and not changes_notebook(change)
    ]
    patches = decoded_patches(repository, (blobs for _, blobs in uncounted))
    for change, blobs in uncounted:
        count_in(patches.get(blobs, b""), change)


def count_in(patch: bytes, change: FileChange) -> None:
    change.added, change.deleted = patch.count(b"\n+"), patch.count(b"\n-")


def changes_notebook(change: FileChange) -> bool:
    return is_notebook(decode_path(change.path))


class NotebookCells:
    """Reads each version of a notebook once, and keeps only its code and a hash of its cells."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._version = cache(self._read)

    def code(self, blob: str) -> str | None:
        """Return None for a version that is damaged, too large or missing."""
        return self._version(blob)[0]

    def are_same(self, old: str, new: str) -> bool:
        return self._version(old) == self._version(new) and self.code(old) is not None

    def _read(self, blob: str) -> tuple[str | None, bytes]:
        document = _text(self._blobs, blob, LARGEST_NOTEBOOK)
        if document is None or is_damaged(text := cell_text(document)):
            return None, b""
        code, lines = code_in(text), text.replace(SOFT_BREAK, "\n").split("\n")
        return code if len(code) <= _LARGEST_BLOB else None, sha256("\n".join(filter(None, lines)).encode()).digest()


def notebook_patches(repository: Repository, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
    with Blobs(repository) as blobs:
        return patches_between(NotebookCells(blobs).code, pairs)


def decoded_patches(repository: Repository, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
    """Return the hunks, without context lines, for each pair of blobs that is text once it is decoded.

    An empty id stands for no file.
    """
    with Blobs(repository) as blobs:
        return patches_between(cache(lambda blob: _text(blobs, blob, _LARGEST_BLOB)), pairs)


def patches_between(
    text_of: Callable[[str], str | None], pairs: Iterable[tuple[str, str]]
) -> dict[tuple[str, str], bytes]:
    wanted = [pair for pair in dict.fromkeys(pairs) if all(text_of(blob) is not None for blob in pair)]
    files = {
        f"{side}/{number}": text_of(blob) or ""
        for number, pair in enumerate(wanted)
        for side, blob in zip(("old", "new"), pair, strict=True)
    }
    if not wanted:
        return {}
    arguments = ("diff", "--no-index", "--no-renames", "--text", "--unified=0", *PLAIN_DIFF, "--", "old", "new")
    with scratch_repository(files) as git, git.start(*arguments, stderr=subprocess.PIPE) as process:
        output, errors = process.communicate()
    # With `--no-index`, the status 1 says that the files differ.
    if process.returncode not in (0, 1):
        raise GitError("diff", errors)
    _, *parts = _HEADER.split(output)
    patches = {wanted[int(number)]: patch for number, patch in zip(parts[::2], parts[1::2], strict=True)}
    return {pair: b"".join(patches.get(pair, b"").partition(b"\n@@")[1:]) for pair in wanted}


def _text(blobs: Blobs, blob: str, limit: int) -> str | None:
    """Return None for a blob that is binary, too large or missing."""
    data = bytearray()
    try:
        for piece in blobs.pieces(blob) if blob else ():
            data += piece if len(data) <= limit else b""
    except OSError:
        return None
    return None if len(data) > limit or is_binary(bytes(data)) else decode(bytes(data), lone_return=" ")
