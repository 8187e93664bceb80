"""The sections of a snapshot that describe its code and its history. `policy.py` says what each one declares.

A section is a table of columns, and the manifest lists it by its `name`. Files are numbered in the order of their ids.
Symbols and change rows follow that order, and record only how many belong to each file. A folder is therefore one range
in every table, and an edit to one file leaves the bytes of the other files' rows as they were.
"""

from operator import mul
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset.policy import Changed, Privacy, Redaction, Section, blanked, hashed_placeholder

# Bits of `Symbols.flags`.
EXPORTED, INNER, ANONYMOUS, CONSTRUCTOR, INVOKED, TEST, RUNNABLE = 1, 2, 4, 8, 16, 32, 64
# Bits of `Imports.site_flags`.
TYPE_ONLY, DEFERRED, IMPLIED, FOR_TESTS = 1, 2, 4, 8

# The values of `CommitKinds.kinds`.
OTHER, FIX, TIDYING = 0, 1, 2
# The values of `Withheld.reasons`.
BY_CONFIG, FOR_AUTHORS = "withheld-by-config", "withheld-with-authors"
FOR_SECRETS, UNTRACKED = "withheld-for-secrets", "untracked"


class Files(Section):
    name = "files"
    privacy = Privacy.FIGURES
    rows = ("file",)

    ids: list[str]
    roles: list[str]
    languages: list[str]
    """Each file's language, which is empty if no extractor read it."""
    skipped: list[str]
    """Why each file was not analysed, which is empty if it was."""


class Inputs(Section):
    """Everything that the analysis depends on. The snapshot's digest is a hash of this and the file ids."""

    name = "inputs"
    privacy = Privacy.FIGURES
    rows = ("file",)

    content_hashes: list[bytes]
    """Each file's SHA-256; empty if it could not be read."""
    consulted: dict[str, bytes]
    """The SHA-256 of each config file that was looked for; empty if it was missing."""
    options: dict[str, str]
    versions: dict[str, str]


class Symbols(Section):
    name = "symbols"
    privacy = Privacy.QUOTES
    rows = ("symbol", "file")

    counts: list[int]
    """How many rows belong to each file."""
    names: list[str]
    kinds: list[str]
    start_lines: list[int]
    line_counts: list[int]
    parent_steps: list[int]
    """How many rows back the parent symbol stands; 0 when the parent is the file."""
    flags: list[int]

    def redacted(self, redaction: Redaction) -> Self:
        renamed = redaction.symbol_names
        return replace(self, names=[renamed.get(row, name) for row, name in enumerate(self.names)]) if renamed else self


class Descriptions(Section):
    """Text taken from the source. An export without source lacks this section."""

    name = "descriptions"
    privacy = Privacy.SOURCE
    rows = ("symbol", "file")

    file_purposes: list[str]
    signatures: list[str]
    purposes: list[str]

    def redacted(self, redaction: Redaction) -> Self:
        if not redaction.withheld_files:
            return self
        return replace(
            self,
            file_purposes=blanked(self.file_purposes, redaction.withheld_files),
            signatures=blanked(self.signatures, redaction.withheld_symbols),
            purposes=blanked(self.purposes, redaction.withheld_symbols),
        )


class Withheld(Section):
    """The files of which an export carries no text. Only an export that withholds some file has this section."""

    name = "withheld"
    privacy = Privacy.FIGURES

    files: list[int]
    reasons: list[str]


class QuotedNames(Section):
    """The symbols whose names are taken from a string without its quotes, such as a dictionary's key."""

    name = "quoted_names"
    privacy = Privacy.STORE_ONLY

    symbols: list[int]


class FormerPaths(Section):
    """One row for each path that a renamed file has had. `no_source` follows a file by them."""

    name = "former_paths"
    privacy = Privacy.STORE_ONLY

    files: list[int]
    ids: list[str]


class Untracked(Section):
    """The files that git did not know when the snapshot was taken. Only a snapshot of a dirty working tree has it."""

    name = "untracked"
    privacy = Privacy.STORE_ONLY
    not_replayed = ""

    files: list[int]


class NoSource(Section):
    """The `no_source` patterns that held for the snapshot, as one list for each config. Absent if there were none."""

    name = "no_source"
    privacy = Privacy.STORE_ONLY
    not_replayed = ""

    configs: list[list[str]]


class LineHashes(Section):
    """For each file with a syntax error, the hashes of its lines, which tell what the error may have hidden."""

    name = "line_hashes"
    privacy = Privacy.FIGURES
    only_for_comparing = True

    files: list[int]
    hashes: list[list[int]]

    def thinned(self, changed: Changed) -> Self:
        return replace(
            self, hashes=[own * changed.files[file] for file, own in zip(self.files, self.hashes, strict=True)]
        )


