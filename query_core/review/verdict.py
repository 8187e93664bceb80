"""Decides whether a check passes. Failing to analyse is never a pass."""

from typing import Literal, NamedTuple

from query_core.comparison.subject import Subject
from query_core.comparison.unread import Side, side_of
from query_core.dataset.sections import Completeness
from query_core.findings.records import FindingRecord
from query_core.review.blame import is_caused, is_tolerated
from query_core.review.copies import copies_obstacle
from query_core.review.coverage import coverage_obstacle
from query_core.review.splits import donors
from query_core.review.unjudged import FAILURES, failure_of, unjudged_files
from query_core.settings.gate import FailOn, Gate
from query_core.support.formatting import counted
from query_core.support.ids import shown_path

Verdict = Literal["passed", "failed", "unable"]

_KINDS = {"regressed": "new ", "new": "new ", "worsened": "new or worse "}
_NAMED_FILES = 3
_UNPARSED = "We could not parse"
_CAVEATS = {
    **dict.fromkeys(FAILURES.keys() - {"minified"}, "could not be read"),
    "syntax_error": _UNPARSED,
    "unparsed_language": "could not be checked, being in a language that we do not parse",
    "unread_at_baseline": "could not be compared with the baseline",
}


class Judgement(NamedTuple):
    verdict: Verdict
    message: str
    failing: list[FindingRecord]


def judge(subject: Subject, gate: Gate) -> Judgement:
    """Return the verdict. Only errors fail a check, and without a baseline every error counts as new."""
    if subject.baseline_id and not subject.comparison:
        return Judgement("unable", "The baseline was indexed by another version, so nothing could be compared.", [])
    fail_on, errors = gate.fail_on, [found for found in subject.open_findings() if found.rule.severity == "error"]
    which = _KINDS.get(fail_on, "") if subject.comparison else ""
    if which:
        errors = [found for found in errors if _fails(subject, found, fail_on) and is_caused(subject, found)]
    if errors and fail_on != "none":
        grown = sum(found.status == "worsened" for found in errors) if fail_on == "regressed" else 0
        return Judgement("failed", " ".join([_failure(len(errors) - grown, which, grown), *_caveats(subject)]), errors)
    if obstacle := _obstacle(subject, fail_on, gate.require_complete):
        return Judgement("unable", obstacle, [])
    excused = f"{counted(len(errors), 'error')}, on which this check does not fail."
    return Judgement("passed", " ".join([excused if errors else f"No {which}errors.", *_caveats(subject)]), [])


def _fails(subject: Subject, found: FindingRecord, fail_on: FailOn) -> bool:
    assert subject.comparison
    if found.status == "new":
        return fail_on != "regressed" or found.id not in donors(subject.comparison)
    if found.status == "worsened":
        return fail_on == "worsened" or (fail_on == "regressed" and not is_tolerated(subject, found))
    return False


def _failure(count: int, which: str, grown: int) -> str:
    parts = [counted(count, f"{which}error")] if count else []
    if grown:
        parts.append(f"{counted(grown, 'error')} got worse by more than {'its' if grown == 1 else 'their'} tolerance")
    return f"{', and '.join(parts)}."


def _caveats(subject: Subject) -> list[str]:
    """Return the sentences that must stand beside a verdict, because it says nothing about some changed files."""
    groups: dict[str, list[str]] = {}
    for row in unjudged_files(subject.comparison) if subject.comparison else ():
        groups.setdefault(_CAVEATS.get(row.code, "will not be checked"), []).append(row.id)
    return [_caveat(what, ids) for what, ids in groups.items()]


def _caveat(what: str, ids: list[str]) -> str:
    files = counted(len(ids), "changed file")
    return f"{what} {files}: {named_files(ids)}." if what == _UNPARSED else f"{files} {what}: {named_files(ids)}."


def named_files(ids: list[str]) -> str:
    return ", ".join(map(shown_path, ids[:_NAMED_FILES])) + (
        f" and {len(ids) - _NAMED_FILES:,} more" * (len(ids) > _NAMED_FILES)
    )


def _unread_code(subject: Subject, fail_on: FailOn) -> str | None:
    """Name the files that the verdict is about and that were not read, and say how to get a verdict."""
    head, unread = side_of(subject.head), subject.comparison and subject.comparison.unread
    sides: list[tuple[Side, list[int], str]] = []
    if fail_on == "any" or (unread is None and fail_on != "none"):
        sides = [(head, sorted(head.needed), "")]
    elif unread:
        sides = [(head, unread.blocking_in_head, ""), (unread.base, unread.blocking_in_base, " at the baseline")]
    for side, files, where in sides:
        if files:
            alike = [file for file in files if side.files.skipped[file] == side.files.skipped[files[0]]]
            named = named_files([side.files.ids[file] for file in alike])
            failure = failure_of(side, files[0]) if len(alike) == 1 else "could not be read"
            return f"{named} {failure}{where}. {_way_out(side, files[0], is_base=bool(where))}"
    return None


def _way_out(side: Side, file: int, *, is_base: bool) -> str:
    if side.gaps and file in side.missing_blobs:
        return side.gaps.fetch_advice
    if side.files.skipped[file] == "unreadable":
        return "Check its permissions."
    what = "To judge the rest of this change" if is_base else "Unless it can be made readable"
    return f"{what}, add it to `exclude` in the config. Under `--rules-from base`, merge that first."


def _obstacle(subject: Subject, fail_on: FailOn, require_complete: bool) -> str | None:
    head = subject.head.sections[Completeness]
    if unread := _unread_code(subject, fail_on):
        return unread
    if head.source.state == "unable":
        return "No file in a supported language was analysed."
    sides = {
        "": head,
        **({" at the baseline": subject.comparison.base.sections[Completeness]} if subject.comparison else {}),
    }
    for where, side in sides.items():
        if failed := [reason for reason in side.tools.reasons if reason.code == "tool_failed"]:
            return f"A tool failed{where}. {failed[0].message}"
    if subject.comparison and fail_on != "none" and (unmeasured := coverage_obstacle(subject.comparison)):
        return unmeasured
    if subject.comparison and fail_on != "none" and (uncompared := copies_obstacle(subject.comparison)):
        return uncompared
    parts = head.parts() if require_complete else ()
    if reasons := [reason.message for part in parts for reason in part.reasons]:
        return " ".join(["The analysis is incomplete.", *reasons])
    return None
