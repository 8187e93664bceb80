"""Says what an analysis left out, and whether that makes it incomplete."""

from collections import Counter

from exporter.analysis.analysed import AnalysedFile, Analysis
from exporter.analysis.roles import is_fixture
from exporter.files.content import LARGEST_FILE
from exporter.languages import language_of
from exporter.languages.syntax import DEEPEST_TREE
from query_core.dataset.sections import Completeness, Coverage, Reason, SkippedFile
from query_core.prose import counted

# What follows "3 files" in a message. docs/completeness.md lists every code.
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
_TROUBLE = {"syntax_error", "too_large", "too_deep", "unreadable", "parser_failed", "binary"}


def completeness(analysis: Analysis, history: Coverage) -> Completeness:
    skipped, reasons = [], Counter[str]()
    notes = Counter(
        excluded=analysis.excluded,
        not_followed=len(analysis.listing.links),
        broken_manifest=len(analysis.links.warnings),
        call_bound=analysis.call_graph.bounded_files,
    )
    for file in analysis.files:
        error_line = file.facts.code.syntax_error_line if file.facts.code else None
        code = file.facts.skipped or ("syntax_error" if error_line else "" if file.facts.code else "no_extractor")
        if file.facts.document:
            error_line, _ = file.facts.document.front.problem or (None, "")
            code = "unread_markdown" if error_line else ""
        is_trouble = code in _TROUBLE and _matters(file)
        (reasons if is_trouble else notes)[code] += 1
        if is_trouble or code not in ("", "no_extractor", "binary"):
            skipped.append(SkippedFile(file.id, code, error_line))
    analysed = any(file.facts.code for file in analysis.files)
    source = Coverage("incomplete" if reasons else "complete", _worded(reasons), _worded(notes))
    if not analysed and not _is_a_folder_of_notes(analysis.files):
        source.state = "unable"
        source.reasons.append(Reason("no_code", 0, "No file in a supported language was analysed."))
    imports = dict(analysis.links.import_counts)
    return Completeness(
        source, history, Coverage("complete", [], []), skipped, imports, dict(analysis.call_graph.counts)
    )


def _is_a_folder_of_notes(files: list[AnalysedFile]) -> bool:
    """Otherwise, a README would make a project in a language that we cannot read look checked."""
    texts = [file for file in files if not file.facts.skipped and "/." not in f"/{file.path}"]
    others = [file for file in texts if not file.facts.document and not file.path.lower().endswith(_BESIDE_NOTES)]
    return sum(bool(file.facts.document) for file in texts) > max(1, 4 * len(others))


def _matters(file: AnalysedFile) -> bool:
    """Trouble counts in code, and not in data, fixtures or generated files."""
    return bool(language_of(file.path)) and file.role not in ("fixture", "generated") and not is_fixture(file.path)


def _worded(counts: Counter[str]) -> list[Reason]:
    return [
        Reason(code, counts[code], f"{counted(counts[code], 'file')} {words}.")
        for code, words in SOURCE_CODES.items()
        if counts[code]
    ]
