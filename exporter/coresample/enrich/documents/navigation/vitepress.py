"""Reads the `nav` and `sidebar` of VitePress, for every locale."""

import re
from collections.abc import Iterator
from posixpath import dirname

from coresample.enrich.documents.navigation.model import Navigation, Repository, relative_to
from coresample.enrich.documents.sites import Site
from coresample.enrich.documents.sphinx import matches_glob
from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.configs.values import Value, at, settings, strings
from coresample.extract.languages.resolution import Project, within

# The reader of configs sees a value as it is first assigned, so these would go unnoticed.
CHANGES_LATER = re.compile(
    r"readdir|globSync|glob\.sync|(?:auto|with|generate)[-_]?(?:sidebar|nav)|vitepress-sidebar"
    r"|(?:sidebar|items)\w{0,40}(?:\[[^\]\n]{0,80}\])?(?:\.(?:push|unshift|splice)\(|(?<=\]) *=[^=])|\.sidebar *=[^=]",
    re.IGNORECASE,
)
_CONTENT_LOADER = re.compile(r"""(?:createContentLoader(?:<[^>]{0,80}>)?\(|watch:|\.glob\()[\s\[]*["'`]([^"'`]+)""")
_MOST_ITEMS = 50_000


def read_navigation(site: Site, repository: Repository) -> Navigation:
    found = Navigation(repository.documents_in(site.pages))
    configs = ConfigFiles(Project({}, frozenset(repository.paths), repository.read_text))
    config = settings(configs.read(site.config).value)
    own = repository.scripts_in(site.config.partition(".vitepress/")[0] + ".vitepress")
    beside = [path for path in repository.paths if site.holds(path) and re.search(r"(/config|\.data)\.m?[jt]s$", path)]
    scripts = sorted({*own, *beside})
    additional = [path for path in sorted(beside) if "/config." in path and path not in own]
    locales = settings(config.get("locales"))
    parts = [config, *locales.values(), *(configs.read(path).value for path in additional)]
    themes = [settings(at(part, "themeConfig")) for part in parts]
    for name, menu in ((name, theme[name]) for theme in themes for name in ("nav", "sidebar") if name in theme):
        _read_menu(name, menu, site, repository, scripts, found)
    if config.get("rewrites") is not None:
        found.problem = "rewrites the addresses of its pages"
    elif not found.listed or any(CHANGES_LATER.search(repository.read_text(path) or "") for path in own):
        found.problem = "has no navigation that can be read without running it"
    homes = (repository.page_at(site, f"/{folder}/".replace("//", "/")) for folder in ("", *locales))
    found.listed.update(filter(None, homes), _loaded(site, repository, scripts, found.pages))
    found.linked = repository.pages_named_in(site, scripts)
    excluded = [*strings(config.get("srcExclude")), "**/404.md", "public/**", "**[[]**"]
    found.exempt = {
        page for page in found.pages if any(matches_glob(each, relative_to(site.pages, page)) for each in excluded)
    }
    return found


def _read_menu(
    name: str, menu: Value, site: Site, repository: Repository, scripts: list[str], found: Navigation
) -> None:
    for entry in _entries(menu, is_sidebar=name == "sidebar"):
        if entry is None:
            found.problem = f"computes a part of its {name}"
        elif page := repository.page_at(site, entry[0] + entry[1]):
            found.listed.add(page)
        elif not re.search(r":|//|\.(?!md|html)\w+$", route := (entry[0] + entry[1]).partition("#")[0]):
            found.missing += repository.locate(scripts, entry[1], within(site.pages, route.lstrip("/")))


def _entries(menu: Value, *, is_sidebar: bool) -> Iterator[tuple[str, str] | None]:
    """Yield each link with the `base` that applies to it, and None for each part that is not known."""
    pending: list[tuple[str, Value]] = [("", menu)]
    for _ in range(_MOST_ITEMS):
        if not pending:
            return
        base, item = pending.pop()
        if isinstance(item, list):
            pending += ((base, each) for each in item)
        elif not isinstance(item, dict):
            yield from () if item is False else [None]
        elif not item.keys() & {"text", "link", "items", "component"}:
            pending += ((base, each) for each in item.values())
        elif isinstance(base := item.get("base", base), str):
            pending += [(base, _children(item, is_sidebar=is_sidebar))]
            if isinstance(link := item.get("link"), str):
                yield base.rstrip("/") + "/" * (not link.startswith("/") and ":" not in link), link
            elif "link" in item and is_sidebar:  # A computed link in the top bar usually leads to another site.
                yield None
        else:
            yield None
    yield None


def _children(item: dict[str, Value], *, is_sidebar: bool) -> Value:
    """Return an item's own items. What the top bar's menu of versions computes are links to other sites."""
    items, text = item.get("items", []), item.get("text")
    is_of_versions = not is_sidebar and (not isinstance(text, str) or re.match(r"v?\d", text))
    if not is_of_versions:
        return items
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _loaded(site: Site, repository: Repository, scripts: list[str], pages: list[str]) -> Iterator[str]:
    """Yield the pages that a data loader gathers, as for the index of a blog."""
    for script in scripts:
        for pattern in _CONTENT_LOADER.findall(repository.read_text(script) or ""):
            globs = [within(folder, pattern.lstrip("/")) for folder in (site.pages, dirname(script))]
            yield from (page for page in pages if any(matches_glob(each, page) for each in globs))
