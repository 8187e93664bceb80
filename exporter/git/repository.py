"""Finding a repository, and the commits that its revisions name."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from exporter.errors import not_found, unavailable
from exporter.git.program import Git, GitError
from exporter.paths import decode_path, system_path

_FETCH_ADVICE = "In a workflow, check out with `fetch-depth: 0`."


@dataclass(frozen=True)
class Repository:
    git_dir: Path
    work_tree: Path | None

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        """None for a plain folder, as is one that an enclosing repository ignores."""
        git = Git(folder)
        try:
            git_dir = Path(system_path(decode_path(git.run("rev-parse", "--absolute-git-dir")).removesuffix("\n")))
        except GitError as error:
            if "not a git repository (or any" in error.cause:
                return None
            raise
        top = system_path(git.ask("rev-parse", "--show-toplevel") or "")
        if top and Path(top) != folder and Git(folder, {"core.excludesFile": ""}).ask("check-ignore", "--", "."):
            return None
        return cls(git_dir, Path(top) if top else None)

    @cached_property
    def git(self) -> Git:
        return Git(self.work_tree or self.git_dir)

    @cached_property
    def objects(self) -> Git:
        """Sees no working tree and no index, so no `.gitattributes` of the day can alter what a commit says."""
        places = {"GIT_DIR": self.git_dir, "GIT_WORK_TREE": self.git_dir, "GIT_INDEX_FILE": self.git_dir / "no-index"}
        return Git(self.git_dir, environment={name: str(place) for name, place in places.items()})

    @cached_property
    def shallow(self) -> bool:
        return self.git.ask("rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def hash_name(self) -> str:
        return self.git.ask("rev-parse", "--show-object-format") or "sha1"

    @cached_property
    def local_attributes(self) -> str:
        """A hash of `info/attributes`. git cannot be told to ignore it, and counts no lines where it says `-diff`."""
        place = system_path(self.git.ask("rev-parse", "--git-path", "info/attributes") or "")
        try:
            return sha256((self.git.folder / place).read_bytes()).hexdigest()[:12]
        except OSError:
            return ""

    def commit_of(self, revision: str) -> str | None:
        # In two steps, as a revision such as `:/fix` would take `^{commit}` for part of its text.
        found = self.git.ask("rev-parse", "--quiet", "--verify", "--end-of-options", revision)
        return found and self.git.ask("rev-parse", "--quiet", "--verify", f"{found}^{{commit}}")

    def require_commit(self, revision: str) -> str:
        if commit := self.commit_of(revision):
            return commit
        hint = " The clone is shallow: `git fetch --unshallow` gets the rest." if self.shallow else ""
        raise not_found(f"The repository has no commit {revision!r}.{hint}")

    def merge_base(self, revision: str, head: str) -> str:
        commit = self.commit_of(revision)
        if commit is None:
            fetch = "git fetch --unshallow origin" if self.shallow else "git fetch origin"
            raise unavailable(f"This clone has no commit {revision!r}. Get it with `{fetch}`. {_FETCH_ADVICE}")
        if base := self.git.ask("merge-base", commit, head):
            return base
        if self.shallow:
            raise unavailable(
                f"This shallow clone stops before the merge base with {revision!r}. "
                f"Get the rest with `git fetch --unshallow`. {_FETCH_ADVICE}"
            )
        raise unavailable(f"{revision!r} shares no history with the commit that is analysed.")

    def remote_url(self) -> str | None:
        """Of `origin`, else of the first remote."""
        listed = self.git.ask("config", "-z", "--get-regexp", r"^remote\..*\.url$") or ""
        urls = dict(entry.partition("\n")[::2] for entry in listed.split("\0") if entry)
        return urls.get("remote.origin.url") or next(iter(urls.values()), None)
