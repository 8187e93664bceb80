"""Defines what the reader of a site's navigation is given, and what it returns."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from posixpath import dirname
from typing import NamedTuple

from coresample.enrich.documents.link_resolver import LinkResolver
from coresample.enrich.documents.sites import Site
from coresample.extract.languages.resolution import any_file_in, within
from coresample.extract.markdown.facts import DocumentFacts, Link

_ROUTE = re.compile(r"""["'`](/[\w./-]{1,200})[#"'`]""")
_IMPORTED_PAGE = re.compile(r"""["'](\.\.?/[^"'\n]{1,200}\.mdx?)["']""")
_SCRIPTS = (".vue", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts")
_MOST_SCRIPTS = 300


class MissingPage(NamedTuple):
    """An entry of the navigation that leads to no page."""

    file: str
    line: int
    target: str
    location: str
    """The path at which the page would be."""


@dataclass
class Navigation:
    pages: list[str]
    """The documents that the navigation is expected to list."""
    listed: set[str] = field(default_factory=set)
    linked: set[str] = field(default_factory=set)
    """The pages that something other than a Markdown document links to, such as a theme."""
    exempt: set[str] = field(default_factory=set)
    """The pages that the config keeps out of the navigation, or out of the site."""
    missing: list[MissingPage] = field(default_factory=list)
    problem: str = ""
    """Why the navigation may list more than `listed`, as a clause that follows the config's path."""


@dataclass(frozen=True)
class Repository:
    paths: Collection[str]
    documents: Mapping[str, DocumentFacts]
    read_text: Callable[[str], str | None]
    resolver: LinkResolver

    def documents_in(self, folder: str) -> list[str]:
        prefix = f"{folder}/".lstrip("/")
        return [path for path in self.documents if path.startswith(prefix)]

    def scripts_in(self, folder: str) -> list[str]:
        found = (path for path in self.paths if path.startswith(f"{folder}/") and path.endswith(_SCRIPTS))
        return sorted(found)[:_MOST_SCRIPTS]

    def page_at(self, site: Site, route: str) -> str | None:
        return self.resolver.resolve(any_file_in(site.pages), Link(route.partition("#")[0], 1, "url")).path

    def pages_named_in(self, site: Site, scripts: Iterable[str]) -> set[str]:
        """Return the pages that these scripts import, or whose addresses they have."""
        texts = {path: self.read_text(path) or "" for path in scripts}
        routes = {route for text in texts.values() for route in _ROUTE.findall(text)}
        imported = {within(dirname(path), each) for path in texts for each in _IMPORTED_PAGE.findall(texts[path])}
        return imported | {page for route in routes if (page := self.page_at(site, route))}

    def locate(self, files: Iterable[str], target: str, location: str) -> list[MissingPage]:
        """Find where a script writes a missing entry. One that is computed has no place, and is not reported."""
        for file in files:
            text = self.read_text(file) or ""
            if found := re.search(f"""["'`]{re.escape(target)}["'`]""", text):
                return [MissingPage(file, text.count("\n", 0, found.start()) + 1, target, location)]
        return []


def relative_to(folder: str, path: str) -> str:
    return path.removeprefix(f"{folder}/") if folder else path
