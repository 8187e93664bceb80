"""Prints the ways to simplify a function that `complexity.explain` suggests."""

from typing import Any

from coresample.surfaces.cli.inspection.tables import heading, line
from query_core.support.formatting import counted

_GUARD_STEPS = {
    "return": "Invert the `if` at line {} and return early",
    "continue": "Invert the `if` at line {} and `continue` early",
    "invert": "Invert the `if` at line {}, so that the short branch that exits comes first",
    "drop-else": "Remove the `else` of the `if` at line {}, whose first branch always exits",
}
_FALLIBLE = "The lines use `?`, so make it fallible and call it with `?`. "


def print_suggestions(explained: dict[str, Any]) -> None:
    extractions, guard = explained["extractions"], explained["guardClause"]
    if not extractions and not guard:
        return
    heading(f"How to simplify it (own complexity {explained['complexity']}; each figure is for that change alone)")
    for run in extractions:
        takes = _variables(run["inputs"], run["inputCount"])
        returns = _variables(run["outputs"], run["outputCount"])
        line(
            f"Extract lines {run['startLine']}-{run['endLine']} into {'an async' if run['awaits'] else 'a'} function "
            f"that takes {takes} and returns {returns}. {_FALLIBLE * run['propagatesErrors']}"
            f"Complexity falls to {run['complexityAfter']}, and the new function has {run['extractedComplexity']}."
        )
    if guard:
        line(
            f"{_GUARD_STEPS[guard['kind']].format(guard['line'])}. Lines {guard['startLine']}-{guard['endLine']} "
            f"lose a level, and complexity falls to {guard['complexityAfter']}."
        )


def _variables(names: list[str] | None, count: int) -> str:
    if names is None:
        return counted(count, "variable")
    return f"({', '.join(names)})" if names else "nothing"
