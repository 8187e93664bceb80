"""Resolves a link to its target: first by GitHub's rules, then by those of the enclosing site or Obsidian vault."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property
from posixpath import basename, dirname, splitext
from typing import NamedTuple
from urllib.parse import unquote

from coresample.enrich.documents.anchors import Anchors
from coresample.enrich.documents.sites import Site
from coresample.enrich.documents.sphinx import BUILT_IN_PAGES, SphinxProject
from coresample.enrich.documents.wiki import WikiNames
from coresample.extract.languages.resolution import folders_above, within
from coresample.extract.markdown.facts import EXTENSIONS, DocumentFacts, Link, is_markdown
from query_core.dataset.documents import Fault

_EXTERNAL_URL = re.compile(r"[A-Za-z][\w+.-]*:|//")
_COMPUTED = re.compile(r"\{\{|\{%|\$\{|[<>]|^[@~$]|^%(?![0-9A-Fa-f]{2})")
_INDEX = re.compile(r"(?:(.*)/)?(readme|_?index)\.(?:md|markdown|mdx)", re.IGNORECASE)
_ORDERING = re.compile(r"(?<![^/])\d+[-_.] ?")
_ON_THE_FORGE = re.compile(r"(?:^|/)(?:blob|tree|raw)/[^/]+/")
_USUALLY_GENERATED = re.compile(r"(?:^|/)(?:_?api\w*|_?gen\w*|_?auto\w*|_\w+)/|(?:^|/)modules$")
_LEAST_SHARE_OF_NAMES = 0.25
_TABLE_OF_CONTENTS = ("toc", "_toc_", "_tosp_")


class Resolution(NamedTuple):
    path: str | None = None
    """The target file, or None for a link to a folder or to something outside the repository."""
    fault: Fault | None = None


class LinkResolver:
    def __init__(
        self,
        paths: Collection[str],
        unread: Collection[str],
        documents: Mapping[str, DocumentFacts],
        sites: list[Site],
        read_text: Callable[[str], str | None],
    ) -> None:
        """Index the link targets.

        `paths` includes excluded files, and `unread` has the symbolic links and submodules.
        """
        self._paths = {unicodedata.normalize("NFC", path): path for path in paths}
        self._folders = {"", *(folder for path in self._paths for folder in folders_above(path))}
        self._unread = frozenset(unread)
        self._documents = documents
        self._sites = sites
        by_config = {site.config: site for site in sites}
        self.sphinx = cache(lambda config: SphinxProject(by_config[config], paths, documents, read_text))
        self._wiki = WikiNames(paths, documents)
        self._anchors = cache(lambda path: Anchors(documents[path]))
        indexes = sorted(
            (found[2].lower(), found[1] or "", path) for path in self._paths if (found := _INDEX.fullmatch(path))
        )
        self._readmes = {folder: self._paths[path] for _, folder, path in indexes}
        self._indexes = {folder: self._paths[path] for _, folder, path in reversed(indexes)}
        self._routes = {route: path for path, facts in documents.items() for route in self._routes_of(path, facts)}
        # Double brackets have other uses too. They count as links only if enough of them name a file.
        named = [
            bool(self._wiki.matches(path, link.target.partition("#")[0]))
            for path, facts in documents.items()
            for link in facts.links
            if link.style == "wiki" and link.target[:1] != "#"
        ]
        self._has_wiki_links = any(named) and sum(named) >= len(named) * _LEAST_SHARE_OF_NAMES

    def resolve_all(self, source: str, link: Link) -> list[Resolution]:
        """Resolve a link that may have several targets, as a pattern in a toctree does."""
        site = self.site_of(source) if link.style == "toctree_glob" else None
        if site is None or site.generator != "sphinx":
            return [self.resolve(source, link)]
        return list(map(Resolution, self.sphinx(site.config).glob(source, link.target)))

    def resolve(self, source: str, link: Link) -> Resolution:
        site = self.site_of(source)
        if link.style == "hint":
            return self._by_hint(source, link.target, site)
        if link.style in ("include", "book_include"):
            return self._by_include(source, link, site)
        if site is not None and site.generator == "sphinx":
            return self._in_sphinx(source, link, self.sphinx(site.config))
        return self._by_markdown(source, link, site) if link.style in ("url", "wiki", "html") else Resolution()

    def may_be_supplied(self, location: str, site: Site) -> bool:
        """Return whether a page that is not in the repository may be there when the site is built."""
        name = splitext(basename(location))[0].lower()
        inner = location.removeprefix(site.pages)
        return (
            site.makes_pages
            or site.may_build(location)
            or any(part in self._unread for part in (location, *(location + each for each in (".md", ".rst"))))
            or any(part in self._unread for part in folders_above(location))
            or (site.pages != "" and name in self._names_at_the_top)
            or (name == "index" and dirname(location) == site.pages)
            or (
                bool(_USUALLY_GENERATED.search(inner)) and (dirname(location) not in self._folders or name == "modules")
            )
        )

    @cached_property
    def _names_at_the_top(self) -> set[str]:
        """The names of documents such as the changelog, which a build often copies among a site's pages."""
        return {splitext(path)[0].lower() for path in self._paths if "/" not in path and is_markdown(path)}

    def _by_hint(self, source: str, written: str, site: Site | None) -> Resolution:
        if (
            site is not None
            and site.generator == "sphinx"
            and (page := self.sphinx(site.config).labels.get(written.lower()))
        ):
            return Resolution(page)
        folders = (dirname(source), *([site.pages, dirname(site.config)] if site else ()), "")
        targets = (within(folder, written.removeprefix("@site").lstrip("/")) for folder in folders)
        return Resolution(next(filter(None, (self._page_at(target, site) for target in targets)), None))

    def _by_include(self, source: str, link: Link, site: Site | None) -> Resolution:
        is_from_root = site is not None and link.target.startswith(("/", "@"))
        location = within(site.pages if site and is_from_root else dirname(source), link.target.lstrip("@/"))
        if location in self._paths:
            return Resolution(self._paths[location])
        generators = ("mdbook",) if link.style == "book_include" else ("sphinx", "vitepress")
        if site is None or site.generator not in generators or _EXTERNAL_URL.match(link.target):
            return Resolution()
        is_unsure = _COMPUTED.search(link.target.lstrip("@")) or self.may_be_supplied(location, site)
        return Resolution(fault="not_checked" if is_unsure else "missing_file")

    def _in_sphinx(self, source: str, link: Link, project: SphinxProject) -> Resolution:
        target = link.target
        if link.style in ("url", "wiki", "html"):
            found = self._by_markdown(source, link, project.site)
            # MyST lets an ordinary link name a label, or a document in any format.
            label = target.removeprefix("#").lower()
            page = project.labels.get(label) or (None if splitext(target)[1] else project.document(source, target))
            if found.fault and page:
                return Resolution(page)
            may_be_a_label = found.fault and target.startswith("#") and not project.knows_all_labels
            return Resolution(found.path, "not_checked") if may_be_a_label else found
        if page := project.labels.get(target.lower()) if link.style == "ref" else project.document(source, target):
            return Resolution(page)
        if target in BUILT_IN_PAGES or ":" in target or link.style == "toctree_glob":
            return Resolution()
        if link.style == "ref":
            return Resolution(fault="missing_heading" if project.knows_all_labels else "not_checked")
        is_unsure = _COMPUTED.search(target) or self.may_be_supplied(project.location(source, target), project.site)
        return Resolution(fault="not_checked" if is_unsure else "missing_file")

    def _by_markdown(self, source: str, link: Link, site: Site | None) -> Resolution:
        written, _, fragment = link.target.partition("#")
        if link.style == "wiki":
            found = self._by_name(source, written.strip())
            fragment = fragment.rpartition("#")[2].strip()
        elif _EXTERNAL_URL.match(written):
            return Resolution()
        else:
            found = self._by_path(source, link, _decoded(written.partition("?")[0]), site)
            if _COMPUTED.search(link.target) and (found.path is None or _COMPUTED.search(fragment)):
                return Resolution(found.path, "not_checked")
            fragment = _decoded(fragment)
        if found.fault or found.path is None or found.path not in self._documents or "plain=1" in written:
            return found
        is_loose = link.style == "wiki" or site is not None or self._wiki.vault_of(source) is not None
        if self._anchors(found.path).has(fragment, loosely=is_loose):
            return found
        facts = self._documents[found.path]
        is_unsure = facts.is_unread or (
            site is not None and (site.generator in ("other", "mdbook") or facts.is_generated_in_part)
        )
        return Resolution(found.path, "not_checked" if is_unsure else "missing_heading")

    def _by_name(self, source: str, name: str) -> Resolution:
        if not name:
            return Resolution(source)
        matches = self._wiki.matches(source, name)
        if not matches and self._wiki.vault_of(source) is None:  # Foam reads a folder's name as its index.
            matches = self._wiki.matches(source, f"{name}/index") or self._wiki.matches(source, f"{name}/readme")
        if len(matches) == 1:
            return Resolution(matches[0])
        if name.lower() in _TABLE_OF_CONTENTS or (_EXTERNAL_URL.match(name) and "//" in name):
            return Resolution()
        is_a_link = (self._has_wiki_links or self._wiki.vault_of(source) is not None) and not _COMPUTED.search(name)
        return Resolution(fault="ambiguous" if matches else "missing_file" if is_a_link else "not_checked")

    def _by_path(self, source: str, link: Link, written: str, site: Site | None) -> Resolution:
        if not written:
            return Resolution(source)
        targets = list(self._candidate_paths(source, written, site))
        for target in targets:
            if found := self._page_at(target, site):
                return Resolution(found)
        if site and (route := self._routes.get(written.strip("/")) or self._routes.get(targets[0])):
            return Resolution(route)
        if targets[0] in self._folders and (site is None or not site.is_plain):
            return Resolution()
        is_in_vault = self._wiki.vault_of(source) is not None
        may_be_a_name = is_in_vault or (self._has_wiki_links and "/" not in written)
        if may_be_a_name and (matches := self._wiki.matches(source, written)):
            only = matches[0] if len(matches) == 1 else None
            return Resolution(only, "not_checked" if not is_in_vault else None if only else "ambiguous")
        # If the source page is itself ignored and yet committed, the build's output is committed too and can be
        # checked.
        is_built = site is not None and any(map(site.may_build, targets)) and not site.may_build(source)
        is_sure = not is_built and self._is_certainly_broken(link, written, targets, site)
        return Resolution(fault="missing_file" if is_sure else "not_checked")

    def _candidate_paths(self, source: str, written: str, site: Site | None) -> Iterator[str]:
        """Yield the paths that a link may refer to, most likely first."""
        if not written.startswith("/"):
            yield within(dirname(source), written)
            if site and site.generator != "vitepress" and not is_markdown(written):
                yield within(splitext(source)[0], written)  # The page may be served as a folder.
            if site and site.generator == "docusaurus":
                yield from (within(folder, written) for folder in folders_above(source))
            return
        for each in [site] if site else ():
            below = "/" + written.removeprefix(each.base) if each.base and written.startswith(each.base) else written
            roots = [each.pages, *each.assets] + ([] if each.is_plain else list(folders_above(source)))
            yield from (within(root, below.lstrip("/")) for root in roots)
        yield within("", written.lstrip("/"))

    def _page_at(self, target: str, site: Site | None) -> str | None:
        stem = target.removesuffix(".html")
        for candidate in (target, *(stem + extension for extension in EXTENSIONS)):
            if candidate in self._paths:
                return self._paths[candidate]
        folder = stem.removesuffix("/index") if site else target
        return (self._indexes if site else self._readmes).get(folder)

    def _is_certainly_broken(self, link: Link, written: str, targets: list[str], site: Site | None) -> bool:
        """Return whether a link that matches no file is certainly broken."""
        if any(part in self._unread for target in targets for part in (target, *folders_above(target))):
            return False
        if site is not None:
            if "/i18n/" in f"/{targets[0]}":
                return False  # A translation falls back on the pages of the original language.
            names_a_source = is_markdown(written) and not written.startswith("/") and site.generator != "mkdocs"
            return link.style != "html" and (
                names_a_source or (site.is_plain and not self._may_be_built(written, site))
            )
        if targets[0].startswith("..") or _ON_THE_FORGE.search(written):
            return False  # GitHub resolves `../../issues` to one of its own pages.
        if written.startswith("/"):
            is_a_file = splitext(written)[1] not in ("", ".html")
            return is_a_file or (written.split("/")[1] in self._folders and not self._sites)
        return not written.endswith(".html") or not self._sites

    def _may_be_built(self, written: str, site: Site) -> bool:
        """Return whether a link's target may exist only after the site is built.

        A build adds feeds and indexes, and MkDocs does not rewrite links that start at the root or end in `.html`.
        """
        return written.endswith((".xml", ".rss", ".txt", ".json")) or (
            site.generator == "mkdocs" and (written.startswith("/") or written.endswith(".html"))
        )

    def site_of(self, path: str) -> Site | None:
        for site in self._sites:
            # A README beside a site's config is meant to be read on the forge, and is not a page of the site.
            if site.holds(path) and not (site.pages == "" and path.lower() == "readme.md"):
                return site
        return None

    def _routes_of(self, path: str, facts: DocumentFacts) -> Iterator[str]:
        if self.site_of(path) is not None:
            yield _ORDERING.sub("", splitext(path)[0])
            for route in facts.front.routes:
                yield from (route.strip("/"), within(_ORDERING.sub("", dirname(path)), route.lstrip("/")))


def _decoded(written: str) -> str:
    return unicodedata.normalize("NFC", unquote(written, errors="surrogateescape"))
