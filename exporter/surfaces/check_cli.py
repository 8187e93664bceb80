"""`coresample check`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from exporter.errors import bad_input
from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import complain, shown_progress
from query_core.errors import QueryError

_Format = Literal["text", "json", "markdown", "github", "sarif", "gitlab"]
_REPORT = "html"
_COULD_NOT_JUDGE = 69


def check(
    path: flags.Folder = Path(),
    shown: Annotated[_Format, typer.Option("--format", case_sensitive=False, help="For stdout.")] = "text",
    outputs: Annotated[
        list[str] | None,
        typer.Option("--output", metavar="FORMAT=FILE", help="Also write this format, or `html`: the report."),
    ] = None,
    fail_on: Annotated[
        Literal["new", "worsened", "any", "none"],
        typer.Option(case_sensitive=False, help="Which errors fail the check. `worsened` includes the new ones."),
    ] = "new",
    require_complete: Annotated[
        bool, typer.Option("--require-complete", help="Exit 69 if some source or history was not analysed.")
    ] = False,
    rules_from: Annotated[
        Literal["base", "head"], typer.Option(case_sensitive=False, help="Whose config judges the branch.")
    ] = "head",
    source: flags.Source = "windows",
    authors: flags.Authors = "names",
    rev: flags.Rev = None,
    base: flags.Base = None,
    history: flags.History = "365d",
    rules: flags.Rules = None,
    imports: flags.Imports = None,
    base_imports: flags.BaseImports = None,
    use_map: flags.Map = False,
    as_of: flags.AsOf = None,
    store: flags.Store = None,
) -> None:
    """Judge a branch by what it did since --base. Exits 0 (passed), 1 (findings) or 69 (could not judge)."""
    from exporter.check import run
    from exporter.check.formats import FORMATS
    from exporter.export import write_export
    from exporter.output import check_output, replace_file

    files: list[tuple[str, Path]] = []
    try:
        files = list(map(_named_file, outputs or ()))
        reports = [file for name, file in files if name == _REPORT]
        for report in reports:
            check_output(report, engine=True)
        options = AnalysisOptions(
            rev,
            base,
            0,
            history,
            rules,
            as_of,
            store,
            rules_from=rules_from,
            imports=imports or (),
            base_imports=base_imports or (),
            use_map=use_map,
        )
        with shown_progress() as progress:
            checked = run.check(
                path,
                options,
                progress,
                fail_on=fail_on,
                require_complete=require_complete,
                source=source if reports else "none",
                authors=authors,
            )
            for report in reports:
                write_export(checked.chunks, report, progress)
        for name, file in files:
            if name != _REPORT:
                replace_file(file, FORMATS[name].review(checked.review).encode(errors="replace"))
    except QueryError as error:
        complain("error", error.message)
        _write_failure(error, shown, files)
        raise typer.Exit(error.code if error.reason == "internal" else _COULD_NOT_JUDGE) from error
    _show(shown, FORMATS[shown].review(checked.review))
    raise typer.Exit(run.STATUSES[checked.review.verdict])


def _named_file(written: str) -> tuple[str, Path]:
    name, _, file = written.partition("=")
    if not file or name.lower() not in (*get_args(_Format), _REPORT):
        raise bad_input(f"--output takes FORMAT=FILE, with {', '.join(get_args(_Format))} or html; not {written!r}.")
    return name.lower(), Path(file).expanduser()


def _write_failure(error: QueryError, shown: str, files: list[tuple[str, Path]]) -> None:
    from exporter.check.formats import FORMATS
    from exporter.output import replace_file

    for name, file in files:
        if name in FORMATS and (failure := FORMATS[name].failure):
            with suppress(QueryError):  # That this file cannot be written may be the failure itself.
                replace_file(file, failure(error).encode(errors="replace"))
    if shown != "text" and (failure := FORMATS[shown].failure):
        _show(shown, failure(error))


def _show(name: str, written: str) -> None:
    """A format for programs is UTF-8, whatever the terminal is."""
    if name == "text":
        sys.stdout.write(written)
    else:
        sys.stdout.buffer.write(written.encode(errors="replace"))
