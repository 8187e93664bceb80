"""Reads lines such as `a.py:1:8: F401 unused import`, which flake8 and Ruff's concise format print."""

import re
from collections.abc import Collection, Iterator

from coresample.enrich.tool_findings.model import LOCATION, Location, Result, Rule

# Ruff names a few diagnostics, such as `invalid-syntax`, and gives the others a code. `[*]` says that it has a fix.
RULE_AND_MESSAGE = r"(?:(?P<rule>[A-Z]+\d+)|(?P<name>[a-z]+(?:-[a-z\d]+)+|SyntaxError):) (?:\[\*\] )?(?P<text>.*)"

_DIAGNOSTIC = re.compile(rf"{LOCATION}: {RULE_AND_MESSAGE}")


def take_findings(lines: list[str], expected: Collection[str]) -> Iterator[tuple[str, Result]]:
    """Yield each finding with its tool, and blank its line. The format alone does not tell which tool wrote it."""
    tool = next((tool for tool in ("flake8", "ruff") if tool in expected), "")
    for number, line in enumerate(lines if tool else ()):
        if found := _DIAGNOSTIC.match(line):
            lines[number] = ""
            yield tool, Result(Rule(found["rule"] or found["name"]), "error", found["text"], Location.from_match(found))
