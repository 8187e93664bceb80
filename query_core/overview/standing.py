"""Says where a repository's health stands among the reference repositories."""

from query_core.contract.results import Result
from query_core.metrics.health import FunctionLines
from query_core.overview.reference_health import REFERENCES
from query_core.support.rounding import rounded

# In less code than this, one function can move health by ten points, so a rank would say nothing.
MIN_LINES = 1000


class Reference(Result, kw_only=True):
    name: str
    """The repository's owner and name on GitHub."""
    language: str
    commit: str
    health: float


class Standing(Result, kw_only=True):
    healthier_than: int
    """The number of reference repositories whose health is lower."""
    of: int
    median: float
    references: list[Reference]
    """The reference repositories, healthiest first."""


def standing_of(lines: FunctionLines) -> Standing | None:
    if lines.health is None or lines.total < MIN_LINES:
        return None
    references = [
        Reference(name=name, language=language, commit=commit, health=FunctionLines(*counts).health or 0)
        for name, language, commit, *counts in REFERENCES
    ]
    # The report's runtime has no `statistics` module, so the median is taken here.
    healths, count = sorted(reference.health for reference in references), len(references)
    return Standing(
        healthier_than=sum(reference.health < lines.health for reference in references),
        of=count,
        median=rounded((healths[(count - 1) // 2] + healths[count // 2]) / 2),
        references=sorted(references, key=lambda reference: -reference.health),
    )
