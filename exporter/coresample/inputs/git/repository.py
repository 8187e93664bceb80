"""Finds a repository, and resolves its revisions to commits."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coresample.inputs.git.fetch_advice import Remote, fetch_command, ref_name_in, refetch_command
from coresample.inputs.git.program import WITHOUT_USER_CONFIG, Git, GitError
from coresample.support.errors import not_found, unavailable
from coresample.support.paths import decode_path, system_path

_BLANK_GIT_DIRS = Path(__file__).with_name("blank")
_FETCH_ADVICE = "In a GitHub workflow, check out with fetch-depth: 0."


@dataclass(frozen=True)
class Repository:
    git_dir: Path
    work_tree: Path | None

    @classmethod
    def containing(cls, folder: Path) -> "Repository | None":
        """Return the repository that contains a folder, or None if there is none or it ignores the folder."""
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
        """Return a git that sees only the repository's objects, and so takes hashes but not ref names.

        It runs in a blank git folder that ships with coresample. No config, attributes file, graft or replacement can
        then alter a commit, and a partial clone reports an object as missing instead of trying to fetch it.
        """
        environment = {
            "GIT_DIR": str(self.blank_git_dir),
            "GIT_OBJECT_DIRECTORY": str(self.common_dir / "objects"),
            "GIT_SHALLOW_FILE": str(self.common_dir / "shallow"),
        }
        return Git(self.git_dir, environment=WITHOUT_USER_CONFIG | environment)

    @property
    def blank_git_dir(self) -> Path:
        return _BLANK_GIT_DIRS / self.hash_name

    @cached_property
    def common_dir(self) -> Path:
        """Return the git folder that all linked worktrees share."""
        written = decode_path(self.git.run("rev-parse", "--git-common-dir")).removesuffix("\n")
        return self.git.folder / system_path(written)

    @cached_property
    def shallow(self) -> bool:
        return self.git.ask("rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def hash_name(self) -> str:
        return self.git.ask("rev-parse", "--show-object-format") or "sha1"

    def commit_of(self, revision: str) -> str | None:
        # This takes two steps, because a revision such as `:/fix` would treat `^{commit}` as part of its search text.
        found = self.git.ask("rev-parse", "--quiet", "--verify", "--end-of-options", revision)
        return found and self.git.ask("rev-parse", "--quiet", "--verify", f"{found}^{{commit}}")

    def require_commit(self, revision: str) -> str:
        if commit := self._resolve(revision):
            return commit
        raise not_found(f"The repository has no commit {revision!r}.{self._fetch_advice(revision)}")

    def merge_base(self, revision: str, head: str) -> str:
        commit = self._resolve(revision)
        if commit is None:
            raise unavailable(f"This clone has no commit {revision!r}.{self._fetch_advice(revision)}")
        base = self.objects.ask("merge-base", commit, head)
        if self.shallow and (base is None or self._may_hide_a_later_base(base, commit, head)):
            raise unavailable(
                f"This shallow clone stops before the merge base with {revision!r}.{self._fetch_advice(revision)}"
            )
        if base is None:
            raise unavailable(f"{revision!r} shares no history with the commit that is analysed.")
        return base

    def _resolve(self, revision: str) -> str | None:
        """Resolve a revision. As in `git switch`, an unknown name falls back on the remote's branch of that name."""
        found = self.commit_of(revision)
        if found is None and ref_name_in(revision) and self.remotes:
            return self.commit_of(f"refs/remotes/{self.remotes[0].name}/{revision}")
        return found

    def _may_hide_a_later_base(self, base: str, *tips: str) -> bool:
        """Return whether the true merge base may be missing from a shallow clone.

        Such a clone can show an old common ancestor along one path, while the path to a later one is cut off.
        """
        if base in tips:
            return False
        since = self.objects.ask("rev-list", "--timestamp", "--max-count=1", base, "--") or "0"
        roots = self.objects.ask("rev-list", "--timestamp", "--max-parents=0", *tips, f"^{base}", "--") or ""
        return any(int(root.split()[0]) >= int(since.split()[0]) for root in roots.splitlines())

    def _fetch_advice(self, revision: str) -> str:
        """Return sentences to append to an error, or nothing if no fetch could help."""
        name = ref_name_in(revision)
        absent = name if name and not self._resolve(name) else None
        if not self.remotes or not (absent or self.shallow):
            return ""
        return f" Get it with `{fetch_command(self.remotes, absent, shallow=self.shallow)}`. {_FETCH_ADVICE}"

    def refetch_advice(self) -> str:
        """Return a sentence that tells how to get the trees and blobs that the repository lacks."""
        if not self.remotes:
            return "Restore the missing objects from another clone."
        return f"Get the missing objects with `{refetch_command(self.remotes)}`."

    @cached_property
    def remotes(self) -> list[Remote]:
        """Return the remotes, with `origin` first if there is one."""
        listed = self.git.ask("config", "-z", "--get-regexp", r"^remote\..*\.(url|promisor)$") or ""
        settings = dict(entry.removeprefix("remote.").partition("\n")[::2] for entry in listed.split("\0"))
        names = [key.removesuffix(".url") for key in settings if key.endswith(".url")]
        names.sort(key=lambda name: name != "origin")
        return [Remote(name, settings.get(f"{name}.promisor") == "true") for name in names]

    def remote_url(self) -> str | None:
        """Return the URL of `origin`, or else of the first remote."""
        listed = self.git.ask("config", "--local", "--includes", "-z", "--get-regexp", r"^remote\..*\.url$") or ""
        urls = dict(entry.partition("\n")[::2] for entry in listed.split("\0") if entry)
        return urls.get("remote.origin.url") or next(iter(urls.values()), None)
