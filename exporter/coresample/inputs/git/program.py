"""Runs git, overriding every setting that could change its output or make it run another program."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from coresample.support.errors import unavailable
from coresample.support.paths import decode_path, system_path
from coresample.support.programs import MALLOC_ENVIRONMENT, find_program, path_folders
from query_core.errors import QueryError

_SETTINGS = {
    # Before git 2.36, "false" would name a program.
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "core.attributesFile": "",
    "core.bigFileThreshold": "512m",
    "core.disambiguate": "none",
    # Before git 2.42, "true" would outrank GIT_NO_REPLACE_OBJECTS.
    "core.useReplaceRefs": "false",
    # The commit graph is only a cache, and may be stale or damaged.
    "core.commitGraph": "false",
    "attr.tree": "",
    "diff.orderFile": os.devnull,
    "i18n.commitEncoding": "UTF-8",
    "i18n.logOutputEncoding": "UTF-8",
    # A bare repository is read only where the user names it, and no program from its config is run.
    "safe.bareRepository": "all",
    "log.showSignature": "false",
    "color.ui": "false",
    "protocol.allow": "never",
}
_ENVIRONMENT = {
    "LC_ALL": "C",
    "GIT_FLUSH": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
    # These outrank the `trace2.*Target` settings, which may name the standard output.
    "GIT_TRACE2": "0",
    "GIT_TRACE2_EVENT": "0",
    "GIT_TRACE2_PERF": "0",
}
WITHOUT_USER_CONFIG = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_PARAMETERS": "",
    "GIT_CONFIG_COUNT": "0",
    # git 2.31 does not know GIT_CONFIG_GLOBAL, and looks in these folders.
    "HOME": os.devnull,
    "XDG_CONFIG_HOME": os.devnull,
}
"""Environment variables under which git reads no config but that of its git folder."""
# The user's config is needed for `safe.directory`. All other GIT_* variables are dropped: they change git's output,
# or, in a hook, point at another repository than the one asked for.
_INHERITED_PREFIXES = ("GIT_CONFIG_", "GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM", "GIT_EXEC_PATH")
# A process that was ended from outside has a negative status, or on Windows one such as 0xC000013A.
_OWN_STATUSES = range(256)


class GitError(QueryError):
    def __init__(self, command: str, stderr: bytes) -> None:
        lines = stderr.decode(errors="replace").strip().splitlines()
        self.cause = next((line for line in lines if line.startswith("fatal: ")), lines[-1] if lines else "it stopped")
        super().__init__("not_served", f"git {command} failed: {self.cause.removeprefix('fatal: ')}")


@dataclass(frozen=True)
class Git:
    folder: Path
    settings: Mapping[str, str] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Run git and return its output. Only the exit status indicates failure, as git writes warnings to stderr."""
        with self.start(*arguments, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate(stdin)
        if process.returncode not in _OWN_STATUSES:
            # This is not a `GitError`, because callers treat those as facts about the repository.
            raise unavailable(f"git {arguments[0]} was stopped before it had finished. Try again.")
        if process.returncode and errors.startswith(b"unknown option: --config-env"):
            raise unavailable("coresample needs git 2.31 or later, and the one on PATH is older.")
        if process.returncode:
            raise GitError(arguments[0], errors)
        return output

    def ask(self, *arguments: str) -> str | None:
        """Run git and return its output as text, or None if it fails.

        Use this for commands that say "no" by failing.
        """
        try:
            return decode_path(self.run(*arguments)).removesuffix("\n")
        except GitError:
            return None

    @contextmanager
    def start(self, *arguments: str, stderr: int = subprocess.DEVNULL) -> Iterator[subprocess.Popen[bytes]]:
        program = find_program("git", path_folders())
        if program is None:
            raise unavailable("coresample needs the git program, and there is none on PATH.")
        # Unlike `-c`, `--config-env` takes a key with `=` in it. It outranks all config in the environment.
        settings = list({**_SETTINGS, **self.settings}.items())
        options = [f"--config-env={key}=CORESAMPLE_GIT_{number}" for number, (key, _) in enumerate(settings)]
        values = {f"CORESAMPLE_GIT_{number}": value for number, (_, value) in enumerate(settings)}
        with subprocess.Popen(
            [str(program), "--no-pager", *map(system_path, [*options, *arguments])],
            cwd=self.folder,
            env={**MALLOC_ENVIRONMENT, **_inherited_environment(), **values, **_ENVIRONMENT, **self.environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as process:
            assert process.stdin
            try:
                yield process
            except BaseException:
                process.kill()
                raise
            finally:
                with suppress(OSError):  # Closing flushes the input, which fails if git has exited.
                    process.stdin.close()


def _inherited_environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_INHERITED_PREFIXES)
    }
    # In a pre-receive hook, these folders hold the pushed objects. As alternates, they can add objects but hide none.
    folders = filter(None, map(os.environ.get, ("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES")))
    return inherited | {"GIT_ALTERNATE_OBJECT_DIRECTORIES": os.pathsep.join(folders)}
