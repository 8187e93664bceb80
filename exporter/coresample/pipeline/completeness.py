"""Says what an analysis left out, and whether that makes it incomplete."""

from collections import Counter

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages.syntax import DEEPEST_TREE
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.roles import is_fixture
from coresample.inputs.files.content import LARGEST_FILE
from coresample.inputs.git.repository import Repository
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.call_graph import CallGraph
from query_core.dataset.sections import Completeness, PartCompleteness, Reason, SkippedFile, SourceGaps
from query_core.support.formatting import counted

# Each text follows "3 files" in a message. docs/limits.md lists every code.
SOURCE_CODES = {
    "syntax_error": "that we could not parse in full; what parses was kept",
    "unparsed_type": "with a type or a field that we could not parse, which hides no function, import or call",
    "unread_macro": "with functions inside a macro whose body we could not read",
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
    "unread_notebook": "of notebooks in another language than Python, or in Git LFS, whose code is not read",
    "skipped_cell": "of notebooks with a cell that we could not parse and that declares nothing; the rest was read",
    "call_bound": "with calls that were left undetermined, because following them reached a bound",
}
_BESIDE_NOTES = (".svg", ".css", ".json", ".yml", ".yaml", ".toml", ".txt", ".csv", ".canvas", ".base", "license")
_FAILURES = {"syntax_error", "unread_macro", "too_large", "too_deep", "unreadable", "parser_failed", "binary"}


def completeness(analysis: Analysis, graph: CallGraph, history: PartCompleteness) -> Completeness:
    skipped, reasons = [], Counter[str]()
    notes = Counter(
        excluded=analysis.excluded,
        not_followed=len(analysis.listing.links),
        broken_manifest=len(analysis.links.warnings),
        call_bound=graph.bounded_files,
    )
    for file in analysis.files:
        code, error_line = _gap(file.facts)
        # A check still names a file whose errors are harmless, so it stays among the skipped files as `syntax_error`.
        counted_as = "unparsed_type" if _has_only_harmless_errors(file) else code
        is_failure = counted_as in _FAILURES and _matters(file)
        (reasons if is_failure else notes)[counted_as] += 1
        if is_failure or code not in ("", "no_extractor", "binary"):
            skipped.append(SkippedFile(file.id, code, error_line))
    analysed = any(file.facts.code for file in analysis.files)
    source = PartCompleteness("incomplete" if reasons else "complete", _as_reasons(reasons), _as_notes(notes, reasons))
    if not analysed and not _is_a_folder_of_notes(analysis.files):
        source.state = "unable"
        source.reasons.append(Reason("no_code", 0, "No file in a supported language was analysed."))
    imports = dict(analysis.links.import_counts)
    return Completeness(source, history, PartCompleteness("complete", [], []), skipped, imports, dict(graph.counts))


def _gap(facts: FileFacts) -> tuple[str, int | None]:
    """Return the code for what was not read of a file, which is empty if all was, and the line where that starts."""
    if facts.document:
        line, _ = facts.document.front.problem or (None, "")
        return "unread_markdown" if line else "", line
    if facts.skipped or not facts.code:
        return facts.skipped or ("unread_notebook" if facts.kernel else "no_extractor"), None
    lines = {
        "syntax_error": facts.code.syntax_error_line,
        "unread_macro": facts.code.unread_macro_line,
        "skipped_cell": facts.code.skipped_cell_line,
    }
    return next(((code, line) for code, line in lines.items() if line), ("", None))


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
        if file.generated_by and (file.language or is_markdown(file.path)):
            gaps.generated_files.append(row)
            gaps.generated_causes.append(file.generated_by)
    if gaps.missing_files and repository:
        gaps.fetch_advice = repository.refetch_advice()
    return gaps


def _has_only_harmless_errors(file: AnalysedFile) -> bool:
    code = file.facts.code
    return code is not None and code.errors_are_harmless and not code.unread_macro_line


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
    return bool(file.language) and not is_exempt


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