class Sketches(Section):
    """A sample of each symbol's lines, by which it is recognised after a move or a rename."""

    name = "sketches"
    privacy = Privacy.FIGURES
    only_for_comparing = True
    rows = ("symbol", "file")

    sketches: list[bytes]
    """An export leaves it empty for a symbol that keeps its id in all of its snapshots."""

    def thinned(self, changed: Changed) -> Self:
        return replace(self, sketches=list(map(mul, self.sketches, changed.symbols)))


class Fingerprints(Section):
    """For each symbol, hashes that change with its code. An export has 0 where all its snapshots share the file."""

    name = "fingerprints"
    privacy = Privacy.FIGURES
    only_for_comparing = True
    rows = ("symbol", "file")

    signatures: list[int]
    bodies: list[int]
    """The hash of the body without its doc string."""
    docs: list[int]

    def thinned(self, changed: Changed) -> Self:
        columns = (self.signatures, self.bodies, self.docs)
        return type(self)(*(list(map(mul, hashes, changed.symbol_files)) for hashes in columns))


class FileMetrics(Section):
    name = "file_metrics"
    privacy = Privacy.FIGURES
    rows = ("file",)

    columns: dict[str, list[int | float | None]]


class SymbolMetrics(Section):
    name = "symbol_metrics"
    privacy = Privacy.FIGURES
    rows = ("symbol", "file")

    columns: dict[str, list[int | float | None]]


class Imports(Section):
    """One row for each import edge, sorted by source, then one for each statement behind an edge."""

    name = "imports"
    privacy = Privacy.QUOTES

    externals: list[str]
    sources: list[int]
    targets: list[int]
    """A file's number, or the number of files plus an index into `externals`."""
    kinds: list[str]
    weights: list[int]
    specifiers: list[str]
    site_counts: list[int]
    site_start_lines: list[int]
    site_line_counts: list[int]
    site_flags: list[int]
    unresolved_sources: list[int]
    unresolved_specifiers: list[str]
    unresolved_lines: list[int]

    def redacted(self, redaction: Redaction) -> Self:
        """A withheld file's import keeps the file or package that it leads to, and loses its spelling."""
        if not (withheld := redaction.withheld_files):
            return self
        ids = [*redaction.file_ids, *self.externals]
        edges = zip(self.sources, self.targets, self.specifiers, strict=True)
        unresolved = zip(self.unresolved_sources, self.unresolved_specifiers, strict=True)
        return replace(
            self,
            specifiers=[ids[target] if source in withheld else written for source, target, written in edges],
            unresolved_specifiers=[
                hashed_placeholder(written) if source in withheld else written for source, written in unresolved
            ],
        )


class References(Section):
    """One row for each symbol that a file imports and uses, sorted by source."""

    name = "references"
    privacy = Privacy.FIGURES

    sources: list[int]
    target_files: list[int]
    target_places: list[int]
    """The symbol's index among those of its file."""
    weights: list[int]


class Changes(Section):
    """Non-merge commits, parents first, and one row for each file that a commit touched. Absent without git.

    A file's rows are sorted by commit.
    """

    name = "changes"
    privacy = Privacy.FIGURES

    commit_times: list[int]
    commit_authors: list[int]
    row_counts: list[int]
    """How many rows belong to each file."""
    row_commits: list[int]
    row_added: list[int]
    row_deleted: list[int]
    birth_times: list[int | None]
    """For each file: when it first appeared, under any name. Null if that is not known."""
    lines_since: int | None
    """Rows of commits before this time hold 0 lines, as they were not counted. Null when all were."""
    cut_off_at: int | None
    """The time of the newest commit whose parents a shallow clone lacks."""


class CommitKinds(Section):
    """One row for each commit of `Changes`. It holds no text, so an export that hides commit subjects keeps it."""

    name = "commit_kinds"
    privacy = Privacy.FIGURES

    kinds: list[int]
    """What the commit's subject says that it did."""
    file_counts: list[int]
    """How many files the commit touched, including those that the snapshot lacks."""


class HistoryGaps(Section):
    """What could not be read, because the repository lacked trees or blobs. Absent if it lacked none."""

    name = "history_gaps"
    privacy = Privacy.FIGURES

    uncounted_rows: list[int]
    """The rows of `Changes` that hold 0 lines because a blob was missing."""
    unread_times: list[int]
    """The times of the commits whose changed files are unknown."""
    advice: str
    """A sentence that tells how to get the missing objects."""


