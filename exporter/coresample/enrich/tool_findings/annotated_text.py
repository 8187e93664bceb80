"""Reads a heading with `--> file:line:column` below it, which rustc, Ruff and ty print above an excerpt."""

import re
from collections.abc import Collection, Iterator

from coresample.enrich.tool_findings.lint_text import RULE_AND_MESSAGE
from coresample.enrich.tool_findings.model import LOCATION, Location, Result, Rule, Severity

_ARROW = re.compile(rf" *+--> {LOCATION}$")
_WITH_LEVEL = re.compile(r"(?P<kind>warning|error)(?:\[(?P<code>[\w:-]+)\])?(?:\[\*\])?: (?P<text>.*)")
_WITH_RULE = re.compile(RULE_AND_MESSAGE)
_NOTE = re.compile(r"(note|help|info)\b")


def take_findings(lines: list[str], expected: Collection[str]) -> Iterator[tuple[str, Result]]:
    """Yield each finding with its tool, and blank its lines. `expected` has the tools that are known to have run."""
    for number in range(1, len(lines)):
        if not (arrow := _ARROW.match(lines[number])):
            continue
        heading, location = lines[number - 1], Location.from_match(arrow)
        if found := _WITH_LEVEL.match(heading):
            severity: Severity = "error" if found["kind"] == "error" else "warning"
            checker = next((tool for tool in ("ty", "ruff") if tool in expected), "unknown")
            tool = "rustc" if location.path.endswith((".rs", "Cargo.toml")) else checker
            yield tool, Result(Rule(found["code"] or severity), severity, found["text"], location)
        elif found := _WITH_RULE.match(heading):
            yield "ruff", Result(Rule(found["rule"] or found["name"]), "error", found["text"], location)
        elif heading and not _NOTE.match(heading):
            continue
        lines[number - 1] = lines[number] = ""
