"""Builds the git commands that a user can run to fetch what a clone lacks. coresample itself never fetches."""

import re
import shlex
from typing import NamedTuple

_ANCESTRY_SUFFIX = re.compile(r"[~^].*")
_NOT_A_REF_NAME = re.compile(r"^(@|(\w+_)?HEAD|-.*|)$|[\s:?*\[\\`]|@\{|\.\.")
_FULL_HASH = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_SHORT_HASH = re.compile(r"(.+-g)?[0-9a-f]{4,}")


class Remote(NamedTuple):
    name: str
    is_promisor: bool
    """Whether a partial clone left objects out when it fetched from this remote."""


def ref_name_in(revision: str) -> str | None:
    """Return `main` for `main~3`, and None for a revision such as `HEAD~3` that names nothing on a remote."""
    name = _ANCESTRY_SUFFIX.sub("", revision)
    return None if _NOT_A_REF_NAME.search(name) else name


def fetch_command(remotes: list[Remote], name: str | None, *, shallow: bool) -> str:
    """Return a command that fetches a ref or a commit with all its history. The first remote is the default."""
    remote, arguments = _source_of(name, [remote.name for remote in remotes]) if name else (remotes[0].name, [])
    return " ".join(["git fetch", *["--unshallow"] * shallow, shlex.quote(remote), *arguments])


def refetch_command(remotes: list[Remote]) -> str:
    """Return a command that fetches every tree and blob again. A plain fetch skips the commits that a clone has."""
    remote = next((remote for remote in remotes if remote.is_promisor), remotes[0])
    return f"git fetch --refetch --no-filter {shlex.quote(remote.name)}"


def _source_of(name: str, remotes: list[str]) -> tuple[str, list[str]]:
    """Return the remote and the refspecs. They are explicit, because a single-branch clone fetches only its branch."""
    default = remotes[0]
    if _FULL_HASH.fullmatch(name):
        return default, [name]
    tracking = name.removeprefix("refs/").removeprefix("remotes/")
    for remote in sorted({*remotes, "origin"}, key=len, reverse=True):
        if f"{tracking}/".startswith(f"{remote}/"):
            branch = tracking[len(remote) + 1 :] or "HEAD"
            return remote if remote in remotes else default, [shlex.quote(f"{branch}:refs/remotes/{remote}/{branch}")]
    if name.startswith(("refs/", "heads/", "tags/")):
        ref = f"refs/{name.removeprefix('refs/')}"
        return default, [shlex.quote(f"{ref}:{ref}")]
    if _SHORT_HASH.fullmatch(name):
        # A server does not expand an abbreviated hash, so every branch and tag is needed.
        return default, ["--tags", f"refs/heads/*:refs/remotes/{shlex.quote(default)}/*"]
    # The name may be a branch or a tag. Git accepts either under refs/remotes, and `Repository` looks for it there.
    return default, [shlex.quote(f"{name}:refs/remotes/{default}/{name}")]