class HistoryInputs(Section):
    """The inputs from which a snapshot's history can be read again. They are not part of the digest."""

    name = "history_inputs"
    privacy = Privacy.FIGURES

    tip: str
    """The newest commit of the run that made the snapshot."""
    cut_offs: list[str]
    lines_since: int | None
    functions_since: int | None
    consulted: dict[str, bytes]
    """The SHA-256 of the mailmap and the list of ignored commits; empty if there was none."""
    as_of: int | None


class Authors(Section):
    name = "authors"
    privacy = Privacy.QUOTES

    names: list[str]
    bots: list[bool]

    def redacted(self, redaction: Redaction) -> Self:
        return self.numbered() if redaction.hide_authors else self

    def numbered(self) -> Self:
        names = [f"{'Bot' if bot else 'Author'} {number}" for number, bot in enumerate(self.bots, 1)]
        return replace(self, names=names)


class CoAuthors(Section):
    """One row for each co-author of a commit other than its author, sorted by commit. Older snapshots lack it."""

    name = "co_authors"
    privacy = Privacy.FIGURES

    commits: list[int]
    authors: list[int]
    agents: list[int]
    """The bots of `Authors` that are coding agents."""


class CommitLog(Section):
    """The commits whose lines were counted."""

    name = "commit_log"
    privacy = Privacy.QUOTES

    commits: list[int]
    hashes: list[bytes]
    """Each commit's abbreviated hash."""
    subjects: list[str]

    def redacted(self, redaction: Redaction) -> Self:
        return replace(self, subjects=[""] * len(self.subjects)) if redaction.hide_authors else self


class Lineages(Section):
    """For each file, a key that stays the same while the file is edited and moved. Empty if it has no history."""

    name = "lineages"
    privacy = Privacy.FIGURES
    only_for_comparing = True
    rows = ("file",)

    keys: list[bytes]


class FunctionChanges(Section):
    """The lines that each commit changed in each symbol of the hottest files. Sorted by symbol, then commit."""

    name = "function_changes"
    privacy = Privacy.FIGURES

    measured_files: list[int]
    since: int | None
    """Commits before this time were not read. Null when all were."""
    symbols: list[int]
    commits: list[int]
    added: list[int]
    deleted: list[int]
    creating_rows: list[int] = []
    """The rows whose commit first wrote the symbol."""
    moving_rows: list[int] = []
    """The rows whose commit moved or renamed the symbol."""


class Reason(Struct):
    code: str
    count: int
    message: str


class PartCompleteness(Struct):
    state: Literal["complete", "incomplete", "unable"]
    reasons: list[Reason]
    notes: list[Reason]
    """The limits that do not make the analysis incomplete."""


class SkippedFile(Struct, omit_defaults=True):
    id: str
    code: str
    line: int | None = None


class Completeness(Section, rename="camel"):
    """What was not analysed, and why."""

    name = "completeness"
    privacy = Privacy.FIGURES

    source: PartCompleteness
    history: PartCompleteness
    tools: PartCompleteness
    skipped_files: list[SkippedFile]
    imports: dict[str, int]
    calls: dict[str, int] | None
    """The number of call sites in each state, or null if calls were not looked for."""

    def parts(self) -> tuple[PartCompleteness, ...]:
        return self.source, self.history, self.tools


class SourceGaps(Section):
    """What a comparison needs to know about the files that were not read in full, or that no rule judges."""

    name = "source_gaps"
    privacy = Privacy.FIGURES

    needed_files: list[int] = []
    """Files that were not read at all, and without which no verdict can be given."""
    missing_files: list[int] = []
    """Files whose content could not be read. Their blob ids still tell whether they changed."""
    missing_blobs: list[str] = []
    fetch_advice: str = ""
    error_files: list[int] = []
    """One row for each syntax error, with the line on which it starts and a hash of that line."""
    error_lines: list[int] = []
    error_hashes: list[int] = []
    generated_files: list[int] = []
    """Code and Markdown files with the role `generated`, and what gave each that role."""
    generated_causes: list[str] = []


class Exclusions(Section):
    """How the config hides changes since the earlier snapshots of the same run. Absent if it hides none."""

    name = "exclusions"
    privacy = Privacy.FIGURES
    not_replayed = "the list of changed files that the config hides, which was checked by its hash only"

    not_deleted: list[str]
    """The ids of files that only seem deleted: they were moved to an excluded path, or replaced by a link."""
    base_digest: str
    ids: list[str]
    """The changed files that a check of that baseline would have judged, and that are hidden now."""
    reasons: list[str]


class Packages(Section):
    """The folders that hold a package's manifest."""

    name = "packages"
    privacy = Privacy.FIGURES

    roots: list[str]
