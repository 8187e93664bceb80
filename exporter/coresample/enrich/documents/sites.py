"""Finds a repository's documentation sites by their generators' config files, without running any of them."""

import re
from collections.abc import Callable, Collection
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from coresample.extract.languages.resolution import folders_above, within
from coresample.support.patterns import PatternTooComplexError, ignore_file_patterns


class Site(NamedTuple):
    generator: str
    config: str
    pages: str
    """The folder that holds the site's documents."""
    assets: tuple[str, ...] = ()
    """The folders whose files the site serves unchanged."""
    base: str = ""
    """The path prefix of the site's URL."""
    is_plain: bool = False
    """Whether every page comes from a file, so that a link which matches no file is broken."""
    makes_pages: bool = False
    """Whether the config has a plugin or code that may write pages, which the navigation can then list."""
    ignores: tuple[tuple[str, GitIgnoreSpec], ...] = ()
    """The `.gitignore` files that apply to the site's pages, as pairs of a folder and its patterns."""

    def holds(self, path: str) -> bool:
        return not self.pages or path.startswith(f"{self.pages}/")

    def may_build(self, path: str) -> bool:
        """Return whether git ignores this path among the site's pages, which suggests that the build writes it."""
        return any(
            path.startswith(folder) and spec.match_file(path.removeprefix(folder) + ending)
            for folder, spec in self.ignores
            for ending in ("", "/", ".md")
        )


_CONFIGS = {
    "vitepress": r"\.vitepress/config(/index)?\.[cm]?[jt]s",
    "mkdocs": r"mkdocs\.ya?ml",
    "docusaurus": r"docusaurus\.config\.[cm]?[jt]s",
    "sphinx": r"conf\.py",
    "mdbook": r"book\.toml",
    "other": r"\.vuepress/config\.\w+|_config\.ya?ml|hugo\.\w+|antora\.yml|myst\.yml|_quarto\.ya?ml|zensical\.toml"
    r"|(astro|next|quartz|gatsby|nuxt|rspress)[.-]config\.[cm]?[jt]s"
    r"|\.?eleventy\.(config\.)?[cm]?js|_sidebar\.md|(mint|docs|docfx)\.json|\.gitbook\.yaml",
}
_CONFIG = re.compile("(?:(.*?)/)??(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CONFIGS.items()) + ")")
_MAKES_PAGES = re.compile(
    r"\brewrites\b|gen-files|i18n|redirects|autoapi|monorepo|multirepo|\bblog\b:?[ \t]*$|jupyter|INHERIT", re.MULTILINE
)
_MAKES_SPHINX_PAGES = re.compile(
    r"autosummary|apidoc|autoapi|autodoc2|gallery|exhale|subprocess|shutil|\.write|\.connect\("
)


def find_sites(paths: Collection[str], read_text: Callable[[str], str | None]) -> list[Site]:
    """Return the repository's documentation sites, innermost first."""
    catalogues = {path.partition(".docc/")[0] + ".docc" for path in paths if ".docc/" in path}
    sites = [Site("other", folder, folder) for folder in sorted(catalogues)]
    ignored = cache(lambda file: ignored_by(read_text(file)))
    for path in sorted(paths):
        if config := _CONFIG.fullmatch(path):
            generator, folder = next(name for name in _CONFIGS if config[name]), config[1] or ""
            site = _site(generator, path, folder, _config_text(generator, path, paths, read_text), paths)
            files = (within(above, ".gitignore") for above in folders_above(f"{site.pages}/"))
            ignores = [(file.removesuffix(".gitignore"), ignored(file)) for file in files if file in paths]
            sites.append(site._replace(ignores=tuple(ignores)))
    return sorted(sites, key=lambda site: (-len(site.pages), site.generator == "other"))


def _config_text(generator: str, path: str, paths: Collection[str], read_text: Callable[[str], str | None]) -> str:
    """Return the text of a generator's config. VitePress can split its config over all the files of a folder."""
    if generator == "other":
        return ""
    is_split = generator == "vitepress" and dirname(path).endswith("/config")
    parts = sorted(each for each in paths if dirname(each) == dirname(path)) if is_split else [path]
    return "\n".join(read_text(part) or "" for part in parts)


def ignored_by(text: str | None) -> GitIgnoreSpec:
    try:
        return ignore_file_patterns(text or "")
    except PatternTooComplexError:
        return ignore_file_patterns("")


def _site(generator: str, path: str, folder: str, config: str, paths: Collection[str]) -> Site:
    def setting(name: str, otherwise: str = "") -> str:
        found = re.search(rf"""^[ \t]*{name}\s*[:=]\s*["']?([^"'\s,]+)""", config, re.MULTILINE)
        return found[1] if found else otherwise

    is_plain = not _MAKES_PAGES.search(config)
    if generator == "vitepress":
        pages = within(folder, setting("srcDir"))
        has_dynamic_routes = any(".paths." in each and each.startswith(pages) for each in paths)
        is_plain &= not has_dynamic_routes
        assets: tuple[str, ...] = (within(pages, "public"),)
        return Site(generator, path, pages, assets, setting("base"), is_plain, not is_plain)
    if generator == "mkdocs":
        base = re.sub(r"^\w+://[^/]*", "", setting("site_url"))
        return Site(generator, path, within(folder, setting("docs_dir", "docs")), (), base, is_plain, not is_plain)
    if generator == "sphinx":
        return Site(generator, path, folder, makes_pages=bool(_MAKES_SPHINX_PAGES.search(config)))
    if generator == "mdbook":
        return Site(generator, path, within(folder, setting("src", "src")))
    assets = (within(folder, "static"), within(folder, "public"))
    # A Docusaurus site often lies beside the folder of its documents.
    pages = dirname(folder) if generator == "docusaurus" and re.search(r"""path:\s*["']\.\./""", config) else folder
    return Site(
        generator, path, pages, assets, setting("baseUrl"), makes_pages=bool(re.search("typedoc|openapi", config))
    )
