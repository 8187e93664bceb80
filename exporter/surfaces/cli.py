"""The `coresample` command."""

import gc
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from exporter.options import AnalysisOptions
from exporter.surfaces import check_cli, diff_cli, flags, init_cli, map_cli, snapshot_cli, verify_cli
from exporter.surfaces.terminal import complain, say, shown_progress
from query_core.errors import CODES, QueryError

app = typer.Typer(
    help="Turns a git repository into one HTML file that answers questions about the code, offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(snapshot_cli.app, name="snapshot")


def _show_version(asked: bool) -> None:
    if asked:
        say(f"coresample {version('coresample')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def export(
    path: flags.Folder = Path(),
    output: flags.Output = Path("coresample.html"),
    trend: Annotated[int, typer.Option(metavar="N", help="Add N earlier snapshots, spread over the last year.")] = 0,
    source: flags.Source = "windows",
    authors: flags.Authors = "names",
    no_engine: flags.NoEngine = False,
    open_: Annotated[bool, typer.Option("--open", help="Open the report in a browser.")] = False,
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
    """Write a repository's report."""
    from exporter.export import export as run
    from exporter.surfaces.summary import summary

    options = AnalysisOptions(
        rev,
        base,
        trend,
        history,
        rules,
        as_of,
        store,
        imports=imports or (),
        base_imports=base_imports or (),
        use_map=use_map,
    )
    with shown_progress() as progress:
        exported = run(path, output, options, progress, source=source, authors=authors, engine=not no_engine)
    say(*summary(exported))
    if open_:
        import webbrowser

        webbrowser.open(exported.page.resolve().as_uri())


@app.command()
def render(
    dataset: Annotated[Path, typer.Argument(metavar="DATASET", help="A .coresample file, a report or a site.")],
    output: flags.Output = Path("coresample.html"),
    no_engine: flags.NoEngine = False,
) -> None:
    """Write the report or the site of a dataset. It needs no repository."""
    from exporter.export import render as run
    from exporter.surfaces.summary import written

    with shown_progress() as progress:
        exported = run(dataset, output, progress, engine=not no_engine)
    say(*written(exported))


@app.command()
def query(
    command: Annotated[str, typer.Argument(help="Such as hotspots.list. api.describe lists them all.")],
    arguments: Annotated[
        str, typer.Argument(metavar="[JSON]", help="One JSON object; `-` reads it from stdin.")
    ] = "{}",
    origin: flags.Origin = Path(),
    rules: flags.Rules = None,
    store: flags.Store = None,
) -> None:
    """Print a command's answer as JSON, and exit with its code."""
    import msgspec

    from exporter.host import Host
    from exporter.opening import SourceAt
    from exporter.surfaces.asking import print_envelope
    from query_core.engine import Engine

    written = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if arguments == "-" else arguments
    source = SourceAt(origin, store, rules)
    answer = Engine(source, Host(source).handlers()).query_json(command, written)
    print_envelope(msgspec.json.decode(answer))


app.command()(check_cli.check)
app.command()(diff_cli.diff)
app.command()(verify_cli.verify)
app.command("map")(map_cli.map_)
app.command()(init_cli.init)


def main() -> None:
    # An export makes millions of objects and few cycles.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    except QueryError as error:
        complain("error", error.message)
        sys.exit(error.code)
    except OSError as error:
        complain("error", f"{error.strerror or error}: {error.filename}" if error.filename else str(error))
        sys.exit(CODES["unavailable_index"])
    except Exception as error:
        if os.environ.get("CORESAMPLE_DEBUG"):
            raise
        complain("error", f"coresample crashed with {error!r}. Please report it; CORESAMPLE_DEBUG=1 shows where.")
        sys.exit(CODES["internal"])
