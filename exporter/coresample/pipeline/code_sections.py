"""Lays an analysis out as the columns of the core's sections."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from coresample.extract.languages import LANGUAGES
from coresample.extract.languages.facts import Symbol
from coresample.extract.versions import versions
from coresample.pipeline.public_api_section import public_api_section
from coresample.pipeline.refactoring_sections import refactoring_sections
from coresample.pipeline.suite_sections import suite_sections
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.imports.links import ImportSite, Links
from query_core.dataset import sections
from query_core.dataset.complexity import LineCosts
from query_core.dataset.policy import Section
from query_core.dataset.sections import (
    ANONYMOUS,
    CONSTRUCTOR,
    DEFERRED,
    EXPORTED,
    FOR_TESTS,
    IMPLIED,
    INNER,
    INVOKED,
    RUNNABLE,
    TEST,
    TYPE_ONLY,
)
from query_core.support.roles import NON_PRODUCTION_ROLES, TEST_CODE

_MANIFESTS = tuple(ending for language in LANGUAGES for ending in language.manifests)

Column = list[int | float | None]


def code_sections(analysis: Analysis) -> list[Section]:
    """Return the sections about code, except for the calls, which are still being resolved."""
    files = analysis.files
    by_file = [file.facts.symbols for file in files]
    symbols = [symbol for group in by_file for symbol in group]
    return [
        sections.Files(
            ids=[file.id for file in files],
            roles=[file.role for file in files],
            languages=[_language_name(file) for file in files],
            skipped=[file.facts.skipped for file in files],
        ),
        sections.Symbols(
            counts=list(map(len, by_file)),
            names=[symbol.name for symbol in symbols],
            kinds=[symbol.kind for symbol in symbols],
            start_lines=[symbol.start_line for symbol in symbols],
            line_counts=list(map(_line_count, symbols)),
            parent_steps=[step for file in files for step in file.facts.parent_steps],
            flags=list(map(_flags, symbols)),
        ),
        sections.Descriptions(
            file_purposes=[file.facts.code.purpose if file.facts.code else "" for file in files],
            signatures=[symbol.signature for symbol in symbols],
            purposes=[symbol.purpose for symbol in symbols],
        ),
        sections.QuotedNames([row for row, symbol in enumerate(symbols) if symbol.named_by_string]),
        _line_hashes(files),
        *([_untracked(analysis)] if analysis.dirty else []),
        sections.Sketches([sketch for file in files for sketch in file.facts.sketches]),
        sections.Fingerprints(
            [s.signature_hash for s in symbols], [s.body_hash for s in symbols], [s.doc_hash for s in symbols]
        ),
        sections.FileMetrics(_with_values(_file_metrics(files))),
        sections.SymbolMetrics(_with_values(_symbol_metrics(symbols))),
        _line_costs(symbols),
        *refactoring_sections(symbols),
        public_api_section(analysis),
        *suite_sections(analysis),
        _imports(analysis.links, files),
        _references(analysis.links, files, by_file),
        sections.Packages(_package_roots(files)),
    ]


def inputs_section(analysis: Analysis) -> sections.Inputs:
    hashes = [file.facts.content_hash for file in analysis.files]
    return sections.Inputs(hashes, dict(sorted(analysis.consulted.items())), {}, versions())


def _line_hashes(files: list[AnalysedFile]) -> sections.LineHashes:
    hashes = {row: file.facts.line_hashes for row, file in enumerate(files) if file.facts.line_hashes}
    return sections.LineHashes(list(hashes), list(hashes.values()))


def _untracked(analysis: Analysis) -> sections.Untracked:
    return sections.Untracked(
        [row for row, file in enumerate(analysis.files) if file.path in analysis.listing.untracked]
    )


def _language_name(file: AnalysedFile) -> str:
    code, language = file.facts.code, file.language
    return (code.language or language.name) if code and language and not code.only_loads else ""


def _flags(symbol: Symbol) -> int:
    scope = EXPORTED * symbol.exported | INNER * symbol.inner | ANONYMOUS * symbol.anonymous
    testing = TEST * symbol.test | RUNNABLE * symbol.runnable
    return scope | testing | CONSTRUCTOR * symbol.constructor | INVOKED * symbol.invoked


def _line_count(symbol: Symbol) -> int:
    return symbol.end_line - symbol.start_line + 1


def _with_values(columns: dict[str, Column]) -> dict[str, Column]:
    return {name: column for name, column in columns.items() if any(value is not None for value in column)}


def _file_metrics(files: list[AnalysedFile]) -> dict[str, Column]:
    """Inline tests do not count, unless their whole file is test code."""
    test_lines = [0 if file.role in TEST_CODE else file.facts.test_loc for file in files]
    by_file = [
        [symbol for symbol in file.facts.symbols if not symbol.test] if lines else file.facts.symbols
        for file, lines in zip(files, test_lines, strict=True)
    ]

    def over_code(measure: Callable[[list[Symbol]], int | None]) -> Column:
        return [measure(symbols) if file.facts.code else None for file, symbols in zip(files, by_file, strict=True)]

    def scores(symbols: Iterable[Symbol], score: str) -> Iterable[int]:
        return map(attrgetter(score), (symbol.complexity for symbol in symbols if symbol.complexity))

    def highest(score: str) -> Column:
        return over_code(lambda symbols: max(scores(symbols, score), default=None))

    def total(score: str) -> Column:
        return over_code(lambda symbols: sum(scores((symbol for symbol in symbols if not symbol.inner), score)))

    return {
        "loc": [file.facts.loc and file.facts.loc - lines for file, lines in zip(files, test_lines, strict=True)],
        "inline_test_loc": [*test_lines] if any(test_lines) else [],
        "function_count": over_code(lambda symbols: sum(bool(s.complexity) and not s.anonymous for s in symbols)),
        "class_count": over_code(lambda symbols: sum(symbol.kind == "class" for symbol in symbols)),
        "cyclomatic_max": highest("cyclomatic"),
        "cognitive_max": highest("cognitive"),
        "max_nesting_depth": highest("nesting"),
        "cyclomatic_sum": total("cyclomatic"),
        "cognitive_sum": total("cognitive"),
    }


def _symbol_metrics(symbols: list[Symbol]) -> dict[str, Column]:
    scores = [symbol.complexity for symbol in symbols]
    return {
        "symbol_cyclomatic": [score.cyclomatic if score else None for score in scores],
        "symbol_cognitive": [score.cognitive if score else None for score in scores],
        "symbol_own_cognitive": [score.own_cognitive if score else None for score in scores],
        "symbol_parameters": [score.parameters if score else None for score in scores],
        "symbol_largest_condition": [score.largest_condition if score else None for score in scores],
        "symbol_max_nesting": [score.nesting if score else None for score in scores],
        "symbol_loc": [_line_count(symbol) if symbol.complexity else None for symbol in symbols],
    }


def _line_costs(symbols: list[Symbol]) -> LineCosts:
    return LineCosts(
        counts=[len(symbol.line_costs) for symbol in symbols],
        line_offsets=[entry.line - symbol.start_line for symbol in symbols for entry in symbol.line_costs],
        costs=[entry.cost for symbol in symbols for entry in symbol.line_costs],
        constructs=[entry.construct for symbol in symbols for entry in symbol.line_costs],
    )


def _imports(links: Links, files: list[AnalysedFile]) -> sections.Imports:
    rows = {file.path: row for row, file in enumerate(files)}
    externals = sorted({edge.target for edge in links.edges if edge.external})
    external_rows = {external: row for row, external in enumerate(externals, len(files))}
    numbered = sorted(
        ((rows[edge.source], (external_rows if edge.external else rows)[edge.target], edge) for edge in links.edges),
        key=lambda entry: (entry[0], entry[1], entry[2].kind),
    )
    edges = [edge for _, _, edge in numbered]
    sites = [site for edge in edges for site in edge.sites]
    return sections.Imports(
        externals=externals,
        sources=[source for source, _, _ in numbered],
        targets=[target for _, target, _ in numbered],
        kinds=[edge.kind for edge in edges],
        weights=[edge.weight for edge in edges],
        specifiers=[edge.specifier for edge in edges],
        site_counts=[len(edge.sites) for edge in edges],
        site_start_lines=[site.start_line for site in sites],
        site_line_counts=[site.end_line - site.start_line + 1 for site in sites],
        site_flags=list(map(_site_flags, sites)),
        unresolved_sources=[rows[entry.source] for entry in links.unresolved],
        unresolved_specifiers=[entry.specifier for entry in links.unresolved],
        unresolved_lines=[entry.line for entry in links.unresolved],
    )


def _site_flags(site: ImportSite) -> int:
    return TYPE_ONLY * site.type_only | DEFERRED * site.deferred | IMPLIED * site.implied | FOR_TESTS * site.for_tests


def _references(links: Links, files: list[AnalysedFile], by_file: list[list[Symbol]]) -> sections.References:
    rows = {file.path: row for row, file in enumerate(files)}
    indexes = {
        target: {symbol.name: index for index, symbol in enumerate(by_file[rows[target]])}
        for target in {reference.target for reference in links.references}
    }
    table = sorted((rows[r.source], rows[r.target], indexes[r.target][r.symbol], r.weight) for r in links.references)
    return sections.References(*([row[column] for row in table] for column in range(4)))


def _package_roots(files: list[AnalysedFile]) -> list[str]:
    """Return the folders below the top that hold a manifest, in production code."""
    own = (file.id for file in files if file.role not in NON_PRODUCTION_ROLES)
    return sorted({path.rpartition("/")[0] for path in own if "/" in path and path.endswith(_MANIFESTS)})
