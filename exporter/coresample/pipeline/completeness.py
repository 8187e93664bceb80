"""Says what an analysis left out, and whether that makes it incomplete."""

from collections import Counter

from coresample.extract.languages import language_of
from coresample.extract.languages.syntax import DEEPEST_TREE
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.roles import is_fixture
from coresample.inputs.files.content import LARGEST_FILE
from coresample.inputs.git.repository import Repository
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.call_graph import CallGraph
from query_core.dataset.sections import Completeness, PartCompleteness, Reason, SkippedFile, SourceGaps
from query_core.support.formatting import counted

# Each text follows "3 files" in a message. docs/completeness.md lists every code.
SOURCE_CODES = {
    "syntax_error": "with a syntax error; what parses was kept",
    "too_large": f"larger than {LARGEST_FILE // 1_000_000} MB, listed but not read",
    "too_deep": f"nested more than {DEEPEST_TREE:,} levels deep, listed with history only",
    "unreadable": "that could not be read",
    "parser_failed": "on which the parser failed",
    "binary": "of binary data, listed with history only",
    "minified": "minified, listed but not ranked",
    "lock_file": "of locked dependencies, listed but not ranked",
    "no_extractor": "of text with no extractor, given size and history only",
    "excluded": "excluded by the config",
    "not_followed": "skipped as a symbolic link or submodule",
    "broken_manifest": "of project settings that could not be used in full, so some imports may be unresolved",
    "unread_markdown": "of Markdown whose front matter or text could not be read in full",
    "call_bound": "with calls that were left undetermined, because following them reached a bound",
}
_BESIDE_NOTES = (".svg", ".css", ".json", ".yml", ".yaml", ".toml", ".txt", ".csv", ".canvas", ".base", "license")
_FAILURES = {"syntax_error", "too_large", "too_deep", "unreadable", "parser_failed", "binary"}


def completeness(analysis: Analysis, graph: CallGraph, history: PartCompleteness) -> Completeness:
    skipped, reasons = [], Counter[str]()
    notes = Counter(
        excluded=analysis.excluded,
        not_followed=len(analysis.listing.links),
        broken_manifest=len(analysis.links.warnings),
        call_bound=graph.bounded_files,
    )
    for file in analysis.files:
        error_line = file.facts.code.syntax_error_line if file.facts.code else None
        code = file.facts.skipped or ("syntax_error" if error_line else "" if file.facts.code else "no_extractor")
        if file.facts.document:
            error_line, _ = file.facts.document.front.problem or (None, "")
            code = "unread_markdown" if error_line else ""
        is_failure = code in _FAILURES and _matters(file)
        (reasons if is_failure else notes)[code] += 1
        if is_failure or code not in ("", "no_extractor", "binary"):
            skipped.append(SkippedFile(file.id, code, error_line))
    analysed = any(file.facts.code for file in analysis.files)
    source = PartCompleteness("incomplete" if reasons else "complete", _as_reasons(reasons), _as_notes(notes, reasons))
    if not analysed and not _is_a_folder_of_notes(analysis.files):
        source.state = "unable"
        source.reasons.append(Reason("no_code", 0, "No file in a supported language was analysed."))
    imports = dict(analysis.links.import_counts)
    return Completeness(source, history, PartCompleteness("complete", [], []), skipped, imports, dict(graph.counts))


def source_gaps(analysis: Analysis, repository: Repository | None) -> SourceGaps:
    gaps = SourceGaps()
    for row, file in enumerate(analysis.files):
        skipped, code = file.facts.skipped, file.facts.code
        if skipped and _is_needed(file, analysis):
            gaps.needed_files.append(row)
        if skipped == "unreadable" and file.location.disk_path is None:
            gaps.missing_files.append(row)
            gaps.missing_blobs.append(file.location.key)
        if code and code.syntax_error_lines:
            gaps.error_files += [row] * len(code.syntax_error_lines)
            gaps.error_lines += code.syntax_error_lines
            gaps.error_hashes += file.facts.error_hashes
        if file.generated_by and (language_of(file.path) or is_markdown(file.path)):
            gaps.generated_files.append(row)
            gaps.generated_causes.append(file.generated_by)
    if gaps.missing_files and repository:
        gaps.fetch_advice = repository.refetch_advice()
    return gaps


def _is_needed(file: AnalysedFile, analysis: Analysis) -> bool:
    """Besides code, a missing document or manifest would change findings: those on links and on imports."""
    if file.facts.skipped == "unreadable" and file.role != "generated":
        return _matters(file) or is_markdown(file.path) or file.id in analysis.consulted
    return _matters(file)


def _is_a_folder_of_notes(files: list[AnalysedFile]) -> bool:
    """Require mostly Markdown, so that a README does not make a project in an unsupported language look checked."""
    texts = [file for file in files if not file.facts.skipped and "/." not in f"/{file.path}"]
    others = [file for file in texts if not file.facts.document and not file.path.lower().endswith(_BESIDE_NOTES)]
    return sum(bool(file.facts.document) for file in texts) > max(1, 4 * len(others))


def _matters(file: AnalysedFile) -> bool:
    """Return whether a failure to read a file counts. Data, fixtures, templates and generated code are exempt."""
    is_exempt = file.role in ("fixture", "template", "generated") or is_fixture(file.path)
    return bool(language_of(file.path)) and not is_exempt


def _as_notes(notes: Counter[str], reasons: Counter[str]) -> list[Reason]:
    """Word the notes. One that has the same code as a reason says why its files are counted apart from those."""
    worded = _as_reasons(notes)
    for note in worded:
        if reasons[note.code]:
            note.message = f"Outside the product's code, {note.message}"
    return worded


def _as_reasons(counts: Counter[str]) -> list[Reason]:
    return [
        Reason(code, counts[code], f"{counted(counts[code], 'file')} {words}.")
        for code, words in SOURCE_CODES.items()
        if counts[code]
    ]
