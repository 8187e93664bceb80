"""Joins the navigation of all sites into the section that says which documents a reader can find."""

import re
from collections.abc import Iterator, Mapping
from posixpath import basename, splitext

from coresample.enrich.documents.navigation import docusaurus, mkdocs, toctrees, vitepress
from coresample.enrich.documents.navigation.model import Navigation, Repository
from coresample.enrich.documents.sites import Site
from coresample.extract.languages.resolution import within
from coresample.support.credentials.masking import truncated
from query_core.dataset.documents import DocumentNavigation, unread_format
from query_core.support.ids import file_id, shown_path

_READERS = {
    "mkdocs": mkdocs.read_navigation,
    "vitepress": vitepress.read_navigation,
    "docusaurus": docusaurus.read_navigation,
    "sphinx": toctrees.read_toctrees,
    "mdbook": toctrees.read_summary,
}
_PAGE_ENDING = re.compile(r"\.(?:md|markdown|mdx|html)\b")
_PAGE_NAME = re.compile(rf"(?<![\w.-])([\w.-]{{1,200}}?){_PAGE_ENDING.pattern}")
_LONGEST_TARGET = 300


def navigation_section(repository: Repository, sites: list[Site], rows: Mapping[str, int]) -> DocumentNavigation:
    """Build the section. `rows` has the row of each analysed file."""
    documents, resolver = repository.documents, repository.resolver
    section, reasons = DocumentNavigation(), dict[str, str]()
    listed, linked, expected = set[str](), set[str](), set[str]()
    exempt = {path for path, facts in documents.items() if facts.front.is_unlisted}
    for site in sites:
        found = _read(site, repository)
        listed, linked, exempt = listed | found.listed, linked | found.linked, exempt | found.exempt
        own = [page for page in found.pages if resolver.site_of(page) in (site, None)]
        if found.problem:
            reasons |= dict.fromkeys(own, f"{shown_path(file_id(site.config))} {found.problem}.")
        else:
            expected.update(own)
        _add_missing(section, site, found, repository, rows)
    unlisted = expected - listed - exempt - set(_included(repository))
    reasons = _named_in_unread(repository, rows, documents.keys() - listed - linked - exempt) | reasons
    for number, path in enumerate(documents):
        section.unlisted += [number] if path in unlisted else []
        if path in listed or path in linked:
            section.entries.append(number)
        elif path in exempt:
            section.exempt.append(number)
        elif path in reasons:
            section.unjudged.append(number)
            section.unjudged_reasons.append(reasons[path])
    return section


def _read(site: Site, repository: Repository) -> Navigation:
    if site.generator not in _READERS:
        return Navigation(repository.documents_in(site.pages), problem="sets up a site whose navigation we do not read")
    return _READERS[site.generator](site, repository)


def _add_missing(
    section: DocumentNavigation, site: Site, found: Navigation, repository: Repository, rows: Mapping[str, int]
) -> None:
    # If even the home page is missing, then a script gathers the pages before the build.
    is_complete = not found.problem and all(each.location != within(site.pages, "index.md") for each in found.missing)
    for entry in sorted({each for each in found.missing if each.file in rows}):
        section.fault_files.append(rows[entry.file])
        section.fault_lines.append(entry.line)
        section.fault_targets.append(truncated(entry.target, _LONGEST_TARGET))
        is_sure = is_complete and not repository.resolver.may_be_supplied(entry.location, site)
        section.fault_kinds.append("missing_file" if is_sure else "not_checked")


def _included(repository: Repository) -> Iterator[str | None]:
    for source, facts in repository.documents.items():
        links = (link for link in facts.links if link.style in ("include", "book_include"))
        yield from (repository.resolver.resolve(source, link).path for link in links)


def _named_in_unread(repository: Repository, rows: Mapping[str, int], pages: set[str]) -> dict[str, str]:
    """Give a reason for each page whose file name occurs in a document that is not Markdown."""
    stems = {page: splitext(basename(page))[0] for page in pages}
    formats: dict[str, str] = {}
    for path in rows if any(stem.lower() != "readme" for stem in stems.values()) else ():
        if extension := unread_format(path):
            lines = filter(_PAGE_ENDING.search, (repository.read_text(path) or "").split("\n"))
            formats |= dict.fromkeys(_PAGE_NAME.findall("\n".join(lines)), extension)
    return {
        page: f"Documents that we do not read ({formats[stem]}) may link to them."
        for page, stem in stems.items()
        if stem in formats
    }
