"""Writes to the terminal. Results go to stdout, and progress and warnings go to stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from coresample.support.plain_text import printable
from coresample.support.progress import Progress

if TYPE_CHECKING:
    import rich.progress


def print_lines(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_envelope(envelope: dict[str, Any], status: int = 0) -> NoReturn:
    """Print an envelope as JSON, then exit with its error code, or with `status` if it succeeded."""
    import msgspec

    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(envelope), indent=2) + b"\n")
    sys.exit(envelope.get("code", status))


def print_diagnostic(kind: str, message: str) -> None:
    """Print a message to stderr. Credentials are masked, since it may quote a file and end up in a CI log."""
    from coresample.support.credentials.masking import masked

    print(f"{kind}: {printable(masked(message))}", file=sys.stderr)


class _Lines(Progress):
    """Shows progress as one line for each task, which suits a log."""

    def __init__(self) -> None:
        self._named: set[str] = set()

    def start(self, task: str, total: int | None = None) -> None:
        if task not in self._named:
            self._named.add(task)
            sys.stderr.write(f"{task}{'' if total is None else f' ({total:,})'}\n")

    def warn(self, message: str) -> None:
        print_diagnostic("warning", message)


class _Bars(_Lines):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self._bars = bars
        self._tasks: dict[str, rich.progress.TaskID] = {}

    def start(self, task: str, total: int | None = None) -> None:
        if task in self._tasks:
            self._bars.reset(self._tasks[task], total=total)
        else:
            self._tasks[task] = self._bars.add_task(task, total=total)

    def advance(self, task: str, steps: int) -> None:
        self._bars.advance(self._tasks[task], steps)


@contextmanager
def progress_display() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import console, progress

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bars:
        yield _Bars(bars)
