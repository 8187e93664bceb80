"""Reads the sidebars of Docusaurus, for every instance of its docs plugin."""

import re
from collections.abc import Iterator
from posixpath import dirname, splitext

from coresample.enrich.documents.navigation.model import Navigation, Repository, relative_to
from coresample.enrich.documents.navigation.vitepress import CHANGES_LATER
from coresample.enrich.documents.sites import Site
from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.configs.values import Value, at, repository_path, settings, strings, walk
from coresample.extract.languages.resolution import Project, within

_NUMBER_PREFIX = re.compile(r"(?<![^/])\d+\s*[-_.]+\s*(?=[^-_.\s])")
# The generator lists a blog's posts itself. Earlier versions and translations follow the pages that they copy.
_NEEDS_NO_SIDEBAR = re.compile(r"(blog|src/pages|i18n|(\w+_)?versioned_docs)/")
_MOST_ITEMS = 50_000


def read_navigation(site: Site, repository: Repository) -> Navigation:
    found, folder = Navigation([]), dirname(site.config)
    configs = ConfigFiles(Project({}, frozenset(repository.paths), repository.read_text))
    config = settings(configs.read(site.config).value)
    instances = list(_plugin_options(config, "docs"))
    folders = [repository_path(options.get("path", "docs"), folder) for options in instances]
    if not instances or None in folders:
        return Navigation(repository.documents_in(site.pages), problem="has no docs plugin that we can read")
    in_navbar = [
        each["docId"] for each in walk(config.get("themeConfig")) if isinstance(each, dict) and "docId" in each
    ]
    for options, pages in zip(instances, folders, strict=True):
        docs = _Docs(pages or "", repository)
        found.pages += docs.pages
        found.listed.update(docs.ids[name] for name in strings(in_navbar) if name in docs.ids)
        sidebars = repository_path(options.get("sidebarPath"), folder)
        if "sidebarItemsGenerator" in options or options.keys() & {"include", "exclude"}:
            found.problem = "chooses its pages in a way that we do not read"
        if "sidebarPath" not in options:
            found.listed.update(docs.pages)
        elif sidebars is None or CHANGES_LATER.search(repository.read_text(sidebars) or ""):
            found.problem = "has no sidebars that can be read without running it"
        else:
            docs.read_sidebars(sidebars, configs.read(sidebars).value, found)
    for options in (*_plugin_options(config, "blog"), *_plugin_options(config, "pages")):
        if posts := repository_path(options.get("path"), folder):
            found.listed.update(repository.documents_in(posts))
    found.listed.update(
        page for page in repository.documents_in(folder) if _NEEDS_NO_SIDEBAR.match(relative_to(folder, page))
    )
    found.exempt = {page for page in found.pages if "/_" in f"/{relative_to(site.pages, page)}"}
    found.linked = repository.pages_named_in(site, [site.config, *repository.scripts_in(within(folder, "src"))])
    return found


def _plugin_options(config: dict[str, Value], kind: str) -> Iterator[dict[str, Value]]:
    """Yield the options of each instance of a content plugin, whether a preset or `plugins` sets it up."""
    for entry in (each for key in ("presets", "plugins") if isinstance(config.get(key), list) for each in config[key]):
        parts: list[Value] = [*(entry if isinstance(entry, list) else [entry]), {}, {}]
        name, options = parts[:2]
        if isinstance(name, str) and f"content-{kind}" in name:
            yield settings(options)
        elif isinstance(name, str) and ("classic" in name or kind in settings(options)):
            own = settings(options).get(kind, {})
            if own is not False:
                yield {"path": None} if own is None else settings(at(options, kind))


class _Docs:
    """The pages of one docs plugin, by their ids."""

    def __init__(self, folder: str, repository: Repository) -> None:
        self._folder, self._repository = folder, repository
        self.pages = repository.documents_in(folder)
        self.ids: dict[str, str] = {}
        for page in self.pages:
            written = splitext(relative_to(folder, page))[0]
            for name in (written, _NUMBER_PREFIX.sub("", written)):
                own_id = repository.documents[page].front.id
                self.ids[within(dirname(name), own_id) if own_id else name] = page

    def read_sidebars(self, file: str, sidebars: Value, found: Navigation) -> None:
        pending: list[Value] = [sidebars if isinstance(sidebars, dict) and sidebars else None]
        for _ in range(_MOST_ITEMS):
            if not pending:
                return
            match item := pending.pop():
                case str(name) if name in self.ids:
                    found.listed.add(self.ids[name])
                case str(name):
                    found.missing += self._repository.locate([file], name, within(self._folder, name))
                case {"type": "doc" | "ref", "id": str(name)}:
                    pending.append(name)
                case {"type": "autogenerated", "dirName": str(name)}:
                    found.listed.update(self._repository.documents_in(within(self._folder, name)))
                case {"items": items}:
                    pending += [items, item.get("link", [])]
                case {"type": "link" | "html" | "generated-index"}:
                    pass
                case list():
                    pending += item
                case dict() if "type" not in item:
                    pending += item.values()
                case _:
                    found.problem = "computes a part of its sidebars"
        found.problem = "has too many entries in its sidebars"
