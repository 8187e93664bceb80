"""Makes temporary commits that hold only chosen changes.

git gives up on a whole commit if one of its blobs is missing. It can still diff an excerpt: a commit and a parent
that hold nothing but the changed files that are present.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.program import Git
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.scratch import temporary_folder


@contextmanager
def excerpts(repository: Repository, groups: Sequence[Sequence[FileChange]]) -> Iterator[tuple[Git, list[str]]]:
    """Yield a git that can read the excerpts, and the commit of each group of changes."""
    objects = repository.objects.environment["GIT_OBJECT_DIRECTORY"]
    files = {name: (repository.blank_git_dir / name).read_text() for name in ("HEAD", "config", "refs/.keep")}
    files["objects/info/alternates"] = _quoted(os.fsencode(objects)).decode()
    stream = []
    for mark, changes in enumerate(groups, 1):
        for side in (0, 1):
            stream.append(b"commit refs/heads/main\nmark :%d\ncommitter <> 0 +0000\ndata 0\ndeleteall\n" % mark)
            for change in changes:
                if change.blobs and (path := (change.before, change.after)[side]):
                    stream.append(b"M 100644 %s %s\n" % (change.blobs[side].encode(), _quoted(path)))
        stream.append(b"\nget-mark :%d\n" % mark)
    with temporary_folder(lambda _: files) as folder:
        environment = {"GIT_DIR": str(folder), "GIT_OBJECT_DIRECTORY": str(folder / "objects")}
        git = Git(folder, {"fastimport.unpackLimit": "0"}, {**repository.objects.environment, **environment})
        yield git, git.run("fast-import", "--quiet", stdin=b"".join(stream)).decode().split()


def _quoted(path: bytes) -> bytes:
    return b'"%s"' % b"".join(b"\\%03o" % byte for byte in path)
