"""Reads the tables of contents that are documents themselves: Sphinx's toctrees, and mdBook's `SUMMARY.md`."""

from coresample.enrich.documents.navigation.model import Navigation, Repository, relative_to
from coresample.enrich.documents.sites import Site
from coresample.enrich.documents.sphinx import SphinxProject, matches_glob
from coresample.extract.languages.resolution import folders_above, within


def read_toctrees(site: Site, repository: Repository) -> Navigation:
    found, resolver = Navigation(repository.documents_in(site.pages)), repository.resolver
    if not found.pages:
        return found
    project = resolver.sphinx(site.config)
    links = {path: repository.documents[path].links for path in found.pages}
    for source, own in (links | {path: each.links for path, each in project.rst.items()}).items():
        for link in own:
            if link.style in ("toctree", "toctree_glob", "include"):
                found.listed.update(each.path for each in resolver.resolve_all(source, link) if each.path)
            elif source not in links and (target := resolver.resolve(source, link).path):
                found.linked.add(target)
    excluded = project.settings.get("exclude_patterns", [])
    for page in found.pages:
        inner = relative_to(site.pages, page)
        if any(
            matches_glob(each.rstrip("/"), part) for each in excluded or () for part in (inner, *folders_above(inner))
        ):
            found.exempt.add(page)
    found.listed.update(filter(None, [project.root]))
    found.problem = _problem(project, repository)
    return found


def _problem(project: SphinxProject, repository: Repository) -> str:
    if "external_toc" in (repository.read_text(project.site.config) or ""):
        return "leaves the navigation to sphinx-external-toc"
    if project.root is None:
        return "has no root document that we can find"
    if project.settings.get("exclude_patterns", []) is None or "include_patterns" in project.settings:
        return "chooses its pages in a way that we do not read"
    if any(path.endswith(".ipynb") and "toctree" in (repository.read_text(path) or "") for path in project.sources):
        return "has a toctree in a notebook"
    if not project.root.endswith((".md", ".rst")):
        return "has a root document that we do not read"
    return ""


def read_summary(site: Site, repository: Repository) -> Navigation:
    found, summary = Navigation(repository.documents_in(site.pages)), within(site.pages, "SUMMARY.md")
    if summary not in repository.documents:
        found.problem = "has no SUMMARY.md that we read"
        return found
    targets = (repository.resolver.resolve(summary, link).path for link in repository.documents[summary].links)
    found.listed.update(filter(None, targets), [summary])
    found.exempt.add(within(site.pages, "404.md"))
    return found
