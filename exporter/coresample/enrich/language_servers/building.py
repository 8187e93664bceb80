"""Builds or refreshes one language's map, and checks the map before writing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from coresample.enrich.language_servers.codemap import CodeMap, write_map
from coresample.enrich.language_servers.degraded import Degraded
from coresample.enrich.language_servers.graph import Graph
from coresample.enrich.language_servers.naming import Namer
from coresample.enrich.language_servers.refreshing import affected_files, kept_calls
from coresample.enrich.language_servers.sources import Sources
from coresample.support.paths import from_system_path, system_path
from coresample.support.progress import Progress


@dataclass(frozen=True)
class BuildOptions:
    timeout: float = 120
    server: Sequence[str] = ()
    allow_single_file: bool = False


class Built(NamedTuple):
    codemap: CodeMap
    refreshed: int
    """The number of files that the server was asked about."""


def build(root: Path, sources: Sources, earlier: CodeMap | None, options: BuildOptions, progress: Progress) -> Built:
    """Build the map, reusing what is still valid in `earlier`. On failure, raise `Degraded` and write nothing."""
    adapter, namer = sources.adapter, Namer(sources)
    allow_single_file = options.allow_single_file or bool(earlier and earlier.single_file)
    if adapter.copied and not adapter.file_to_copy(root):
        progress.warn(f"With no {adapter.copied[0]}, calls between files will be missed. {adapter.project_advice}")
        earlier = None  # The server then knows only the files that we open, so a refresh would miss calls.
    graph = Graph.of(earlier) if earlier and _can_be_refreshed(earlier, sources) else Graph()
    refreshed = 0
    if graph.hashes() != sources.hashes:
        graph, refreshed = _ask(root, sources, namer, graph, options, progress)
    nodes, edges = graph.named(namer)
    built_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    codemap = CodeMap(from_system_path(root), adapter.language, sources.commit, built_at, adapter.version, nodes, edges)
    codemap.files = {path: graph.files[path].state for path in sources.texts}
    codemap.settings = sources.settings_hashes
    answering = len({node.file for node in nodes.values() if node.kind != "module"})
    codemap.single_file = answering > 1 and all(call.caller.file == call.callee.file for call in graph.calls)
    if codemap.single_file and not allow_single_file:
        raise Degraded(
            "lsp-single-file-mode",
            f"{answering:,} files have symbols, and no call leads from one to another.",
            f"{adapter.project_advice} Or keep the calls within files, with --allow-single-file.",
        )
    _check_against_disk(codemap, root, sources)
    write_map(root, codemap)
    return Built(codemap, refreshed)


def _check_against_disk(codemap: CodeMap, root: Path, sources: Sources) -> None:
    existing = (path for path in sources.texts if (root / system_path(path)).is_file())
    if problem := next(codemap.problems({path: sources.texts[path].count("\n") + 1 for path in existing}), None):
        action = "Build it again while no file changes, or try another server with --server."
        raise Degraded("lsp-unavailable", f"The map failed its check: {problem}.", action)


def _can_be_refreshed(codemap: CodeMap, sources: Sources) -> bool:
    return (
        codemap.adapter_version == sources.adapter.version
        and not codemap.single_file
        and not sources.settings_changed_since(codemap)
        and all(node.file in codemap.files for node in codemap.nodes.values())
    )


def _ask(
    root: Path, sources: Sources, namer: Namer, old: Graph, options: BuildOptions, progress: Progress
) -> tuple[Graph, int]:
    """Ask the server about the files that changed since `old`. Return the new graph and the number of files asked."""
    from coresample.enrich.language_servers.call_collector import CallCollector
    from coresample.enrich.language_servers.client import Refused, Server

    adapter = sources.adapter
    kept = {path: file for path, file in old.files.items() if sources.hashes.get(path) == file.state.hash}
    changed, new = [path for path in sources.texts if path not in kept], Graph(kept)
    starting = f"Starting the {adapter.language} server"
    progress.start(starting, 1)
    folders = sources.workspace_folders()
    with Server(adapter, root, timeout=options.timeout, command=options.server, folders=folders) as server:
        server.wait_until_indexed(sources.sentinels(changed))
        progress.advance(starting, 1)
        collector = CallCollector(server, sources, namer, progress)

        def redo(paths: list[str], task: str) -> None:
            collector.visit(paths, task)
            new.files |= {path: collector.outlines[path].mapped(sources) for path in paths}

        try:
            redo(changed, f"Mapping {adapter.language} files")
            statements = {path: collector.outlines[path].statements(sources) for path in changed}
            redo(affected_files(old, new, statements, sources), f"Mapping their {adapter.language} callers")
            new.calls = {*collector.calls(new), *kept_calls(old, new, set(collector.outlines))}
        except Refused as refusal:
            action = f"Install a newer one: `{adapter.install}`."
            raise Degraded("lsp-unavailable", f"The server has no call hierarchy ({refusal}).", action) from refusal
    if not old.files and sources.sentinels([]) and not new.nodes():
        raise Degraded("lsp-not-indexing", "The server gave no nested symbols for any file.", adapter.project_advice)
    return new, len(collector.outlines)
