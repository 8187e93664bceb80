"""Fetches the history that actions/checkout left out, without changing the files, HEAD or the branches."""

import os
import shutil
import subprocess
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from job import Event


class FetchError(Exception):
    pass


@dataclass(frozen=True)
class Clone:
    folder: Path

    def fetch_history(self, event: Event, token: str) -> None:
        """Fetch the full history, because ages, authors and renames depend on every commit."""
        if shutil.which("git") is None:
            raise FetchError("The job has no git. In a container, install it before actions/checkout runs.")
        if (found := self._git("rev-parse", "--git-dir")).returncode:
            raise FetchError(f"Git cannot read the repository. Did actions/checkout run first? {found.stderr}")
        commits = list(dict.fromkeys(filter(None, [event.head, event.trigger, event.base])))
        options = ["--unshallow"] if self._ask("rev-parse", "--is-shallow-repository") == "true" else []
        if self._ask("config", "remote.origin.promisor") == "true":
            options += ["--refetch", "--no-filter"]
        if not options and all(self._ask("cat-file", "-t", commit) for commit in commits):
            return
        options += ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head"]
        done = self._git("fetch", *options, "--", "origin", *commits, **self._credentials(token))
        if done.returncode:
            raise FetchError(f"The history could not be fetched: {done.stderr}")

    def base_of(self, event: Event) -> str | None:
        """Return the base commit.

        Prefer the first parent of GitHub's trial merge, as the event's base can be outdated.
        """
        parents = (self._ask("rev-parse", f"{event.trigger}^@") or "").split()
        return parents[0] if event.base and parents[1:] == [event.head] else event.base

    def checked_out(self) -> str | None:
        return self._ask("rev-parse", "HEAD")

    def _credentials(self, token: str) -> dict[str, str]:
        """Return environment variables that authenticate one git command, to GitHub's own server only.

        Return none if the checkout already configured a header, because the server refuses a second Authorization
        header.
        """
        server = os.environ["GITHUB_SERVER_URL"] + "/"
        if not token or self._ask("config", "--get-urlmatch", "http.extraheader", server):
            return {}
        index, secret = int(os.environ.get("GIT_CONFIG_COUNT") or 0), b64encode(f"x-access-token:{token}".encode())
        return {
            "GIT_CONFIG_COUNT": str(index + 1),
            f"GIT_CONFIG_KEY_{index}": f"http.{server}.extraheader",
            f"GIT_CONFIG_VALUE_{index}": f"Authorization: Basic {secret.decode()}",
        }

    def _ask(self, *arguments: str) -> str | None:
        done = self._git(*arguments)
        return None if done.returncode else done.stdout.strip()

    def _git(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["git", "-C", self.folder, *arguments],
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"} | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
