"""Summarises a comparison in one sentence on what got worse, and one on what got better."""

from query_core.contract.results import Result
from query_core.support.formatting import counted


class ChangeSummary(Result, kw_only=True):
    worse: str
    better: str


def summarise(
    *, new: int, worsened: int, crossed: int, improved: int, resolved: int, unread: int, checked: bool
) -> ChangeSummary:
    """Write the two sentences from counts of findings.

    `crossed` counts the files that rose past the hotspot cutoff, and `unread` the changed files that one side did not
    read. `checked` tells whether any rule was run.
    """
    worse = [
        new and f"{counted(new, 'finding is', 'findings are')} new",
        worsened and f"{counted(worsened, 'finding')} got worse",
        crossed and f"{counted(crossed, 'file')} rose past the hotspot cutoff",
    ]
    better = [
        resolved and f"{counted(resolved, 'finding is', 'findings are')} resolved",
        improved and f"{counted(improved, 'finding')} got better",
    ]
    unchecked = "Findings were not compared."
    caveat = f" {counted(unread, 'changed file')} could not be compared." if unread else ""
    return ChangeSummary(
        worse=(_sentence(*worse) or ("No finding is new or worse." if checked else unchecked)) + caveat,
        better=_sentence(*better) or ("No finding is resolved or better." if checked else unchecked),
    )


def _sentence(*clauses: str | int) -> str:
    said = [str(clause) for clause in clauses if clause]
    return " and ".join(filter(None, [", ".join(said[:-1]), said[-1]])) + "." if said else ""
