"""Traces the paths that a `package.json` gives to files of the repository. Most name built files that are not in it."""

from collections.abc import Iterable, Iterator
from posixpath import join

from coresample.extract.languages.javascript.files import (
    DECLARATION_SUFFIXES,
    file_candidates,
    index_candidates,
    without_extension,
)
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.javascript.resolving.tsconfig import TsConfigs
from coresample.extract.languages.resolution import within

_SOURCE_FOLDERS = ("src", "source", "lib", "src/lib", "")


class PackageFiles:
    def __init__(self, paths: frozenset[str], packages: Packages, configs: TsConfigs) -> None:
        self._paths = paths
        self._packages = packages
        self._configs = configs

    def entry_points(self, package: str) -> dict[str, str]:
        """Return the source file behind each name that a package's users import, as far as it can be found."""
        manifest = self._packages.manifest(package)
        name = manifest.name or package
        found: dict[str, str] = {}
        for subpath in dict.fromkeys(["", *(key[2:] for key in manifest.subpaths())]):
            candidates = self.candidates(package, manifest.targets(subpath))
            if "*" in subpath:
                matches = next(filter(None, map(self._matching, candidates)), {})
                found |= {f"{name}/{subpath.replace('*', part)}": path for part, path in matches.items()}
            elif path := self._first(candidates):
                found[f"{name}/{subpath}".rstrip("/")] = path
        targets = [*manifest.targets(""), "index.d.ts"]
        types = self._first(within(package, target) for target in targets if target.endswith(DECLARATION_SUFFIXES))
        return found | ({f"{name} (types)": types} if types and types != found.get(name) else {})

    def candidates(self, package: str, targets: list[str], *, from_javascript: bool = False) -> Iterator[str]:
        """Yield the files that a manifest's targets may refer to, with the sources that they may be built from."""
        for location in (within(package, target) for target in targets):
            for candidate in (location, *self._sources_of(package, without_extension(location))):
                yield from file_candidates(candidate, from_javascript=from_javascript)
                yield from index_candidates(candidate, from_javascript=from_javascript)

    def _first(self, candidates: Iterable[str]) -> str | None:
        return next((path for path in candidates if path in self._paths), None)

    def _matching(self, pattern: str) -> dict[str, str]:
        """Return the files that match a pattern, by the text that its `*` stands for."""
        start, star, end = pattern.partition("*")
        paths = (path for path in self._paths if star and path.startswith(start) and path.endswith(end))
        return {path[len(start) :].removesuffix(end): path for path in paths}

    def _sources_of(self, package: str, built: str) -> Iterator[str]:
        for settings in self._configs.near(package):
            if settings.out_dir and settings.root_dir is not None and built.startswith(f"{settings.out_dir}/"):
                yield within(settings.root_dir, built[len(settings.out_dir) + 1 :])
        segments = built.removeprefix(package).strip("/").split("/")
        if segments[0] == "src":
            return
        for source_folder in _SOURCE_FOLDERS:
            # `dist/a`, `a` and `dist/esm/a` may each be built from `src/a`.
            for dropped in (1, 0, 2):
                if segments[dropped:]:
                    yield join(package, source_folder, *segments[dropped:])
