"""Looks up the files of an analysis by path, by module name and by the strings that mention them."""

from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname, join, splitext

from coresample.extract.languages.javascript.files import file_candidates
from coresample.extract.languages.resolution import Resolver, closest, within
from coresample.extract.loading import Loading
from coresample.resolve.analysis import Analysis
from query_core.support.grouping import grouped

_MOST_NAMESAKES = 20


class SourceTree:
    def __init__(self, analysis: Analysis) -> None:
        self.files = {file.path: file for file in analysis.files}
        self.links = analysis.links
        self.text = cache(lambda path: analysis.consult(path) if path in self.files else None)

    def loading(self, path: str) -> Loading | None:
        return self.files[path].facts.loading if path in self.files else None

    @cached_property
    def imported(self) -> dict[str, list[str]]:
        """Map each file to the files and the external packages that it imports."""
        return grouped([edge.source for edge in self.links.edges], [edge.target for edge in self.links.edges])

    @cached_property
    def by_folder(self) -> dict[str, list[str]]:
        return grouped(list(map(dirname, self.files)), list(self.files))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return grouped(list(map(basename, self.files)), list(self.files))

    @cached_property
    def _python(self) -> Resolver | None:
        return next((resolver for path, resolver in self.links.resolvers.items() if path.endswith(".py")), None)

    @cached_property
    def _python_names(self) -> set[str]:
        return {part for path in self.files if path.endswith(".py") for part in path.removesuffix(".py").split("/")}

    def python_module(self, importer: str, dotted: str) -> str | None:
        """Return the file of the longest start of a name such as `shop.tax.RATE` or `shop.cli:main`."""
        name = dotted.partition(":")[0]
        if self._python is None or name.lstrip(".").partition(".")[0] not in self._python_names:
            return None
        while name.strip("."):
            target = self._python.resolve(importer, name, "")
            if target and not target.external:
                return target.id
            name = name.rpartition(".")[0]
        return None

    def python_namesakes(self, top_name: str) -> Iterator[str]:
        """Yield the files that an import of an outside name would load if their folder were put on `sys.path`."""
        for path in self._by_name.get(f"{top_name}.py", ()):
            if join(dirname(path), "__init__.py") not in self.files:
                yield path
        for folder in self._python_folders.get(top_name, ()):
            if join(dirname(folder), "__init__.py") not in self.files:
                yield from (path for path in self.files if path.startswith(f"{folder}/") and path.endswith(".py"))

    @cached_property
    def _python_folders(self) -> dict[str, list[str]]:
        folders = sorted({dirname(path) for path in self.files if path.endswith(".py")})
        return grouped(list(map(basename, folders)), folders)

    def mentioned(self, origin: str, text: str) -> list[str]:
        """Return the files that a string in a file may be the path of: beside that file, or else from any folder."""
        if "://" in text:
            return []
        text = text.replace("<rootDir>", ".")
        if "/" in text:
            candidates = file_candidates(within(dirname(origin), text))
            if beside := next((path for path in candidates if path in self.files), None):
                return [beside]
        if not splitext(text)[1]:
            return []
        ending = "/" + "/".join(part for part in text.split("/") if part not in ("", ".", ".."))
        found = [path for path in self._by_name.get(basename(text), ()) if f"/{path}".endswith(ending)]
        return found if len(found) <= _MOST_NAMESAKES else closest(origin, found)
