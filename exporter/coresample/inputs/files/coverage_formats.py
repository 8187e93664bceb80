"""Tells from the start of a text whether it is a coverage report, and in which format."""

import re

COVERAGE_PY, LCOV, COBERTURA, JACOCO = "coverage.py's JSON", "LCOV", "Cobertura", "JaCoCo"
GO, ISTANBUL = "Go's cover profile", "Istanbul's JSON"

_SNIFFED = 1 << 16
_PROLOG = r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)\s*+)*+"
_STARTS = {
    LCOV: r"\s*+(?:(?:#|TN:)[^\n]*+\s++)*+SF:[^\n]*+\s*+(?:[A-Z]{2,4}:|end_of_record|\Z)",
    COBERTURA: rf"{_PROLOG}<coverage\b(?![^>]*\b(?:clover|generated)=)",
    JACOCO: rf"{_PROLOG}<report\s[^>]*\bname=",
    GO: r"\s*+mode:\s*(?:set|count|atomic)\b",
    ISTANBUL: r'\s*+\{.*?"(?:statementMap|branchMap|fnMap)"\s*:\s*\{',
    COVERAGE_PY: r'\s*+\{.*?"(?:executed_lines|show_contexts|branch_coverage)"\s*:',
}
# These files are easily taken for a coverage report.
_HINTS = {
    r"SQLite format 3": "It is coverage.py's data file. `coverage json --show-contexts` writes a report of it.",
    r"\x01..\x10": "It is JaCoCo's execution data. Give the XML report, such as target/site/jacoco/jacoco.xml.",
    rf"{_PROLOG}<coverage\b": "It is Clover's XML. Have the tool write LCOV or Cobertura.",
    r'\s*\{\s*"total"': "It is a summary without lines. Give coverage-final.json or lcov.info.",
}


def coverage_format(text: str) -> str | None:
    return next((name for name, start in _STARTS.items() if _starts_with(text, start)), None)


def why_no_coverage(text: str) -> str:
    """Return the rest of a message that starts with the name of a file in no coverage format."""
    if text.strip() in ("", "{}"):
        return "is empty. Check that the tests ran to their end, and measured something."
    hints = (hint for start, hint in _HINTS.items() if _starts_with(text, start))
    hint = next(hints, "Check that the tool ran to its end, and wrote one of these.")
    return f"is in none of the coverage formats: {', '.join(_STARTS)}. {hint}"


def _starts_with(text: str, pattern: str) -> bool:
    return bool(re.match(pattern, text[:_SNIFFED], re.DOTALL))
