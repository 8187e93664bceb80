"""Reads the commits that are reachable from a revision."""

import re
from sys import intern

from msgspec import Struct

from coresample.inputs.git.repository import Repository

_LAST_SECOND_OF_9999 = 253_402_300_799
_CO_AUTHORS = "%(trailers:key=Co-authored-by,valueonly,unfold)"
_IDENTITY = re.compile(r"^([^<>\n]*)<([^<>\n]*)>", re.MULTILINE)


class Commit(Struct, gc=False):
    parents: list[str]
    time: int
    author_time: int
    name: str
    address: str
    subject: str
    co_authors: tuple[tuple[str, str], ...] = ()
    """The name and the address in each `Co-authored-by` trailer."""


def read_commits(repository: Repository, tip: str) -> dict[str, Commit]:
    fields = "%x00".join(["", "%P", "%ct", "%at", "%an", "%ae", "%s", _CO_AUTHORS, ""])
    listed = repository.objects.run("rev-list", "--encoding=UTF-8", f"--format={fields}", tip, "--")
    # Each commit reads "commit <hash>\n", then the fields, each after a NUL, then a NUL and a newline.
    values = listed.decode(errors="replace").split("\0")
    return {
        intern(header.split()[1]): Commit(
            list(map(intern, parents.split())),
            _seconds(time),
            _seconds(authored),
            intern(name),
            intern(address),
            subject,
            _identities(trailers) if trailers else (),
        )
        for header, parents, time, authored, name, address, subject, trailers in zip(*[iter(values)] * 8, strict=False)
    }


def _identities(trailers: str) -> tuple[tuple[str, str], ...]:
    found = ((name.strip().strip('"'), address.strip()) for name, address in _IDENTITY.findall(trailers))
    return tuple(filter(any, found))


def commit_time(repository: Repository, commit: str) -> int:
    listed = repository.objects.run("rev-list", "--max-count=1", "--format=%x00%ct", commit, "--")
    return _seconds(listed.partition(b"\0")[2].decode().strip())


def _seconds(written: str) -> int:
    seconds = int(written or 0)
    return seconds if 0 <= seconds <= _LAST_SECOND_OF_9999 else _LAST_SECOND_OF_9999 * (seconds > 0)


def cut_off_commits(repository: Repository, commits: dict[str, Commit]) -> set[str]:
    """Return the commits whose parents are hidden because the clone is shallow."""
    roots = [commit for commit in commits if not commits[commit].parents] if repository.shallow else []
    headers = {root: repository.objects.run("cat-file", "commit", root).partition(b"\n\n")[0] for root in roots}
    return {root for root, header in headers.items() if b"\nparent " in header}


def parents_first(commits: dict[str, Commit], tip: str) -> list[str]:
    """Return the commits reachable from `tip`, with parents before their children.

    First parents are visited first, so the history of an earlier mainline commit is a prefix of the result.
    """
    ordered, seen, walk = [], {tip}, [tip]
    while walk:
        for parent in commits[walk[-1]].parents:
            if parent not in seen:
                seen.add(parent)
                walk.append(parent)
                break
        else:
            ordered.append(walk.pop())
    return ordered
