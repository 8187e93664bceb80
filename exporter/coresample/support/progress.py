"""Defines how a long operation reports its progress and is cancelled."""

from threading import Event


class Progress:
    """Ignores all progress. Surfaces override the methods, which are called from several threads."""

    def start(self, task: str, total: int | None = None) -> None:
        pass

    def advance(self, task: str, steps: int) -> None:
        pass

    def warn(self, message: str) -> None:
        pass


class Cancelled(Exception):
    pass


class Cancellable(Progress):
    """Forwards progress, and raises `Cancelled` at the next step once the event is set."""

    def __init__(self, cancel: Event, shown: Progress | None = None) -> None:
        self._cancel = cancel
        self._shown = shown or Progress()

    def start(self, task: str, total: int | None = None) -> None:
        self._check()
        self._shown.start(task, total)

    def advance(self, task: str, steps: int) -> None:
        self._check()
        self._shown.advance(task, steps)

    def warn(self, message: str) -> None:
        self._shown.warn(message)

    def _check(self) -> None:
        if self._cancel.is_set():
            raise Cancelled


class CollectedWarnings(Progress):
    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)
