"""Finds the documentation sites of a repository by their generators' config files. None of those is run."""

import re
from collections.abc import Callable, Collection
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from exporter.files.patterns import TooIntricateError, ignore_file_patterns
from exporter.languages.resolution import folders_above, within


class Site(NamedTuple):
    generator: str
    pages: str
    """The folder of its documents."""
    assets: tuple[str, ...] = ()
    """The folders that it serves as they are."""
    base: str = ""
    """The path that its address starts with."""
    is_plain: bool = False
    """Its pages are its files and no others, so a link that matches none is broken."""
    ignores: tuple[tuple[str, GitIgnoreSpec], ...] = ()
    """The `.gitignore` files that hold for its pages, each after its folder."""

    def may_build(self, path: str) -> bool:
        """What git ignores among a site's pages is written by its build."""
        return any(
            path.startswith(folder) and spec.match_file(path.removeprefix(folder) + ending)
            for folder, spec in self.ignores
            for ending in ("", "/", ".md")
        )


_CONFIGS = {
    "vitepress": r"\.vitepress/config(/index)?\.[cm]?[jt]s",
    "mkdocs": r"mkdocs\.ya?ml",
    "docusaurus": r"docusaurus\.config\.[cm]?[jt]s",
    "other": r"\.vuepress/config\.\w+|_config\.ya?ml|hugo\.\w+|book\.toml|conf\.py"
    r"|(astro|next|quartz|gatsby|nuxt|rspress)[.-]config\.[cm]?[jt]s"
    r"|\.?eleventy\.(config\.)?[cm]?js|_sidebar\.md|(mint|docs|docfx)\.json|\.gitbook\.yaml",
}
_CONFIG = re.compile("(?:(.*?)/)??(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CONFIGS.items()) + ")")
_MAKES_PAGES = re.compile(
    r"\brewrites\b|gen-files|i18n|redirects|autoapi|monorepo|multirepo|\bblog\b:?[ \t]*$|jupyter|INHERIT", re.MULTILINE
)


def find_sites(paths: Collection[str], read_text: Callable[[str], str | None]) -> list[Site]:
    """The innermost first."""
    catalogues = {path.partition(".docc/")[0] + ".docc" for path in paths if ".docc/" in path}
    sites = [Site("other", folder) for folder in sorted(catalogues)]
    ignored = cache(lambda file: _ignored(read_text(file)))
    for path in sorted(paths):
        if config := _CONFIG.fullmatch(path):
            generator, folder = next(name for name in _CONFIGS if config[name]), config[1] or ""
            is_split = generator == "vitepress" and dirname(path).endswith("/config")
            parts = sorted(each for each in paths if dirname(each) == dirname(path)) if is_split else [path]
            text = "\n".join(read_text(part) or "" for part in parts) if generator != "other" else ""
            site = _site(generator, folder, text, paths)
            files = (within(above, ".gitignore") for above in folders_above(f"{site.pages}/"))
            ignores = [(file.removesuffix(".gitignore"), ignored(file)) for file in files if file in paths]
            sites.append(site._replace(ignores=tuple(ignores)))
    return sorted(sites, key=lambda site: (-len(site.pages), site.generator == "other"))


def _ignored(text: str | None) -> GitIgnoreSpec:
    try:
        return ignore_file_patterns(text or "")
    except TooIntricateError:
        return ignore_file_patterns("")


def _site(generator: str, folder: str, config: str, paths: Collection[str]) -> Site:
    def setting(name: str, otherwise: str = "") -> str:
        found = re.search(rf"""^[ \t]*{name}\s*:\s*["']?([^"'\s,]+)""", config, re.MULTILINE)
        return found[1] if found else otherwise

    is_plain = not _MAKES_PAGES.search(config)
    if generator == "vitepress":
        pages = within(folder, setting("srcDir"))
        has_dynamic_routes = any(".paths." in path and path.startswith(pages) for path in paths)
        return Site(generator, pages, (within(pages, "public"),), setting("base"), is_plain and not has_dynamic_routes)
    if generator == "mkdocs":
        base = re.sub(r"^\w+://[^/]*", "", setting("site_url"))
        return Site(generator, within(folder, setting("docs_dir", "docs")), (), base, is_plain)
    assets = (within(folder, "static"), within(folder, "public"))
    # A Docusaurus site often lies beside the folder of its documents.
    pages = dirname(folder) if generator == "docusaurus" and re.search(r"""path:\s*["']\.\./""", config) else folder
    return Site(generator, pages, assets, setting("baseUrl"))
