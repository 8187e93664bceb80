"""Resolves the names of a Sphinx project's documents and labels. Its `conf.py` is parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property
from posixpath import dirname, splitext

from coresample.enrich.documents.sites import Site
from coresample.extract.languages.resolution import within
from coresample.extract.markdown.directives import Directives, read_rst
from coresample.extract.markdown.facts import DocumentFacts

BUILT_IN_PAGES = ("self", "genindex", "modindex", "py-modindex", "search")

_SUFFIXES = (".md", ".rst", ".markdown", ".ipynb", ".txt", ".myst", ".rest", ".Rmd", ".py")
_ADDS_NO_LABELS = re.compile(
    r"myst_parser|sphinx_(design|copybutton|rtd_theme|inline_tabs|togglebutton)|sphinxext\.opengraph"
    r"|sphinx\.ext\.(todo|mathjax|viewcode|githubpages|extlinks|duration|doctest|ifconfig|napoleon)"
)


def matches_glob(pattern: str, path: str) -> bool:
    """Match as Sphinx does, where only `**` crosses folders."""
    if "**" in pattern:
        return fnmatchcase(path, pattern) or fnmatchcase(path, pattern.replace("**/", ""))
    return pattern.count("/") == path.count("/") and fnmatchcase(path, pattern)


class SphinxProject:
    def __init__(
        self,
        site: Site,
        paths: Collection[str],
        documents: Mapping[str, DocumentFacts],
        read_text: Callable[[str], str | None],
    ) -> None:
        self.site, self._paths, self._documents, self._read_text = site, paths, documents, read_text
        self.settings = _assignments(read_text(site.config) or "")
        self._globbed = cache(lambda pattern: [each for each in self.sources if matches_glob(pattern, _name(each))])

    @cached_property
    def sources(self) -> list[str]:
        return sorted(path for path in self._paths if self.site.holds(path) and path.endswith(_SUFFIXES[:4]))

    @cached_property
    def rst(self) -> dict[str, Directives]:
        return {path: read_rst(self._read_text(path) or "") for path in self.sources if path.endswith(".rst")}

    @cached_property
    def labels(self) -> dict[str, str]:
        """Map each label to its file. A document outside the project counts too, since a page may include it."""
        in_markdown = sorted(self._documents.items(), key=lambda item: self.site.holds(item[0]))
        labels = {label.lower(): path for path, facts in in_markdown for label in facts.anchors}
        return labels | {label.lower(): path for path, found in self.rst.items() for label in found.labels}

    @cached_property
    def knows_all_labels(self) -> bool:
        """Whether no extension can supply a label, from a docstring, a heading or another project."""
        extensions = self.settings.get("extensions")
        return not self.site.makes_pages and extensions is not None and all(map(_ADDS_NO_LABELS.fullmatch, extensions))

    @property
    def root(self) -> str | None:
        names = self.settings.get("root_doc") or self.settings.get("master_doc") or ["index"]
        return self.document("", f"/{names[0]}")

    def location(self, source: str, written: str) -> str:
        return within(self.site.pages if written.startswith("/") else dirname(source), written.lstrip("/"))

    def document(self, source: str, name: str) -> str | None:
        written = self.location(source, name)
        # A toctree drops the suffix, so `a.rst` still finds a page that has become `a.md`.
        stem = _name(written) if written.endswith((".md", ".rst")) else written
        return next((path for path in (*(stem + each for each in _SUFFIXES), written) if path in self._paths), None)

    def glob(self, source: str, pattern: str) -> list[str]:
        return [path for path in self._globbed(self.location(source, pattern)) if path != source]


def _name(path: str) -> str:
    return splitext(path)[0]


def _assignments(source: str) -> dict[str, list[str] | None]:
    """Map each name that a module assigns to its strings, or to None if they are computed or changed later."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {"exclude_patterns": None}
    found: dict[str, list[str] | None] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                items = value.elts if isinstance(value, ast.List | ast.Tuple) else [value]
                strings = [str(item.value) for item in items if isinstance(item, ast.Constant)]
                found[name] = strings if len(strings) == len(items) and name not in found else None
            case ast.AugAssign(ast.Name(name)) | ast.Attribute(ast.Name(name), "append" | "extend" | "insert"):
                found[name] = None
    return found
