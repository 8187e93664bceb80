"""Lays the suggestions for complex functions out as the columns of the core's sections."""

from coresample.extract.languages.facts import Symbol
from query_core.dataset.policy import Section
from query_core.dataset.refactorings import GUARD_KINDS, Extractions, ExtractionVariables, GuardClauses


def refactoring_sections(symbols: list[Symbol]) -> list[Section]:
    by_symbol = [symbol.advice.extractions if symbol.advice else [] for symbol in symbols]
    runs = [(symbol.start_line, run) for symbol, found in zip(symbols, by_symbol, strict=True) for run in found]
    guards = [(symbol.start_line, symbol.advice.guard) for symbol in symbols if symbol.advice and symbol.advice.guard]
    return [
        Extractions(
            analysed=[symbol.advice is not None for symbol in symbols],
            counts=list(map(len, by_symbol)),
            start_offsets=[run.start_line - first_line for first_line, run in runs],
            end_offsets=[run.end_line - first_line for first_line, run in runs],
            input_counts=[len(run.inputs) for _, run in runs],
            output_counts=[len(run.outputs) for _, run in runs],
            complexities_after=[run.complexity_after for _, run in runs],
            extracted_complexities=[run.extracted_complexity for _, run in runs],
            awaits=[run.awaits for _, run in runs],
            propagate_errors=[run.propagates_errors for _, run in runs],
        ),
        ExtractionVariables(
            [",".join(name for run in found for name in (*run.inputs, *run.outputs)) for found in by_symbol]
        ),
        GuardClauses(
            counts=[int(bool(symbol.advice and symbol.advice.guard)) for symbol in symbols],
            kinds=[GUARD_KINDS.index(guard.kind) for _, guard in guards],
            line_offsets=[guard.line - first_line for first_line, guard in guards],
            start_offsets=[guard.start_line - first_line for first_line, guard in guards],
            end_offsets=[guard.end_line - first_line for first_line, guard in guards],
            complexities_after=[guard.complexity_after for _, guard in guards],
        ),
    ]
