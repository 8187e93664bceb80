"""The sections of the Markdown link graph. Documents are numbered in the order of their files."""

from typing import Literal

from query_core.dataset.sections import Section

Fault = Literal["missing_file", "missing_heading", "ambiguous", "not_checked"]

NO_ROOT, VIRTUAL_ROOT = -2, -1
MOST_NODES = 5_000
"""That a scene holds, and so that are laid out."""


class Documents(Section):
    name = "documents"

    files: list[int] = []
    titles: list[str] = []
    types: list[str] = []
    statuses: list[str] = []
    relevances: list[str] = []
    tags: list[list[str]] = []
    updated: list[int | None] = []
    """As the front matter gives it."""
    edge_sources: list[int] = []
    edge_targets: list[int] = []
    reference_sources: list[int] = []
    """One row for each document and each file that it links to, other documents too."""
    reference_files: list[int] = []
    reference_lines: list[int] = []
    fault_sources: list[int] = []
    """One row for each link that leads nowhere, or that could not be checked."""
    fault_lines: list[int] = []
    fault_targets: list[str] = []
    fault_kinds: list[Fault] = []
    root: int = NO_ROOT
    """A document, `NO_ROOT` or `VIRTUAL_ROOT`."""
    virtual_root: str = ""
    virtual_targets: list[int] = []


class DocumentGraph(Section):
    """What is too slow to derive on read. For each document."""

    name = "document_graph"

    pageranks: list[int]
    """In billionths."""
    communities: list[int | None]
    """The largest is 0. A document with no edge has none."""
    xs: list[int | None]
    ys: list[int | None]


class DocumentTexts(Section):
    """Text taken from the documents. An export without source lacks this section."""

    name = "document_texts"

    summaries: list[str]
    term_documents: list[int]
    terms: list[str]
    term_kinds: list[Literal["wiki", "bold", "acronym"]]
    term_counts: list[int]
    prefixes: dict[str, float]
    """The configured folders whose sub-folders are names, each with its score."""
