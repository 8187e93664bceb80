"""Builds the sections of a summary that explain the verdict."""

import json

import msgspec
from msgspec.structs import replace

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.summary import Code, Line, Section, and_more, file_at, named, placed
from query_core.commands.review_get import Review
from query_core.contract.results import Span
from query_core.metrics.copy_places import DuplicateCopy
from query_core.review.results import NotAnalysed, ReviewedFinding
from query_core.settings.waivers import Waiver

_STATUSES = {"new": "New ", "worsened": "Worse "}
_SHOWN_WAIVERS = 5


def config_changes(review: Review) -> Section:
    title, *changes = review.rule_changes or [""]
    return Section(title, [[change] for change in changes])


def failing(review: Review) -> Section:
    return Section("Failing", _findings(review, review.findings.failing), room=3, whole_in_text=True)


def waivers(review: Review) -> Section | None:
    found = [finding.waiver for finding in review.findings.failing if finding.waiver]
    if not found:
        return None
    which = "this" if len(found) == 1 else "one like these for each" if found[_SHOWN_WAIVERS:] else "these"
    note: Line = [
        f"Add {which} to ",
        Code("coresample.toml"),
        ", or as ",
        Code("[[tool.coresample.waivers]]"),
        " if the config is in ",
        Code("pyproject.toml"),
        ". This check uses the base's config, so merge that first." if review.gate.rules_from == "base" else ".",
    ]
    config = "\n\n".join(map(_as_toml, found[:_SHOWN_WAIVERS]))
    return Section(
        f"Or accept {'them with waivers' if found[1:] else 'it with a waiver'}", [], note, config, folded=True
    )


def not_failing(review: Review) -> Section:
    news, tolerated = wording.news(review), wording.tolerated(review)
    brief: Line = ()
    if tolerated:
        first = tolerated[0]
        brief = [
            "Worse, within the tolerance: ",
            named(first.node),
            f" ({wording.explained(first)})",
            and_more(len(tolerated)),
        ]
    rows = _findings(review, [*news, *tolerated])
    return Section("Not failing", rows, room=3, needs_attention=bool(news), brief=brief)


def unjudged(review: Review) -> Section:
    return Section(
        "Changed, and not analysed or judged in full",
        list(map(_gap, wording.unjudged(review))),
        room=10,
        whole_in_text=True,
    )


def remarks(review: Review) -> Section:
    return Section("Also note", [[remark] for remark in review.remarks])


def better(review: Review) -> Section:
    """Credit the findings that are resolved or notably better, and the other functions that got simpler."""
    found = [each for each in review.findings.better if each.severity == "error" or not each.within_tolerance]
    simplified = {row.node.id: row for row in review.change.simplified} if review.change else {}
    by_old_id = {row.before.id: row for row in simplified.values() if row.before}
    rewritten = {each.split_from.id for each in (*review.findings.failing, *review.findings.other) if each.split_from}
    rows: list[Line] = []
    for finding in found:
        node, rule = finding.node, Code(wording.rule_name(finding))
        if finding.status != "resolved":
            simplified.pop(node.id, None)
            rows.append([named(node), f" ({wording.explained(finding)})"])
        elif not finding.metric:  # The file may break the same rule in another place.
            rows.append([Code(named(node).text), f" (resolved: {finding.message})"])
        elif (row := by_old_id.get(node.id)) and simplified.pop(row.node.id, None):
            rows.append([named(row.node), f" (complexity {wording.complexity(row)}) no longer breaks ", rule])
        elif finding.id not in rewritten:
            rows.append([Code(named(node).text), " no longer breaks ", rule])
    rows += [[named(row.node), f" (complexity {wording.complexity(row)})"] for row in simplified.values()]
    return Section(
        "Better", rows, needs_attention=False, brief=["Better: ", *rows[0], and_more(len(rows))] if rows else ()
    )


def _findings(review: Review, findings: list[ReviewedFinding]) -> list[Line]:
    others = {row.finding_id: row.others for row in review.copies.rows} if review.copies else {}
    return [_finding(finding, others.get(finding.id, [])) for finding in findings]


def _with_links(finding: ReviewedFinding, copies: list[DuplicateCopy]) -> Line:
    """Return a finding's message, in which each copy that it names links to its lines."""
    pieces, rest = list[str | Code](), wording.explained(finding)
    for copy in copies:
        before, place, after = rest.partition(f"{copy.path}:{copy.start_line}-{copy.end_line}")
        if place:
            lines = Span(start_line=copy.start_line, end_line=copy.end_line)
            pieces += before, Code(place, replace(finding.node, id=copy.file), lines)
            rest = after
    return [*pieces, rest]


def _finding(finding: ReviewedFinding, copies: list[DuplicateCopy]) -> Line:
    status = f"{_STATUSES.get(finding.status or '', '')}{finding.severity}".capitalize()
    return [
        f"{status}: ",
        *placed(finding.node, wording.lines_of(finding)),
        *([". ", *_with_links(finding, copies), " ("] if copies else [f". {wording.explained(finding)} ("]),
        Code(wording.rule_name(finding)),
        ").",
        *(f" {sentence}" for sentence in wording.what_to_do(finding)),
    ]


def _gap(gap: NotAnalysed) -> Line:
    return [file_at(gap.node, gap.line) if gap.node else Code(gap.path or ""), f": {gap.message}"]


def _as_toml(waiver: Waiver) -> str:
    fields = msgspec.to_builtins(waiver)
    return "\n".join(["[[waivers]]", *(f"{key} = {_toml_value(value)}" for key, value in fields.items())])


def _toml_value(value: str | float) -> str:
    """A JSON string is a TOML string too. One with a control character is written in ASCII, which escapes it."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=printable(value) != value)
    return repr(value).removesuffix(".0")
