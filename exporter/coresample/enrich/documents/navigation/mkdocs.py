"""Reads the `nav` of MkDocs. The YAML is only composed into nodes, so a tag such as `!!python/name` is harmless."""

import re
from collections.abc import Iterator

import yaml

from coresample.enrich.documents.navigation.model import MissingPage, Navigation, Repository, relative_to
from coresample.enrich.documents.sites import Site, ignored_by
from coresample.extract.languages.resolution import within
from coresample.extract.markdown.facts import is_markdown

_CHANGES_NAVIGATION = re.compile(r"awesome[-_](pages|nav)|literate-nav|monorepo|multirepo|i18n|include_dir_to_nav")
_ELSEWHERE = re.compile(r"[\w+.-]+:|//")


def read_navigation(site: Site, repository: Repository) -> Navigation:
    found = Navigation(repository.documents_in(site.pages))
    try:
        config = _members(yaml.compose(repository.read_text(site.config) or "", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        found.problem = "is not valid YAML"
        return found
    patterns = [str(config[key].value) for key in ("not_in_nav", "exclude_docs", "draft_docs") if _is_text(config, key)]
    plugins = [node.value for node in _scalars(config.get("plugins"), keys=True)]
    if any(name in ("blog", "material/blog") for name in plugins):
        patterns.append("posts/")
    for spec in map(ignored_by, [".*\n/templates/", *patterns]):
        found.exempt.update(page for page in found.pages if spec.match_file(relative_to(site.pages, page)))
    nav = config.get("nav", config.get("pages"))
    if plugin := next(filter(None, map(_CHANGES_NAVIGATION.search, plugins)), None):
        found.problem = f"leaves the navigation to the plugin {plugin[0]}"
    elif nav is None and "INHERIT" in config:
        found.problem = "inherits its navigation from another file"
    elif nav is None or not nav.value:
        found.listed.update(found.pages)
    elif not isinstance(nav, yaml.SequenceNode) or nav.tag.startswith("!"):
        found.problem = "computes its navigation"
    else:
        _read_entries(nav, site, repository, found)
    found.linked.update(filter(None, [repository.page_at(site, "/")]))
    return found


def _read_entries(nav: yaml.Node, site: Site, repository: Repository, found: Navigation) -> None:
    for node in _scalars(nav):
        written = node.value.partition("#")[0]
        location = within(site.pages, written.lstrip("/"))
        if node.tag.startswith("!") or written.startswith(("!", "...", "*")):
            found.problem = "computes a part of its navigation"
        elif location in repository.paths:
            found.listed.add(location)
        elif is_markdown(written) and not _ELSEWHERE.match(written):
            found.missing.append(MissingPage(site.config, node.start_mark.line + 1, node.value, location))
        elif page := repository.page_at(site, written):
            found.linked.add(page)


def _members(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _is_text(config: dict[str, yaml.Node], key: str) -> bool:
    return isinstance(config.get(key), yaml.ScalarNode)


def _scalars(top: yaml.Node | None, *, keys: bool = False) -> Iterator[yaml.ScalarNode]:
    """Yield the scalars below a node in order. Each comes once, however many aliases lead to it."""
    pending, seen = [top], set[int]()
    while pending:
        node = pending.pop()
        if node is None or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.ScalarNode):
            yield node
        elif isinstance(node, yaml.MappingNode):
            pending += reversed([each for pair in node.value for each in pair[0 if keys else 1 :]])
        else:
            pending += reversed(node.value)
