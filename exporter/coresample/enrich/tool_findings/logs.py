"""Reads the text that compilers and linters print, alone or within a build log.

Code excerpts are blanked first, so that nothing in them is mistaken for a message. Each reader then extracts and blanks
the lines in its format. The remaining lines show whether the run succeeded.
"""

import re
from collections import Counter
from typing import NamedTuple

from coresample.enrich.tool_findings import annotated_text, compiler_text, joern, lint_text
from coresample.enrich.tool_findings.model import Run
from coresample.enrich.tool_findings.outcome import failure_in, shows_a_run
from coresample.enrich.tool_findings.scrubbing import without_colours

_WITH_GUTTER = re.compile(r" *+(?:\d+ +|\+\+\+ )?\||(?: *+\d+ | +)[+~-](?: |$)")
_CARET = re.compile(r"[ \t~]*+\^[ ~^]*$")
_DRIVER_ERROR = re.compile(
    r"\S*?(?:(clang)(?:\+\+)?|gcc|g\+\+|cc|c\+\+|cc1|cc1plus|collect2)(?:-[\d.]+)?(?:\.exe)?: (?:fatal )?error: "
)
# These tools end with a line that counts their findings, or says that there are none.
_SUMMARIES = {
    "mypy": re.compile(r"Found (\d{1,9}) errors? in \d+ files? \(.*\)$|Success: no issues found in \d+ source files?$"),
    "ruff": re.compile(
        r"Found (?:(\d{1,9}) errors?|\d+ errors? \(\d+ fixed, (\d{1,9}) remaining\))\.$|All checks passed!$"
    ),
    "ty": re.compile(r"Found (\d{1,9}) diagnostics?$"),
}


class Log(NamedTuple):
    runs: list[Run]
    """One run for each tool that has a finding, a summary or an error of its own in the log."""
    failure: str
    """Why the build failed, or an empty string. It applies to every tool in the log."""
    shows_a_run: bool


def read_log(text: str, named: str) -> Log:
    """Parse a log. `named` is the tool that the user gave for the file, or an empty string."""
    lines = _without_excerpts([line.rstrip() for line in without_colours(text).split("\n")])
    reported, runs = _take_summaries(lines, named)
    expected = {named, *reported}
    for take_findings in (
        annotated_text.take_findings,
        compiler_text.take_findings,
        lint_text.take_findings,
        joern.take_findings,
    ):
        for tool, result in take_findings(lines, expected):
            runs.setdefault(tool, Run(tool)).results.append(result)
    if not runs and (driver := next(filter(None, map(_DRIVER_ERROR.match, lines)), None)):
        runs[driver[1] or "gcc"] = Run(driver[1] or "gcc")
    for tool in _SUMMARIES.keys() & runs.keys():
        run = runs[tool]
        if tool not in reported:
            run.failure = "Its output lacks the final summary, so it may be cut short. Do not turn the summary off."
        elif len(run.results) < reported[tool] and not run.failure:
            run.failure = f"It counts {reported[tool]:,} findings, of which {len(run.results):,} could be read."
    return Log(list(runs.values()), failure_in(lines), shows_a_run(lines))


def _take_summaries(lines: list[str], named: str) -> tuple[Counter[str], dict[str, Run]]:
    """Blank the summary lines. Return the number of findings that each tool counted, and an empty run for it."""
    reported, runs = Counter[str](), dict[str, Run]()
    for number, line in enumerate(lines):
        for tool, summary in _SUMMARIES.items():
            if found := summary.match(line):
                tool = "ty" if named == "ty" else tool  # A clean run of ty ends with the same line as Ruff's.
                reported[tool] += int(next(filter(None, found.groups()), 0))
                run = runs.setdefault(tool, Run(tool))
                run.failure = run.failure or (line if "prevented further checking" in line else "")
                lines[number] = ""
    return reported, runs


def _without_excerpts(lines: list[str]) -> list[str]:
    """Blank the code excerpts, which have either a gutter of line numbers or a caret on the next line."""
    for number, line in enumerate(lines):
        if _WITH_GUTTER.match(line):
            lines[number] = ""
        elif number and _CARET.match(line):
            lines[number - 1] = lines[number] = ""
    return lines
