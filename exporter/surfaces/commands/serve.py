"""`coresample serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exporter.errors import bad_input
from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import complain, shown_progress

if TYPE_CHECKING:
    from exporter.host_source import HostSource
    from exporter.server.watching import Status, Watcher


@click.command("serve", epilog=flags.examples("serve --watch", "serve --from coresample.html"))
@click.argument(
    "path", type=flags.PATH, required=False, help="The repository or folder to index. By default, this one."
)
@flags.from_("Serve a report, site, dataset or store as it is, with no indexing.", default=None)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7340, metavar="N", help="On 127.0.0.1; 0 takes a free one."
)
@click.option("--watch", is_flag=True, help="Index again as files change.")
@flags.browse
@flags.trend
@flags.analysis
def command(path: Path | None, origin: Path | None, port: int, watch: bool, browse: bool, **analysis: Any) -> None:
    """Serve the report, with all source, and the commands over HTTP, on this machine alone."""
    from exporter.server import running
    from exporter.server.answers import Answers

    options = AnalysisOptions(**analysis)
    if origin and (path or watch or options != AnalysisOptions(rules=options.rules, store=options.store)):
        raise bad_input("--from indexes nothing, so it takes no PATH, no --watch and no flag of the analysis.")
    with running.listen(port) as listener:
        source, watcher = (_opened(origin, options), None) if origin else _indexed(path or Path(), options, watch)
        with source.reading() as manifest:
            name = manifest.project.name
        url = running.url_of(listener)
        print(url, flush=True)
        complain("serving", f"{name}{', and watching for changes' if watch else ''}. Ctrl-C stops.")
        if browse:
            import threading
            import webbrowser

            # A browser in the terminal would not return until its page had been served.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        running.run(listener, Answers(source, options.rules), watcher)


def _opened(origin: Path, options: AnalysisOptions) -> "HostSource":
    from exporter.opening import SourceAt
    from query_core.context import find_snapshot

    source = SourceAt(origin, options.store, options.rules)
    with source.reading() as manifest:
        find_snapshot(manifest, None)
    return source


def _indexed(path: Path, options: AnalysisOptions, watch: bool) -> tuple["HostSource", "Watcher | None"]:
    from exporter.export import store_index
    from exporter.files.own_output import is_own_file
    from exporter.indexing import build_index
    from exporter.server.watching import Watcher
    from exporter.store.live import LiveSource
    from exporter.workspace import Workspace

    if is_own_file(path):
        raise bad_input(f"{path} is an export, which is served with `--from {path}`.")
    workspace = Workspace.at(path)
    store = (options.store or workspace.default_store()).resolve()
    watcher = Watcher(workspace, store, options, _tell) if watch else None
    with shown_progress() as progress:
        store_index(build_index(path, options, progress))
    return LiveSource(store, workspace, options.rules, forgiving=watch), watcher


def _tell(status: "Status") -> None:
    if status.problem:
        complain("warning", status.problem)
    elif status.state == "watching":
        print("Indexed again.", file=sys.stderr)
