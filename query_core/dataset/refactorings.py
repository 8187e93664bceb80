"""The sections that say how each complex function could be simplified. Lines count from the symbol's first line."""

from typing import Literal, Self, get_args

from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section, blanked

GuardKind = Literal["return", "continue", "invert", "drop-else"]

GUARD_KINDS: tuple[GuardKind, ...] = get_args(GuardKind)


class Extractions(Section):
    """One row for each run of statements that could become a function. A symbol's best run comes first."""

    name = "extractions"
    privacy = Privacy.FIGURES
    rows = ("symbol", "file")

    analysed: list[bool]
    """Whether each symbol was searched for extractions and guard clauses."""
    counts: list[int]
    """How many rows belong to each symbol."""
    start_offsets: list[int]
    end_offsets: list[int]
    input_counts: list[int]
    output_counts: list[int]
    complexities_after: list[int]
    extracted_complexities: list[int]
    awaits: list[bool]
    propagate_errors: list[bool]


class ExtractionVariables(Section):
    """The names of the extractions' variables. They are source text, so an export without source lacks this section."""

    name = "extraction_variables"
    privacy = Privacy.SOURCE
    rows = ("symbol", "file")

    names: list[str]
    """For each symbol: the inputs and then the outputs of each of its extractions, separated by commas."""

    def redacted(self, redaction: Redaction) -> Self:
        withheld = redaction.withheld_symbols
        return replace(self, names=blanked(self.names, withheld)) if redaction.withheld_files else self


class GuardClauses(Section):
    """One row for each function with an `if` that could become a guard clause."""

    name = "guard_clauses"
    privacy = Privacy.FIGURES
    rows = ("symbol", "file")

    counts: list[int]
    """How many rows belong to each symbol, which is 0 or 1."""
    kinds: list[int]
    """An index into `GUARD_KINDS`."""
    line_offsets: list[int]
    start_offsets: list[int]
    end_offsets: list[int]
    complexities_after: list[int]
