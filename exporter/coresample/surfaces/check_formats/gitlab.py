"""Formats the open findings as a GitLab Code Quality report."""

from hashlib import sha256
from typing import Any

from coresample.surfaces.check_formats import wording
from query_core.commands.review_get import Review

_SEVERITIES = {"error": "major", "warning": "minor"}


def code_quality(review: Review) -> list[dict[str, Any]]:
    """Return an entry for every open finding, because GitLab itself compares a branch's report with its target's.

    The format has no field for remarks, so each changed file that was not judged is an entry of the lowest severity.
    """
    findings = [
        {
            "description": wording.sentence(finding),
            "check_name": wording.rule_name(finding),
            "fingerprint": wording.fingerprint(finding),
            "severity": _SEVERITIES.get(finding.severity, "info"),
            "location": {
                "path": finding.node.path or ".",
                "lines": {"begin": lines.start_line if (lines := wording.lines_of(finding)) else 1},
            },
        }
        for finding in wording.still_reported(review)
    ]
    return findings + [
        {
            "description": gap.message,
            "check_name": "not-analysed",
            "fingerprint": sha256(f"not-analysed|{gap.code}|{gap.path}".encode(errors="replace")).hexdigest()[:32],
            "severity": "info",
            "location": {"path": gap.path, "lines": {"begin": gap.line or 1}},
        }
        for gap in wording.unjudged(review)
    ]
