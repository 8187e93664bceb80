"""The section that says which lines make each function hard to follow."""

from query_core.dataset.policy import Privacy, Section


class LineCosts(Section):
    """One row for each construct that adds to a function's own cognitive complexity, in source order."""

    name = "line_costs"
    privacy = Privacy.FIGURES
    rows = ("symbol", "file")

    counts: list[int]
    """How many rows belong to each symbol."""
    line_offsets: list[int]
    """The construct's line minus the symbol's first line, so that an edit above the symbol changes no row."""
    costs: list[int]
    constructs: list[str]
    """Our own name for the kind of construct. It is never text from the source."""
