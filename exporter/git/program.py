"""Runs git with every setting that shapes its output, or names a program, fixed."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from exporter.errors import unavailable
from exporter.paths import decode_path, system_path
from exporter.programs import KEEPING_FREED_MEMORY, find_program, path_folders
from query_core.errors import QueryError

_SETTINGS = {
    # Before git 2.36, "false" would name a program.
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "core.attributesFile": "",
    "core.bigFileThreshold": "512m",
    "diff.suppressBlankEmpty": "false",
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
}
# A git hook sets some of these, and they would point us at its repository and not at the one asked for.
# With GIT_CONFIG, `git config` reads another file than the other commands do.
_DROPPED = {
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_DIFF_OPTS",
    "GIT_EXTERNAL_DIFF", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_LITERAL_PATHSPECS", "GIT_ATTR_SOURCE",
    "GIT_CONFIG",
}  # fmt: skip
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
        """Only the exit status tells of failure: git also writes warnings to stderr."""
        with self.start(*arguments, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate(stdin)
        if process.returncode not in _OWN_STATUSES:
            # No `GitError`, which callers take for git's word on the repository.
            raise unavailable(f"git {arguments[0]} was stopped before it had finished. Try again.")
        if process.returncode and errors.startswith(b"unknown option: --config-env"):
            raise unavailable("coresample needs git 2.31 or later, and the one on PATH is older.")
        if process.returncode:
            raise GitError(arguments[0], errors)
        return output

    def ask(self, *arguments: str) -> str | None:
        """For commands that answer "no" by failing."""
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
        inherited = {name: value for name, value in os.environ.items() if name not in _DROPPED}
        with subprocess.Popen(
            [str(program), "--no-pager", *map(system_path, [*options, *arguments])],
            cwd=self.folder,
            env={**KEEPING_FREED_MEMORY, **inherited, **values, **_ENVIRONMENT, **self.environment},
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
                with suppress(OSError):  # What was left to write, if git has gone.
                    process.stdin.close()
