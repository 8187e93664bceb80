"""Finds what a file loads besides the targets of its imports, and whether it may load what cannot be named."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname, join

from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.resolution import folders_above
from coresample.resolve.analysis import AnalysedFile
from coresample.resolve.suites.javascript_suites import JavaScriptSuites
from coresample.resolve.suites.tree import SourceTree
from query_core.dataset.suites import LOADS_ANY_CODE, READS_DOCUMENTS, RUNS_ANYTHING
from query_core.support.unparsed_languages import BUNDLED_ENDINGS


def _externals(**names: str) -> frozenset[str]:
    return frozenset(f"{registry}:{name}" for registry, listed in names.items() for name in listed.split())


# These load the project's modules by a computed name or by a convention.
_LOADERS = _externals(
    python="runpy pkgutil imp pydoc doctest",
    pypi="django celery alembic airflow scrapy sphinx hydra stevedore lazy_loader venusian uvicorn gunicorn",
    npm="proxyquire rewire esmock testdouble jiti import-fresh require-all @fastify/autoload @nuxt/test-utils",
)
# These start a program. In a test, that is likely to be the project's own.
_STARTERS = _externals(
    python="subprocess pty",
    pypi="pexpect sh plumbum playwright selenium testcontainers docker nbclient papermill",
    node="child_process",
    npm="execa tinyexec cross-spawn nano-spawn zx shelljs puppeteer playwright playwright-core playwright-chromium "
    "selenium-webdriver testcontainers",
    go="os/exec",
)
_OWN_PROCESSES = _externals(python="multiprocessing", node="worker_threads cluster")
_UNPARSED_CODE = re.compile(rf"\.({BUNDLED_ENDINGS})$")


class Loads:
    def __init__(self, tree: SourceTree, javascript: JavaScriptSuites) -> None:
        self._tree = tree
        self._javascript = javascript
        self._namesakes = cache(lambda name: list(tree.python_namesakes(name)))
        self._go_files = cache(self._list_go_files)

    def targets(self, file: AnalysedFile) -> Iterator[str]:
        path, loading, tree = file.path, file.facts.loading, self._tree
        if path.endswith(".go"):
            yield from self._same_package(path)
        if path.endswith(".py"):
            yield from self._python_targets(file)
        if loading is None:
            return
        written = {each.specifier for each in file.facts.code.imports} if file.facts.code else set()
        for text in loading.mentions:
            if text not in written:
                yield from tree.mentioned(path, text)
        resolver = tree.links.resolvers.get(path)
        for name in loading.modules:
            target = resolver.resolve(path, name, "") if resolver else None
            if target and not target.external:
                yield target.id

    def flags(self, file: AnalysedFile, *, is_test_code: bool) -> int:
        loading, imported = file.facts.loading, self._tree.imported.get(file.path, ())
        if loading is None:
            is_code = _UNPARSED_CODE.search(file.path) or re.search(r"\.(py|go|[cm]?[jt]sx?)$", file.path)
            return LOADS_ANY_CODE if is_code else 0
        has_gaps = file.path in self._with_unresolved or bool(file.facts.code and file.facts.code.syntax_error_line)
        has_gaps = has_gaps or bool(file.facts.code and file.facts.code.unread_parts)
        loads_any = loading.computes_imports or has_gaps or not _LOADERS.isdisjoint(imported)
        loads_any = loads_any or any(self._may_be_alias(file.path, target) for target in imported)
        starts = loading.starts_or_lists or not _STARTERS.isdisjoint(imported)
        runs = loading.starts_itself or not _OWN_PROCESSES.isdisjoint(imported) or (is_test_code and starts)
        return LOADS_ANY_CODE * loads_any | RUNS_ANYTHING * runs | READS_DOCUMENTS * loading.names_documents

    @cached_property
    def _with_unresolved(self) -> set[str]:
        return {entry.source for entry in self._tree.links.unresolved} | self._tree.links.with_unknown_globs

    def _may_be_alias(self, path: str, target: str) -> bool:
        registry, _, name = target.partition(":")
        return registry in ("virtual", "generated") or (
            registry == "npm" and not self._javascript.is_declared(path, name)
        )

    def _python_targets(self, file: AnalysedFile) -> Iterator[str]:
        path, tree = file.path, self._tree
        packages = (join(folder, "__init__.py") for folder in folders_above(path))
        if package := next((each for each in packages if each != path and each in tree.files), None):
            yield package
        for target in tree.imported.get(path, ()):
            if target.startswith("pypi:"):
                yield from self._namesakes(target.removeprefix("pypi:"))
        names = file.facts.loading.mentions if file.facts.loading else ()
        yield from filter(None, (tree.python_module(path, name) for name in names if "/" not in name))
        for written in file.facts.code.imports if file.facts.code else ():
            if written.names[0].name == WILDCARD and (module := tree.python_module(path, written.specifier)):
                yield from self._listed_submodules(module)

    def _listed_submodules(self, module: str) -> Iterator[str]:
        """`from package import *` imports the submodules that `__all__` lists."""
        code, resolver = self._tree.files[module].facts.code, self._tree.links.resolvers[module]
        yield from filter(None, (resolver.submodule(module, name) for name in (code and code.wildcard_names) or ()))

    def _same_package(self, path: str) -> Iterator[str]:
        """Go builds a package as a whole. Linking its files in a ring says so with one link for each."""
        sources, tests = self._go_files(dirname(path))
        ring = tests if path.endswith("_test.go") else sources
        yield ring[ring.index(path) - 1]
        yield from sources[:1]

    def _list_go_files(self, folder: str) -> tuple[list[str], list[str]]:
        files = [path for path in self._tree.by_folder[folder] if basename(path).endswith(".go")]
        return [path for path in files if not path.endswith("_test.go")], [p for p in files if p.endswith("_test.go")]
