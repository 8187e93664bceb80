"""Builds or refreshes one language's map, and checks it before it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from exporter.lsp.codemap import CodeMap, write_map
from exporter.lsp.degraded import Degraded
from exporter.lsp.graph import Graph
from exporter.lsp.naming import Namer
from exporter.lsp.refreshing import affected_files, injected_from, standing_calls
from exporter.lsp.sources import Sources
from exporter.paths import our_path, system_path
from exporter.progress import Progress


@dataclass(frozen=True)
class BuildOptions:
    timeout: float = 120
    server: Sequence[str] = ()
    allow_single_file: bool = False


class Built(NamedTuple):
    codemap: CodeMap
    refreshed: int
    """The files that the server was asked about."""


def build(root: Path, sources: Sources, earlier: CodeMap | None, options: BuildOptions, progress: Progress) -> Built:
    """Raises `Degraded`, and has then written nothing."""
    adapter, namer = sources.adapter, Namer(sources)
    allow_single_file = options.allow_single_file or bool(earlier and earlier.single_file)
    if adapter.copied and not adapter.file_to_copy(root):
        progress.warn(f"With no {adapter.copied[0]}, calls between files will be missed. {adapter.project_advice}")
        earlier = None  # The server then knows only the files that it was shown.
    graph = Graph.of(earlier) if earlier and _can_be_refreshed(earlier, sources) else Graph()
    refreshed = 0
    if graph.hashes() != sources.hashes:
        graph, refreshed = _ask(root, sources, namer, graph, options, progress)
    nodes, edges = graph.named(namer)
    built_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    codemap = CodeMap(our_path(root), adapter.language, sources.commit, built_at, adapter.version, nodes, edges)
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
    from exporter.lsp.client import Refused, Server
    from exporter.lsp.survey import Survey

    adapter = sources.adapter
    kept = {path: file for path, file in old.files.items() if sources.hashes.get(path) == file.state.hash}
    changed, new = [path for path in sources.texts if path not in kept], Graph(kept)
    starting = f"Starting the {adapter.language} server"
    progress.start(starting, 1)
    folders = sources.workspace_folders()
    with Server(adapter, root, timeout=options.timeout, command=options.server, folders=folders) as server:
        server.wait_until_indexed(sources.sentinels(changed))
        progress.advance(starting, 1)
        survey = Survey(server, sources, namer, progress)

        def redo(paths: list[str], task: str) -> None:
            survey.visit(paths, task)
            new.files |= {path: survey.outlines[path].mapped(sources) for path in paths}

        try:
            redo(changed, f"Mapping {adapter.language} files")
            statements = {path: survey.outlines[path].statements(sources) for path in changed}
            redo(affected_files(old, new, statements, sources), f"Mapping their {adapter.language} callers")
            renewed = survey.outlines.keys() | (old.files.keys() - new.files.keys())
            redo(injected_from(renewed, sources), f"Mapping their {adapter.language} tests")
            new.calls = {*survey.calls(new), *standing_calls(old, new, set(survey.outlines))}
        except Refused as refusal:
            action = f"Install a newer one: `{adapter.install}`."
            raise Degraded("lsp-unavailable", f"The server has no call hierarchy ({refusal}).", action) from refusal
    if not old.files and sources.sentinels([]) and not new.nodes():
        raise Degraded("lsp-not-indexing", "The server gave no nested symbols for any file.", adapter.project_advice)
    return new, len(survey.outlines)
