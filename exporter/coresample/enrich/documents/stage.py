"""Resolves the links between a snapshot's documents, and builds the sections that describe them."""

import functools
from collections.abc import Callable, Mapping, Sequence

import msgspec

from coresample.enrich.documents.link_resolver import LinkResolver
from coresample.enrich.documents.navigation.model import Repository
from coresample.enrich.documents.navigation.section import navigation_section
from coresample.enrich.documents.sites import find_sites
from coresample.extract.markdown.facts import DocumentFacts
from coresample.extract.versions import source_fingerprint
from coresample.inputs.config.settings import DocsSettings
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.store.cache import Cache, key_part
from coresample.support.credentials.masking import truncated
from query_core.dataset.documents import VIRTUAL_ROOT, DocumentGraph, Documents, DocumentTexts, title_from_id
from query_core.dataset.policy import Section
from query_core.support.ids import file_id, shown_path

_USUAL_ROOTS = ("README.md", "docs/index.md", "AGENTS.md", "CLAUDE.md")
_LONGEST_TEXT = 300
_MAX_WARNINGS = 10


def document_sections(
    analysis: Analysis, settings: DocsSettings, cache: Cache, warn: Callable[[str], None]
) -> list[Section]:
    documents = {file.path: found for file in analysis.files if (found := document_of(file))}
    problems = [(path, *facts.front.problem) for path, facts in documents.items() if facts.front.problem]
    for path, line, problem in problems[:_MAX_WARNINGS]:
        warn(f"{path}:{line}: {problem}. The document is indexed without that.")
    if len(problems) > _MAX_WARNINGS:
        warn(f"{len(problems) - _MAX_WARNINGS:,} more documents have such problems. The report lists them.")
    listing = analysis.listing
    read_text = functools.cache(analysis.consult)
    sites = find_sites(listing.files, read_text) if documents else []
    resolver = LinkResolver(listing.files if documents else (), listing.links, documents, sites, read_text)
    table = _linked(analysis.files, documents, resolver)
    _choose_root(table, analysis, documents, resolver, settings.root, warn)
    terms = [(number, *term) for number, facts in enumerate(documents.values()) for term in facts.terms]
    texts = DocumentTexts(
        [facts.front.summary for facts in documents.values()],
        term_documents=[number for number, *_ in terms],
        terms=[term for _, term, _, _ in terms],
        term_kinds=[kind for _, _, kind, _ in terms],
        term_counts=[count for _, _, _, count in terms],
        prefixes={f"{_as_a_path(prefix)}/": score for prefix, score in settings.names.items()},
    )
    rows = {file.path: row for row, file in enumerate(analysis.files)}
    navigation = navigation_section(Repository(listing.files, documents, read_text, resolver), sites, rows)
    return [table, _graph(table, cache), texts, navigation]


def document_of(file: AnalysedFile) -> DocumentFacts | None:
    return None if file.role == "generated" else file.facts.document


def _as_a_path(configured: str) -> str:
    return configured.replace("\\", "/").removeprefix("./").strip("/")


def _linked(files: Sequence[AnalysedFile], documents: Mapping[str, DocumentFacts], resolver: LinkResolver) -> Documents:
    rows = {file.path: row for row, file in enumerate(files)}
    numbers = {path: number for number, path in enumerate(documents)}
    table = Documents()
    for number, (path, facts) in enumerate(documents.items()):
        front = facts.front
        table.files.append(rows[path])
        title = front.title or facts.title or title_from_id(file_id(path))
        table.titles.append(truncated(title, _LONGEST_TEXT))
        table.types.append(front.type or "note")
        table.statuses.append(front.status.lower() or "active")
        table.relevances.append(front.relevance)
        table.tags.append(front.tags)
        table.updated.append(front.updated)
        first_lines: dict[str, int] = {}
        links = sorted(facts.links, key=lambda link: link.line)
        resolved = [(link, each) for link in links for each in resolver.resolve_all(path, link)]
        for link, (target, fault) in resolved:
            if target is not None and target != path and target in rows:
                first_lines.setdefault(target, link.line)
            if fault:
                table.fault_sources.append(number)
                table.fault_lines.append(link.line)
                table.fault_targets.append(truncated(link.target, _LONGEST_TEXT))
                table.fault_kinds.append(fault)
        for target in sorted(first_lines, key=rows.__getitem__):
            table.reference_sources.append(number)
            table.reference_files.append(rows[target])
            table.reference_lines.append(first_lines[target])
            if target in numbers:
                table.edge_sources.append(number)
                table.edge_targets.append(numbers[target])
    return table


def _choose_root(
    table: Documents,
    analysis: Analysis,
    documents: Mapping[str, DocumentFacts],
    resolver: LinkResolver,
    configured: str | None,
    warn: Callable[[str], None],
) -> None:
    numbers, linking = {path: number for number, path in enumerate(documents)}, set(table.edge_sources)
    by_case = {path.lower(): path for path in analysis.listing.files}
    configured = configured and _as_a_path(configured)
    if configured and configured.lower() not in by_case:
        warn(f"docs.root names {configured}, and there is no such file.")
        configured = None
    for name in [configured] if configured else _USUAL_ROOTS:
        path = name if name in analysis.listing.files else by_case.get(name.lower())
        if path is None:
            continue
        if path in numbers and (configured or numbers[path] in linking):
            table.root = numbers[path]
            return
        if path not in numbers and documents:
            reached = _linked_documents(path, analysis, resolver, numbers)
            if reached or configured:
                table.root, table.virtual_root, table.virtual_targets = VIRTUAL_ROOT, shown_path(file_id(path)), reached
                return


def _linked_documents(path: str, analysis: Analysis, resolver: LinkResolver, numbers: Mapping[str, int]) -> list[int]:
    """Parse a file that is not indexed as a document, and return the indexes of the documents that it links to."""
    from coresample.extract.markdown.parsing import read_document

    targets = {resolver.resolve(path, link).path for link in read_document(analysis.consult(path) or "").links}
    return sorted(numbers[target] for target in targets if target is not None and target in numbers)


def _graph(table: Documents, cache: Cache) -> DocumentGraph:
    """Return the graph's layout. It is cached by the set of links, which most edits do not change."""
    count, edges = len(table.files), list(zip(table.edge_sources, table.edge_targets, strict=True))
    key = f"document-graph/{source_fingerprint()}/{key_part(count, edges)}"
    if known := cache.get([key]):
        return msgspec.msgpack.decode(known[key], type=DocumentGraph)
    from coresample.enrich.documents.layout import compute_graph

    graph = compute_graph(count, edges)
    cache.put({key: msgspec.msgpack.encode(graph)} if edges else {})
    return graph
