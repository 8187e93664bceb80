"""`coresample serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exporter.errors import bad_input
from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import complain, shown_progress

if TYPE_CHECKING:
    from exporter.host import HostSource
    from exporter.server.watching import Status, Watcher


def serve(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="The repository or folder to index. By default, this one.")
    ] = None,
    origin: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="PATH", help="Serve a report, site, dataset or store as it is, with no indexing."
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="On 127.0.0.1; 0 takes a free one.")] = 7340,
    watch: Annotated[bool, typer.Option("--watch", help="Index again as files change.")] = False,
    open_: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    trend: Annotated[int, typer.Option(metavar="N", help="Add N earlier snapshots, spread over the last year.")] = 0,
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
    """Serve the report, with all source, and the commands over HTTP, on this machine alone."""
    from exporter.server import running
    from exporter.server.answers import Answers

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
    if origin and (path or watch or options != AnalysisOptions(rules=rules, store=store)):
        raise bad_input("--from indexes nothing, so it takes no PATH, no --watch and no flag of the analysis.")
    with running.listen(port) as listener:
        source, watcher = (_opened(origin, options), None) if origin else _indexed(path or Path(), options, watch)
        with source.reading() as manifest:
            name = manifest.project.name
        url = running.url_of(listener)
        print(url, flush=True)
        complain("serving", f"{name}{', and watching for changes' if watch else ''}. Ctrl-C stops.")
        if open_:
            import threading
            import webbrowser

            # A browser in the terminal would not return until its page had been served.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        running.run(listener, Answers(source, rules), watcher)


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
