"""Formats the open findings as SARIF 2.1.0."""

from importlib.metadata import version
from typing import Any

from coresample.surfaces.check_formats import wording
from query_core.commands.review_get import Review
from query_core.contract.results import Finding

# GitHub's code scanning accepts at most this many results in one run.
_MAX_RESULTS = 25_000
_STATES = {"new": "new", "worsened": "updated", "improved": "updated", "carryover": "unchanged"}


def sarif(review: Review) -> dict[str, Any]:
    """Return a SARIF log of every open finding, because code scanning closes any alert that a run does not repeat."""
    reported = wording.still_reported(review)
    findings, texts = reported[:_MAX_RESULTS], {rule.id: rule.text for rule in review.rules}
    examples = {wording.rule_name(finding): finding for finding in findings}
    rule_indexes = {name: index for index, name in enumerate(examples)}
    rules = [
        {
            "id": name,
            "shortDescription": {"text": _literal(texts.get(finding.rule) or name)},
            "defaultConfiguration": {"level": _level(finding)},
        }
        for name, finding in examples.items()
    ]
    notes = [wording.gap_sentence(gap) for gap in review.not_analysed if gap.unjudged or gap.path is None]
    notes += [f"Only the worst {_MAX_RESULTS:,} findings are listed."] if len(reported) > len(findings) else []
    judged = review.verdict != "unable"
    invocation = {
        "executionSuccessful": judged,
        "toolExecutionNotifications": [
            {"level": "warning" if judged else "error", "message": {"text": _literal(note)}}
            for note in ([] if judged else [review.message]) + notes
        ],
    }
    run = {
        "tool": {"driver": {"name": "coresample", "version": version("coresample"), "rules": rules}},
        "invocations": [invocation],
        "results": [_result(finding, rule_indexes[wording.rule_name(finding)]) for finding in findings],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    lines, node = wording.lines_of(finding), finding.node
    location = {
        "artifactLocation": {
            "uri": wording.url_path(node) if wording.in_a_file(node) else ".",
            "uriBaseId": "%SRCROOT%",
        },
        "region": {"startLine": lines.start_line, "endLine": lines.end_line} if lines else {"startLine": 1},
    }
    return {
        "ruleId": wording.rule_name(finding),
        "ruleIndex": rule_index,
        "level": _level(finding),
        "message": {"text": _literal(wording.sentence(finding))},
        "locations": [{"physicalLocation": location}],
        # upload-sarif adds `primaryLocationLineHash` itself, and warns about each result that comes with another.
        "partialFingerprints": {"coresample/v1": wording.fingerprint(finding)},
        **({"baselineState": _STATES[finding.status]} if finding.status else {}),
        "properties": {"tool": finding.tool, "provenance": finding.provenance.kind},
    }


def _level(finding: Finding) -> str:
    return finding.severity if finding.severity in ("error", "warning") else "note"


def _literal(message: str) -> str:
    """Escape the brackets in a message in which SARIF would read `[text](target)` as a link."""
    return message.replace("[", "\\[").replace("]", "\\]") if "](" in message else message
