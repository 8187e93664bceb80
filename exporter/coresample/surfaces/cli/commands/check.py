"""Defines `coresample check`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coresample.inputs.options import AnalysisOptions
from coresample.support.errors import bad_input
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_diagnostic, progress_display
from query_core.errors import QueryError

if TYPE_CHECKING:
    from coresample.publish.dataset.assembly import AuthorsChoice
    from coresample.publish.dataset.source_text import SourceChoice
    from query_core.settings.gate import FailOn

_FORMATS = ("text", "json", "markdown", "github", "sarif", "gitlab")
_REPORT = "html"
_COULD_NOT_JUDGE = 69


@click.command("check", epilog=flags.examples("check --base main", "check --format sarif > out.sarif"))
@flags.folder
@click.option("--format", "shown", type=flags.choice(*_FORMATS), default="text", help="The format for stdout.")
@click.option(
    "--output", "outputs", multiple=True, metavar="FORMAT=FILE", help="Also write this format, or `html`: the report."
)
@click.option(
    "--fail-on",
    type=flags.choice("regressed", "new", "worsened", "any", "none"),
    default="regressed",
    help="Which errors fail. `regressed`: new ones, and old ones that grew past the rule's tolerance. "
    "`worsened`: new ones, and old ones that grew at all.",
)
@click.option("--require-complete", is_flag=True, help="Exit 69 if some source or history was not analysed.")
@click.option("--rules-from", type=flags.choice("base", "head"), default="head", help="Whose config judges the branch.")
@flags.disclosure
@flags.analysis
def command(
    path: Path,
    shown: str,
    outputs: tuple[str, ...],
    fail_on: "FailOn",
    require_complete: bool,
    source: "SourceChoice",
    source_budget: str | None,
    authors: "AuthorsChoice",
    **analysis: Any,
) -> None:
    """Check a branch's changes since --base. Exits 0 (passed), 1 (failed) or 69 (could not judge)."""
    from coresample.operations import check as run
    from coresample.operations.export import write_export
    from coresample.publish.output import check_output
    from coresample.support.atomic_write import replace_file
    from coresample.surfaces.check_formats.formats import FORMATS

    files: list[tuple[str, Path]] = []
    try:
        files = list(map(_named_file, outputs))
        reports = [file for name, file in files if name == _REPORT]
        for report in reports:
            check_output(report, engine=True)
        options = AnalysisOptions(**analysis)
        with progress_display() as progress:
            checked = run.check(
                path,
                options,
                progress,
                fail_on=fail_on,
                require_complete=require_complete,
                source=source,
                source_budget=source_budget,
                authors=authors,
                with_report=bool(reports),
            )
            for report in reports:
                write_export(checked.chunks, report, progress)
        for name, file in files:
            if name != _REPORT:
                replace_file(file, FORMATS[name].review(checked.review).encode(errors="replace"))
    except QueryError as error:
        print_diagnostic("error", error.message)
        _write_failure(error, shown, files)
        sys.exit(error.code if error.reason == "internal" else _COULD_NOT_JUDGE)
    _show(shown, FORMATS[shown].review(checked.review))
    sys.exit(run.STATUSES[checked.review.verdict])


def _named_file(written: str) -> tuple[str, Path]:
    name, _, file = written.partition("=")
    if not file or name.lower() not in (*_FORMATS, _REPORT):
        raise bad_input(f"--output takes FORMAT=FILE, with {', '.join(_FORMATS)} or html; not {written!r}.")
    return name.lower(), Path(file).expanduser()


def _write_failure(error: QueryError, shown: str, files: list[tuple[str, Path]]) -> None:
    from coresample.support.atomic_write import replace_file
    from coresample.support.credentials.masking import masked
    from coresample.surfaces.check_formats.formats import FORMATS

    error = QueryError(error.reason, masked(error.message))
    for name, file in files:
        if name in FORMATS and (failure := FORMATS[name].failure):
            with suppress(QueryError):  # The original failure may be that this file cannot be written.
                replace_file(file, failure(error).encode(errors="replace"))
    if shown != "text" and (failure := FORMATS[shown].failure):
        _show(shown, failure(error))


def _show(name: str, written: str) -> None:
    """Write a result to stdout. Formats for programs are always UTF-8, whatever the terminal's encoding."""
    if name == "text":
        sys.stdout.write(written)
    else:
        sys.stdout.buffer.write(written.encode(errors="replace"))
