"""The commands and flags of `coresample`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from exporter.options import AnalysisOptions
from exporter.surfaces import (
    check_cli,
    diff_cli,
    flags,
    init_cli,
    looking_cli,
    map_cli,
    mcp_cli,
    serve_cli,
    snapshot_cli,
    verify_cli,
)
from exporter.surfaces.terminal import say, shown_progress


def examples(*lines: str) -> str:
    return "\n".join(["Examples:", *(f"  coresample {line}" for line in lines)])


app = typer.Typer(
    help="Turns a git repository into one HTML file that answers questions about the code, offline.",
    no_args_is_help=True,
    epilog=examples("export --open", "hotspots", "show src/app.py:120", "check --base main"),
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(snapshot_cli.app, name="snapshot")


def _commands(incomplete: str) -> list[str]:
    from query_core.registry import COMMANDS

    return [name for name in COMMANDS if name.startswith(incomplete)]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"coresample {version('coresample')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command(epilog=examples("export --open", "export --base main --trend 6 -o site"))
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


@app.command(epilog=examples("render data.coresample -o report.html"))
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


@app.command(epilog=examples("query api.describe", """query node.get '{"id": "src/"}' --from coresample.html"""))
def query(
    command: Annotated[
        str, typer.Argument(help="Such as hotspots.list. api.describe lists them all.", autocompletion=_commands)
    ],
    arguments: Annotated[
        str, typer.Argument(metavar="[JSON]", help="One JSON object; `-` reads it from stdin.")
    ] = "{}",
    origin: flags.Origin = Path(),
    rules: flags.Rules = None,
    store: flags.Store = None,
) -> None:
    """Print a command's answer as JSON, and exit with its code."""
    from exporter.surfaces.asking import print_answer

    written = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if arguments == "-" else arguments
    print_answer(command, written, origin=origin, store=store, rules=rules)


_CHECKING, _LOOKING, _SERVING = "Judge a change", "Look around", "Answer live"

app.command(rich_help_panel=_CHECKING, epilog=examples("check --base main", "check --format sarif > out.sarif"))(
    check_cli.check
)
app.command(rich_help_panel=_CHECKING, epilog=examples("diff", "diff --base main --depth 3"))(diff_cli.diff)
app.command(rich_help_panel=_CHECKING, epilog=examples("verify coresample.html"))(verify_cli.verify)
for command, *shown in looking_cli.COMMANDS:
    app.command(rich_help_panel=_LOOKING, epilog=examples(*shown))(command)
app.command(rich_help_panel=_SERVING, epilog=examples("serve --watch", "serve --from coresample.html"))(serve_cli.serve)
app.command(rich_help_panel=_SERVING, epilog=examples("mcp", "mcp --all --from coresample.html"))(mcp_cli.mcp)
app.command("map", epilog=examples("map build", "map query --callers Job.run"))(map_cli.map_)
app.command(epilog=examples("init"))(init_cli.init)
