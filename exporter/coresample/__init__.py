"""Turns a git repository into one HTML file, and answers questions from it.

    import coresample

    report = coresample.export("path/to/repo", output="report.html")
    envelope = coresample.open(report).query("hotspots.list", window="90d", limit=5)

This module is the public API, and the packages below it are internal. Every command and every parser process imports
it first, so it loads the rest only when that is used.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from importlib import import_module
from os import PathLike
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict, cast

from coresample.support.progress import Cancellable, CollectedWarnings, Progress
from query_core.errors import QueryError as Error

if TYPE_CHECKING:
    import polars

    from query_core.dataset.file import dataset_source
    from query_core.dataset.source import Source
else:

    def __getattr__(name: str) -> object:
        homes = {"dataset_source": "query_core.dataset.file", "Source": "query_core.dataset.source"}
        if name not in homes:
            raise AttributeError(f"module 'coresample' has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)


__all__ = [
    "Engine",
    "Envelope",
    "Error",
    "Failure",
    "Source",
    "Success",
    "dataset_source",
    "export",
    "open",
    "render",
    "tables",
    "verify",
]

_Path = str | PathLike[str]


class Success(TypedDict):
    ok: Literal[True]
    data: dict[str, Any]
    warnings: NotRequired[list[str]]


class Failure(TypedDict):
    ok: Literal[False]
    error: str
    code: int
    reason: str
    retryable: bool


Envelope = Success | Failure


class Engine:
    """Answers commands from any source of sections."""

    def __init__(self, source: "Source") -> None:
        from coresample.support.engine import make_engine

        self._core = make_engine(source)

    def query(self, name: str, args: Mapping[str, Any] | None = None, /, **keywords: Any) -> Envelope:
        """Return `{"ok": True, "data": ...}` or `{"ok": False, "error": ...}`. This method never raises."""
        return cast(Envelope, self._core.query(name, {**(args or {}), **keywords} if keywords else args))

    def query_json(self, name: str, args_json: str = "") -> str:
        """Do the same as `query`, with the arguments and the envelope as JSON."""
        return self._core.query_json(name, args_json)


def open(path: _Path = ".", *, store: _Path | None = None, rules: _Path | None = None) -> Engine:
    """Open a report, a site, a dataset, a store, or a repository that has been exported. Nothing is indexed.

    For a repository, `store` is where its store is if not in the usual place, and `rules` is a JSON file of rules.
    """
    from coresample.operations.host import Host
    from coresample.operations.open_source import SourceAt
    from coresample.support.engine import make_engine

    source = SourceAt(Path(path), _optional(store), _optional(rules))
    engine = Engine(source)
    engine._core = make_engine(source, Host(source).handlers())
    return engine


def export(
    path: _Path = ".",
    output: _Path = "coresample.html",
    *,
    rev: str | None = None,
    base: str | None = None,
    trend: int = 0,
    history: str = "365d",
    rules: _Path | None = None,
    imports: _Path | Iterable[_Path] = (),
    base_imports: _Path | Iterable[_Path] = (),
    coverage: _Path | Iterable[_Path] = (),
    base_coverage: _Path | Iterable[_Path] = (),
    map: bool = False,
    as_of: str | date | None = None,
    store: _Path | None = None,
    source: Literal["windows", "full", "none"] = "windows",
    source_budget: int | str | None = None,
    authors: Literal["names", "hidden"] = "names",
    engine: bool = True,
) -> Path:
    """Write a report (`.html`), a dataset (`.coresample`) or else a site folder, and return its path.

    The arguments are the flags of `coresample export`. Bad input raises `Error`, and warnings go through `warnings`.
    `source_budget` is a number of bytes, or a size such as `"5MB"`.
    """
    from coresample.inputs.options import AnalysisOptions
    from coresample.operations.export import export as run

    options = AnalysisOptions(
        rev=rev,
        base=base,
        trend=trend,
        history=history,
        rules=_optional(rules),
        as_of=as_of,
        store=_optional(store),
        imports=_paths(imports),
        base_imports=_paths(base_imports),
        coverage=_paths(coverage),
        base_coverage=_paths(base_coverage),
        use_map=map,
    )
    with _warning() as progress:
        return run(
            Path(path),
            Path(output),
            options,
            progress,
            source=source,
            source_budget=source_budget,
            authors=authors,
            engine=engine,
        ).path


def render(dataset: _Path, output: _Path = "coresample.html", *, engine: bool = True) -> Path:
    """Write the report or the site that `export` would have written of a dataset, and return its path."""
    from coresample.operations.export import render as run

    with _warning() as progress:
        return run(Path(dataset), Path(output), progress, engine=engine).path


def verify(
    target: _Path | None = None, path: _Path = ".", *, store: _Path | None = None, cancel: Event | None = None
) -> dict[str, Any]:
    """Analyse a report, a site, a dataset or a stored snapshot again, from the repository at `path`.

    It returns the result of `snapshot.verify`. Setting `cancel` from another thread ends it as `not_attempted`.
    """
    import msgspec

    from coresample.operations.verify_target import verify_target

    named = target if target is None or isinstance(target, str) else Path(target)
    result: dict[str, Any] = msgspec.to_builtins(
        verify_target(named, Path(path), _optional(store), Cancellable(cancel or Event()))
    )
    return result


def tables(
    path: _Path = ".", *, snapshot: int | str | None = None, windows: Iterable[str] = (), store: _Path | None = None
) -> Mapping[str, "polars.DataFrame"]:
    """Return the tables of a report, a site, a dataset, a store or an exported repository, as polars frames by name.

    A frame is built when it is first looked up. It has each windowed metric in the standard windows and in `windows`,
    such as `["45d"]`. Bad input raises `Error`, and a column that is only partly measured warns through `warnings`.
    """
    from coresample.operations.open_source import SourceAt
    from coresample.operations.tables.frames import Frames, TableSource

    return Frames(TableSource(SourceAt(Path(path), _optional(store)), snapshot), windows)


@contextmanager
def _warning() -> Iterator[Progress]:
    """Collect the warnings of all threads, and issue them at the end, on the line that called this module."""
    progress = CollectedWarnings()
    yield progress
    for message in progress.warnings:
        warnings.warn(message, stacklevel=4)


def _paths(given: _Path | Iterable[_Path]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def _optional(path: _Path | None) -> Path | None:
    return None if path is None else Path(path)
