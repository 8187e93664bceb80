"""Defines `coresample serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coresample.inputs.options import AnalysisOptions
from coresample.support.errors import bad_input
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_diagnostic, progress_display

if TYPE_CHECKING:
    from coresample.operations.host_source import HostSource
    from coresample.surfaces.http.watcher import Status, Watcher


@click.command("serve", epilog=flags.examples("serve --watch", "serve --from coresample.html"))
@click.argument(
    "path", type=flags.PATH, required=False, help="The repository or folder to index. By default, this one."
)
@flags.from_("Serve a report, site, dataset or store as it is, with no indexing.", default=None)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7340, metavar="N", help="On 127.0.0.1; 0 takes a free one."
)
@click.option(
    "--token",
    envvar="CORESAMPLE_TOKEN",
    show_envvar=True,
    help="The secret path under which the server answers. By default, a new random one.",
)
@click.option("--watch", is_flag=True, help="Index again as files change.")
@flags.browse
@flags.trend
@flags.analysis
def command(
    path: Path | None, origin: Path | None, port: int, token: str | None, watch: bool, browse: bool, **analysis: Any
) -> None:
    """Serve the report, its source and the query commands over HTTP, to this machine only."""
    from coresample.surfaces.http import server
    from coresample.surfaces.http.answers import Answers
    from coresample.surfaces.http.path_token import choose_token

    token = choose_token(token)
    options = AnalysisOptions(**analysis)
    if origin and (path or watch or options != AnalysisOptions(rules=options.rules, store=options.store)):
        raise bad_input("--from indexes nothing, so it takes no PATH, no --watch and no analysis flag.")
    with server.listen(port) as listener:
        source, watcher = (_opened(origin, options), None) if origin else _indexed(path or Path(), options, watch)
        with source.reading() as manifest:
            name = manifest.project.name
        url = server.url_of(listener, token)
        print(url, flush=True)
        print_diagnostic("serving", f"{name}{', and watching for changes' if watch else ''}. Ctrl-C stops.")
        if browse:
            import threading
            import webbrowser

            # Use a thread, because a terminal browser would block until its page had been served.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.run(listener, token, Answers(source, options.rules), watcher)


def _opened(origin: Path, options: AnalysisOptions) -> "HostSource":
    from coresample.operations.open_source import SourceAt
    from query_core.execution.context import find_snapshot

    source = SourceAt(origin, options.store, options.rules)
    with source.reading() as manifest:
        find_snapshot(manifest, None)
    return source


def _indexed(path: Path, options: AnalysisOptions, watch: bool) -> tuple["HostSource", "Watcher | None"]:
    from coresample.inputs.files.own_output import is_own_file
    from coresample.inputs.workspace import Workspace
    from coresample.operations.export import store_run
    from coresample.operations.live_source import LiveSource
    from coresample.pipeline.run import analyse_repository
    from coresample.store.location import default_store
    from coresample.surfaces.http.watcher import Watcher

    if is_own_file(path):
        raise bad_input(f"{path} is an export, which is served with `--from {path}`.")
    workspace = Workspace.at(path)
    store = (options.store or default_store(workspace)).resolve()
    watcher = Watcher(workspace, store, options, _print_status) if watch else None
    with progress_display() as progress:
        if watcher:
            watcher.source.analyse(path, progress)
        else:
            store_run(analyse_repository(path, options, progress))
    return watcher.source if watcher else LiveSource(store, workspace, options.rules), watcher


def _print_status(status: "Status") -> None:
    if status.problem:
        print_diagnostic("warning", status.problem)
    elif status.state == "watching":
        print("Indexed again.", file=sys.stderr)
