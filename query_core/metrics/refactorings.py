"""Reads the extractions and the guard clause that were found for a function at export."""

from itertools import islice

from query_core.contract.results import Result
from query_core.dataset.refactorings import GUARD_KINDS, Extractions, ExtractionVariables, GuardClauses, GuardKind
from query_core.model.snapshot import Snapshot


class Extraction(Result, kw_only=True):
    start_line: int
    end_line: int
    inputs: list[str] | None
    """The variables that the new function takes. Null if the export does not have this file's source text."""
    outputs: list[str] | None
    """The variables that the new function returns. Null under the same condition."""
    input_count: int
    output_count: int
    complexity_after: int
    """The function's own cognitive complexity once these lines, and no others, are replaced by a call."""
    extracted_complexity: int
    """The new function's own cognitive complexity."""
    awaits: bool
    """Whether the lines use `await`, so that the new function must be asynchronous."""
    propagates_errors: bool
    """Whether the lines use Rust's `?`, so that the new function must be fallible and its call needs `?` too."""


class GuardClause(Result, kw_only=True):
    kind: GuardKind
    """`return` or `continue`: invert the condition, and leave early with that statement. `invert`: the `else` branch
    ends in a jump, so invert the condition and put that branch first. `drop-else`: the first branch ends in a jump."""
    line: int
    """The line of the `if`."""
    start_line: int
    """The first of the lines that lose a level of nesting."""
    end_line: int
    complexity_after: int
    """The function's own cognitive complexity after this change alone."""


def extractions(snapshot: Snapshot, symbol: int) -> list[Extraction] | None:
    """Return a symbol's extractions, best first, or None if the symbol was not searched for any."""
    table = snapshot.sections.get(Extractions)
    if table is None or not table.analysed[symbol]:
        return None
    variables = snapshot.sections.get(ExtractionVariables)
    names = filter(None, variables.names[symbol].split(",") if variables else ())

    def take(count: int) -> list[str] | None:
        taken = list(islice(names, count))
        return taken if len(taken) == count else None

    first_line, first_row = snapshot.tree.symbols.start_lines[symbol], sum(table.counts[:symbol])
    return [
        Extraction(
            start_line=first_line + table.start_offsets[row],
            end_line=first_line + table.end_offsets[row],
            inputs=take(table.input_counts[row]),
            outputs=take(table.output_counts[row]),
            input_count=table.input_counts[row],
            output_count=table.output_counts[row],
            complexity_after=table.complexities_after[row],
            extracted_complexity=table.extracted_complexities[row],
            awaits=table.awaits[row],
            propagates_errors=table.propagate_errors[row],
        )
        for row in range(first_row, first_row + table.counts[symbol])
    ]


def guard_clause(snapshot: Snapshot, symbol: int) -> GuardClause | None:
    table = snapshot.sections.get(GuardClauses)
    if table is None or not table.counts[symbol]:
        return None
    first_line, row = snapshot.tree.symbols.start_lines[symbol], sum(table.counts[:symbol])
    return GuardClause(
        kind=GUARD_KINDS[table.kinds[row]],
        line=first_line + table.line_offsets[row],
        start_line=first_line + table.start_offsets[row],
        end_line=first_line + table.end_offsets[row],
        complexity_after=table.complexities_after[row],
    )
