"""Tells which files are in a language that we do not parse, and what share of the code they hold."""

from collections import Counter

from query_core.contract.results import Result
from query_core.dataset.unparsed import UnparsedFiles
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, REPO, Node
from query_core.model.selection import EVERYTHING, Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.content_kinds import content_kind
from query_core.support.formatting import percent
from query_core.support.memoization import memoized

_NOTABLE_SHARE = 0.05
_NAMED_LANGUAGES = 4


class UnparsedLanguage(Result, kw_only=True):
    name: str
    files: int
    loc: int
    share: float


class UnparsedCode(Result, kw_only=True):
    """The code in programming and template languages that we do not parse. No figure or check covers it."""

    loc: int
    share: float
    """Its share of the lines of all code, parsed or not. Generated and vendored files and fixtures do not count."""
    languages: list[UnparsedLanguage]
    """The largest comes first."""
    message: str | None
    """A sentence that names the languages with their shares. Null unless `share` is over 5%."""


@memoized
def unparsed_files(snapshot: Snapshot) -> dict[int, tuple[str, int]]:
    """Map each hand-written file of unparsed code to its language and its lines."""
    table = snapshot.sections.get(UnparsedFiles)
    rows = zip(table.files, table.languages, table.locs, strict=True) if table else ()
    return {file: (language, loc) for file, language, loc in rows if _is_written_code(snapshot, file, language)}


def unparsed_code(snapshot: Snapshot, node: Node = REPO, selection: Selection = EVERYTHING) -> UnparsedCode | None:
    """Measure the unparsed code of a folder or file. Return None for a snapshot that does not record it."""
    if UnparsedFiles not in snapshot.sections:
        return None
    unparsed, languages = unparsed_files(snapshot), snapshot.tree.files.languages
    kept, locs = kept_files(snapshot, selection), column(snapshot, "loc", FILE)
    files, lines, total = Counter[str](), Counter[str](), 0
    for file in filter(kept.__getitem__, snapshot.tree.file_range(node) if unparsed else ()):
        if file in unparsed:
            language, loc = unparsed[file]
            files[language] += 1
            lines[language] += loc
            total += loc
        elif languages[file] and _is_written_code(snapshot, file, languages[file]):
            total += int(locs[file] or 0)
    rows = [
        UnparsedLanguage(name=name, files=files[name], loc=lines[name], share=round(lines[name] / total, 4))
        for name in sorted(lines, key=lambda name: (-lines[name], name))
    ]
    share = lines.total() / total if total else 0.0
    message = _message(share, rows) if share > _NOTABLE_SHARE else None
    return UnparsedCode(loc=lines.total(), share=round(share, 4), languages=rows, message=message)


def _is_written_code(snapshot: Snapshot, file: int, language: str) -> bool:
    files = snapshot.tree.files
    return content_kind(files.ids[file], files.roles[file], language) == "code"


def _message(share: float, rows: list[UnparsedLanguage]) -> str:
    if len(rows) == 1:
        return f"{percent(share)} of the code was not analysed, as we do not parse {rows[0].name}."
    named = [f"{row.name} {percent(row.share)}" for row in rows[:_NAMED_LANGUAGES] if row.share >= 0.001]
    more = f" and {len(rows) - len(named)} more" if len(rows) > len(named) else ""
    return f"{percent(share)} of the code was not analysed, as we do not parse its languages: {', '.join(named)}{more}."
