"""The sections of the Markdown link graph. Documents are numbered in the order of their files."""

from itertools import compress
from typing import Literal, Self

from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section, blanked, hashed_placeholder
from query_core.support.ids import shown_path

Fault = Literal["missing_file", "missing_heading", "ambiguous", "not_checked"]

NO_ROOT, VIRTUAL_ROOT = -2, -1
MOST_NODES = 5_000
"""The most documents that the graph shows, and therefore the most that are laid out."""


_UNREAD_FORMATS = (
    ".rst", ".rest", ".adoc", ".asciidoc", ".org", ".textile", ".rdoc", ".pod", ".mediawiki", ".qmd", ".rmd", ".mdoc",
    ".svx", ".ipynb",
)  # fmt: skip


def unread_format(path: str) -> str | None:
    """Return the extension of a document whose links are not checked, and None for any other file."""
    lowered = path.lower()
    return lowered[lowered.rindex(".") :] if lowered.endswith(_UNREAD_FORMATS) else None


def title_from_id(file_id: str) -> str:
    """Return the title of a document that has none: its file's name without the extension."""
    name = file_id.rpartition("/")[2]
    stem = name.rpartition(".")[0]
    return shown_path(stem if stem.strip(".") else name)


class Documents(Section):
    name = "documents"
    privacy = Privacy.QUOTES

    files: list[int] = []
    titles: list[str] = []
    types: list[str] = []
    statuses: list[str] = []
    relevances: list[str] = []
    tags: list[list[str]] = []
    updated: list[int | None] = []
    """The date that the front matter gives."""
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

    def redacted(self, redaction: Redaction) -> Self:
        """A withheld document keeps its path, its dates, its links to files, and whether it is archived."""
        if not (withheld := redaction.withheld_documents):
            return self
        titles, types, statuses, tags = [*self.titles], [*self.types], [*self.statuses], [*self.tags]
        for row in withheld:
            titles[row], types[row], tags[row] = title_from_id(redaction.file_ids[self.files[row]]), "note", []
            statuses[row] = "archived" if statuses[row] == "archived" else "active"
        faults = zip(self.fault_sources, self.fault_targets, strict=True)
        return replace(
            self,
            titles=titles,
            types=types,
            statuses=statuses,
            tags=tags,
            relevances=blanked(self.relevances, withheld),
            fault_targets=[hashed_placeholder(target) if source in withheld else target for source, target in faults],
        )


class DocumentNavigation(Section):
    """What the navigation of the repository's sites says about its documents."""

    name = "document_navigation"
    privacy = Privacy.QUOTES

    entries: list[int] = []
    """The documents that a reader finds without a link from Markdown, as through a sidebar."""
    unlisted: list[int] = []
    """The pages of a site whose navigation was read, and lacks them."""
    exempt: list[int] = []
    """The documents that are kept out of the navigation on purpose."""
    unjudged: list[int] = []
    """The documents that something which was not read may lead to."""
    unjudged_reasons: list[str] = []
    fault_files: list[int] = []
    """One row for each entry of a config's navigation that leads to no page."""
    fault_lines: list[int] = []
    fault_targets: list[str] = []
    fault_kinds: list[Fault] = []

    def redacted(self, redaction: Redaction) -> Self:
        faults = zip(self.fault_files, self.fault_targets, strict=True)
        targets = [hashed_placeholder(each) if file in redaction.withheld_files else each for file, each in faults]
        return self if targets == self.fault_targets else replace(self, fault_targets=targets)


class DocumentGraph(Section):
    """The graph's figures for each document, which would be too slow to derive on read."""

    name = "document_graph"
    privacy = Privacy.FIGURES

    pageranks: list[int]
    """Each document's PageRank, in billionths."""
    communities: list[int | None]
    """The largest community is number 0. A document with no edge is in none."""
    xs: list[int | None]
    ys: list[int | None]


class DocumentTexts(Section):
    """Text taken from the documents. An export without source lacks this section."""

    name = "document_texts"
    privacy = Privacy.SOURCE

    summaries: list[str]
    term_documents: list[int]
    terms: list[str]
    term_kinds: list[Literal["wiki", "bold", "acronym"]]
    term_counts: list[int]
    prefixes: dict[str, float]
    """The configured folders whose sub-folders are names, each with its score."""

    def redacted(self, redaction: Redaction) -> Self:
        if not (withheld := redaction.withheld_documents):
            return self
        kept = [document not in withheld for document in self.term_documents]
        return replace(
            self,
            summaries=blanked(self.summaries, withheld),
            term_documents=list(compress(self.term_documents, kept)),
            terms=list(compress(self.terms, kept)),
            term_kinds=list(compress(self.term_kinds, kept)),
            term_counts=list(compress(self.term_counts, kept)),
        )
