"""Builds and reads the maps of one working tree."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coresample.enrich.language_servers.adapters import ADAPTERS
from coresample.enrich.language_servers.building import BuildOptions, build
from coresample.enrich.language_servers.codemap import CodeMap, has_map, map_path, read_map
from coresample.enrich.language_servers.degraded import Degraded
from coresample.enrich.language_servers.sources import Sources
from coresample.inputs.config.settings import load_config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import list_disk
from coresample.inputs.workspace import Workspace
from coresample.store.location import default_store
from coresample.support.errors import bad_input, unavailable
from coresample.support.progress import Progress
from query_core.errors import QueryError

Summary = dict[str, Any]


class MappedProject:
    def __init__(self, path: Path, languages: list[str], progress: Progress) -> None:
        """Open the project. If `languages` is empty, use every language that has a project file or a map."""
        self._chosen = list(dict.fromkeys(language.lower() for language in languages))
        if unknown := [language for language in self._chosen if language not in ADAPTERS]:
            raise bad_input(f"--language takes {', '.join(ADAPTERS)}; not {unknown[0]!r}.")
        self._workspace = workspace = Workspace.at(path)
        if workspace.root is None:
            raise unavailable("A bare repository has no files for a language server to read.")
        self.root = workspace.root
        self._progress = progress
        commit = workspace.repository.commit_of("HEAD") if workspace.repository else None
        self._config = load_config(workspace, commit)
        self._listing = list_disk(workspace, commit, default_store(workspace))

    def mapped_languages(self) -> list[str]:
        return [language for language in self._chosen or ADAPTERS if has_map(self.root, language)]

    def maps(self) -> list[CodeMap]:
        """Read the maps, and warn about each one that is stale."""
        if not (languages := self.mapped_languages()):
            raise QueryError("missing_index", "There is no map yet. Run `coresample map build`.")
        maps = [read_map(self.root, language) for language in languages]
        for language, codemap in zip(languages, maps, strict=True):
            if stale := self._sources(language).staleness(codemap):
                self._progress.warn(stale)
        return maps

    def build(self, options: BuildOptions, *, refresh: bool) -> Iterator[Summary]:
        """Build each language's map and yield its summary. A failure in one language does not stop the others."""
        mapped = self.mapped_languages()
        candidates = {language: self._sources(language) for language in self._chosen or ADAPTERS}
        wanted = {
            language: sources
            for language, sources in candidates.items()
            if language in mapped or (sources.texts and (self._chosen or sources.project_folders))
        }
        if not wanted:
            yield _degraded_summary(None, _no_adapter(list(candidates)))
        if options.server and len(wanted) > 1:
            raise bad_input(f"--server needs --language, as this project has {', '.join(wanted)}.")
        for language, sources in wanted.items():
            earlier = read_map(self.root, language) if refresh and language in mapped else None
            try:
                codemap, refreshed = build(self.root, sources, earlier, options, self._progress)
            except Degraded as degraded:
                yield _degraded_summary(language, degraded)
            else:
                counts = {"refreshed": refreshed, "skipped": len(codemap.files) - refreshed}
                yield summary(codemap) | (counts if refresh else {})

    def _sources(self, language: str) -> Sources:
        with ContentReader(self._workspace) as reader:
            return Sources(ADAPTERS[language], self._listing, self._config, reader)


def summary(codemap: CodeMap) -> Summary:
    return {
        "language": codemap.language,
        "degraded": False,
        "map": map_path(codemap.language),
        "commit": codemap.commit,
        "nodes": len(codemap.nodes),
        "nodes_by_kind": dict(sorted(Counter(node.kind for node in codemap.nodes.values()).items())),
        "edges": len(codemap.call_edges),
        "cross_module_edges": sum(edge.cross_module for edge in codemap.call_edges),
        "files": len(codemap.files),
        "unanswered_files": [path for path, state in codemap.files.items() if not state.answered],
        "single_file": codemap.single_file,
    }


def _degraded_summary(language: str | None, degraded: Degraded) -> Summary:
    return {
        "language": language,
        "degraded": True,
        "reason": degraded.reason,
        "details": degraded.details,
        "action": degraded.action,
    }


def _no_adapter(languages: list[str]) -> Degraded:
    tried = "; ".join(f"{language}: {', '.join(ADAPTERS[language].project_files)}" for language in languages)
    return Degraded(
        "no-adapter",
        f"No language has both source files and a project file. Tried {tried}.",
        "Add one of these files, or name the language with --language.",
    )
