"""The sections of a snapshot. Each is a table of columns, and is named in the manifest by its `name`.

Files are numbered in the order of their ids. Symbols and change rows follow that order, and say only how many belong to
each file. So a folder is one range in every table, and an edit to one file leaves the others' bytes as they were.
"""

from typing import ClassVar, Literal

from msgspec import Struct

Role = Literal[
    "generated", "lab", "test", "story", "fixture", "script", "entry", "barrel", "types", "config", "source"
]  # fmt: skip

# Bits of `Symbols.flags`.
EXPORTED, INNER, ANONYMOUS, CONSTRUCTOR, INVOKED, TEST = 1, 2, 4, 8, 16, 32
# Bits of `Imports.site_flags`.
TYPE_ONLY, DEFERRED, IMPLIED = 1, 2, 4


class Section(Struct):
    name: ClassVar[str]


class Files(Section):
    name = "files"

    ids: list[str]
    roles: list[str]
    languages: list[str]
    """Empty where no extractor reads the file."""
    skipped: list[str]
    """Why the file is listed but was not analysed, else empty."""


class Inputs(Section):
    """Everything that the analysis depends on. The snapshot's digest is a hash of this and the file ids."""

    name = "inputs"

    content_hashes: list[bytes]
    """Each file's SHA-256; empty if it could not be read."""
    consulted: dict[str, bytes]
    """The SHA-256 of each config file that was looked for; empty if it was missing."""
    options: dict[str, str]
    versions: dict[str, str]


class Symbols(Section):
    name = "symbols"

    counts: list[int]
    """For each file."""
    names: list[str]
    kinds: list[str]
    start_lines: list[int]
    line_counts: list[int]
    parent_steps: list[int]
    """How many rows back the parent symbol stands; 0 when the parent is the file."""
    flags: list[int]


class Descriptions(Section):
    """Text taken from the source. An export without source lacks this section."""

    name = "descriptions"

    file_purposes: list[str]
    signatures: list[str]
    purposes: list[str]


class Withheld(Section):
    """In an export: the files whose text and descriptions it never carries. Absent if there are none."""

    name = "withheld"

    files: list[int]
    reasons: list[str]


class Sketches(Section):
    """A sample of each symbol's lines, by which it is known again after a move or a rename."""

    name = "sketches"

    sketches: list[bytes]
    """An export leaves it empty for a symbol that keeps its id in all of its snapshots."""


class Fingerprints(Section):
    """For each symbol, hashes that change with its code. An export has 0 where all its snapshots share the file."""

    name = "fingerprints"

    signatures: list[int]
    bodies: list[int]
    """Without the doc string."""
    docs: list[int]


class FileMetrics(Section):
    name = "file_metrics"

    columns: dict[str, list[int | float | None]]


class SymbolMetrics(Section):
    name = "symbol_metrics"

    columns: dict[str, list[int | float | None]]


class Imports(Section):
    """One row for each import edge, sorted by source, then one for each statement behind an edge."""

    name = "imports"

    externals: list[str]
    sources: list[int]
    targets: list[int]
    """A file's number, or the number of files plus a place in `externals`."""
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


class References(Section):
    """One row for each symbol that a file imports and uses, sorted by source."""

    name = "references"

    sources: list[int]
    target_files: list[int]
    target_places: list[int]
    """The symbol's place among those of its file."""
    weights: list[int]


class Changes(Section):
    """Non-merge commits, parents first, and one row for each file that a commit touched. Absent without git.

    A file's rows are sorted by commit.
    """

    name = "changes"

    commit_times: list[int]
    commit_authors: list[int]
    row_counts: list[int]
    """For each file."""
    row_commits: list[int]
    row_added: list[int]
    row_deleted: list[int]
    birth_times: list[int | None]
    """For each file: when it first appeared, under any name. Null if that is not known."""
    lines_since: int | None
    """Rows of commits before this time hold 0 lines, as they were not counted. Null when all were."""
    cut_off_at: int | None
    """The time of the newest commit whose parents a shallow clone lacks."""


class HistoryInputs(Section):
    """What it takes to read a snapshot's history again. It is no part of the digest."""

    name = "history_inputs"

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

    names: list[str]
    bots: list[bool]


class CommitLog(Section):
    """The commits whose lines were counted."""

    name = "commit_log"

    commits: list[int]
    hashes: list[bytes]
    """Abbreviated."""
    subjects: list[str]


class Lineages(Section):
    """For each file, a key that stays the same while the file is edited and moved. Empty if it has no history."""

    name = "lineages"

    keys: list[bytes]


class FunctionChanges(Section):
    """The lines that each commit changed in each symbol of the hottest files. Sorted by symbol, then commit."""

    name = "function_changes"

    measured_files: list[int]
    since: int | None
    """Commits before this time were not read. Null when all were."""
    symbols: list[int]
    commits: list[int]
    added: list[int]
    deleted: list[int]


class Reason(Struct):
    code: str
    count: int
    message: str


class Coverage(Struct):
    state: Literal["complete", "incomplete", "unable"]
    reasons: list[Reason]
    notes: list[Reason]
    """Limits that leave the state complete."""


class SkippedFile(Struct, omit_defaults=True):
    id: str
    code: str
    line: int | None = None


class Completeness(Section, rename="camel"):
    """What was not analysed, and why."""

    name = "completeness"

    source: Coverage
    history: Coverage
    tools: Coverage
    skipped_files: list[SkippedFile]
    imports: dict[str, int]
    calls: dict[str, int] | None
    """Null when calls were not looked for."""

    def parts(self) -> tuple[Coverage, ...]:
        return self.source, self.history, self.tools


class Packages(Section):
    """The folders that hold a package's manifest."""

    name = "packages"

    roots: list[str]
