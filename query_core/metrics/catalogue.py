"""Lists every metric, with its meaning and the function that computes it. To add a metric, add one entry here."""

import re
from functools import lru_cache

from query_core.metrics import activity, structure
from query_core.metrics.health import HARD_ABOVE
from query_core.metrics.linked_tests import linked_test_counts
from query_core.metrics.metric import (
    COVERAGE,
    DUPLICATION,
    HEALTH,
    STORED,
    Metric,
    from_activity,
    from_code,
    from_history,
    from_imports,
)
from query_core.model.history import STANDARD_WINDOWS, window_phrase

_SYMBOLS = ("symbol",)
_IMPORTABLE = ("file", "module", "external")
_EFFORT = "how hard it is to follow: each branch and loop counts, and counts more the deeper it is nested"

# In a name or a description, `{w}` stands for a window. Such an entry defines one metric for every possible window.
# fmt: off
_METRICS = [
    Metric("loc", "Lines", "Lines that are not blank, comments included. Inline tests are left out.",
           "size", STORED, rollup="sum", absent="zero", unit="lines"),
    Metric("inline_test_loc", "Inline test lines", "The lines of a Rust source file that only tests compile.",
           "tests", STORED, direction="neutral", rollup="sum", absent="zero", unit="lines"),
    Metric("function_count", "Functions", "Named functions and methods.",
           "size", STORED, direction="neutral", rollup="sum", absent="zero"),
    Metric("class_count", "Classes", "Classes.",
           "size", STORED, direction="neutral", rollup="sum", absent="zero"),
    Metric("cyclomatic_max", "Most branches", "The number of paths through the function that has the most.",
           "complexity", STORED, rollup="max"),
    Metric("cognitive_max", "Complexity", f"For the worst function, {_EFFORT}.",
           "complexity", STORED, rollup="max"),
    Metric("max_nesting_depth", "Deepest nesting", "The deepest stack of branches, loops and try blocks in a function.",
           "complexity", STORED, rollup="max"),
    Metric("cyclomatic_sum", "Total branches", "The paths through all outermost functions, added up.",
           "complexity", STORED, rollup="sum", absent="zero"),
    Metric("cognitive_sum", "Total complexity", "The cognitive complexity of all outermost functions, added up.",
           "complexity", STORED, rollup="sum", absent="zero"),
    Metric("health", "Health", f"The share of function lines in functions of own complexity {HARD_ABOVE} or less.",
           "complexity", HEALTH, direction="lower-worse", unit="ratio"),
    Metric("duplicated_share", "Copied lines", "The share of the lines of code that are in a copied block.",
           "complexity", DUPLICATION, unit="ratio"),
    Metric("symbol_cyclomatic", "Function branches", "The number of paths through the function.",
           "complexity", STORED, _SYMBOLS, rollup="max"),
    Metric("symbol_cognitive", "Function complexity", f"For the function, {_EFFORT}.",
           "complexity", STORED, _SYMBOLS, rollup="max"),
    Metric("symbol_own_cognitive", "Own complexity",
           f"For the function's own code, {_EFFORT}. Named inner functions have their own scores.",
           "complexity", STORED, _SYMBOLS, rollup="max"),
    Metric("symbol_parameters", "Parameters", "The parameters that the function declares, without self or this.",
           "size", STORED, _SYMBOLS, "neutral", rollup="max"),
    Metric("symbol_largest_condition", "Largest condition",
           "The most operands that and/or operators join in one expression of the function's own code.",
           "complexity", STORED, _SYMBOLS, rollup="max"),
    Metric("symbol_max_nesting", "Function nesting", "The function's deepest stack of branches, loops and try blocks.",
           "complexity", STORED, _SYMBOLS, rollup="max"),
    Metric("symbol_loc", "Function length", "Lines from the function's first to its last.",
           "size", STORED, _SYMBOLS, rollup="max", unit="lines"),
    Metric("fan_in", "Importers", "Import edges that point to it.",
           "structure", from_imports(structure.fan_in), _IMPORTABLE, "neutral", absent="zero"),
    Metric("fan_out", "Imports", "Files and packages that it imports.",
           "structure", from_imports(structure.fan_out), _IMPORTABLE, absent="zero"),
    Metric("instability", "Instability",
           "Imports as a share of imports and importers. At 0 it is only depended on; at 1 it only depends.",
           "structure", from_imports(structure.instability), _IMPORTABLE, "neutral", unit="ratio"),
    Metric("utilization", "Uses by importers",
           "How often other files use the names that they import from it. Calls of a method are not counted.",
           "structure", from_imports(structure.utilization, structure.symbol_utilization),
           (*_IMPORTABLE, "symbol"), "neutral", absent="zero"),
    Metric("linked_test_count", "Linked tests", "Test files that are named after it, or usually change with it.",
           "tests", from_code(linked_test_counts), direction="lower-worse", absent="zero"),
    Metric("line_coverage", "Line coverage", "The share of the lines that can run which the tests did run.",
           "coverage", COVERAGE, ("file", "symbol"), "lower-worse", unit="ratio"),
    Metric("file_age_days", "Age", "Days since its first commit, through renames.",
           "history", from_history(activity.ages), direction="neutral", rollup="max", unit="days"),
    Metric("churn_{w}", "Lines changed", "Lines added and deleted {w}.",
           "history", from_history(activity.churn), direction="neutral", rollup="sum", absent="zero", unit="lines"),
    Metric("churn_{w}_commits", "Commits", "Commits that touched it {w}.",
           "history", from_activity(lambda work: work.commits), direction="neutral", absent="zero"),
    Metric("churn_{w}_authors", "Authors", "Authors who touched it {w}, bots included.",
           "history", from_activity(lambda work: work.authors), direction="neutral", absent="zero"),
    Metric("recency_{w}", "Recency", "Its age as a share of the window, at most 1. It keeps a new file from ranking "
           "high for the lines that created it.",
           "history", from_history(activity.recency), direction="neutral", unit="ratio"),
    Metric("bus_factor_{w}", "Bus factor", "The fewest people who changed half of the lines changed {w}.",
           "history", from_activity(lambda work: work.bus_factor), direction="lower-worse"),
    Metric("top_author_share_{w}", "Top author's share", "One person's largest share of the lines changed {w}.",
           "history", from_activity(lambda work: work.top_share), unit="ratio"),
]
# fmt: on

_BY_NAME = {metric.name: metric for metric in _METRICS if "{w}" not in metric.name}
_BY_TEMPLATE = {metric.name: metric for metric in _METRICS if "{w}" in metric.name}
_WINDOW_IN_NAME = re.compile(r"(?<=_)([1-9][0-9]{0,8}d|lifetime)(?=_|\Z)")

STANDARD_NAMES = sorted({metric.name.format(w=window) for metric in _METRICS for window in STANDARD_WINDOWS})


@lru_cache(maxsize=512)
def metric_named(name: str) -> Metric:
    """Look up a metric. An unknown name gives a neutral, stored metric of the family `uncatalogued`."""
    if name in _BY_NAME:
        return _BY_NAME[name]
    match = _WINDOW_IN_NAME.search(name)
    if match and (metric := _BY_TEMPLATE.get(_WINDOW_IN_NAME.sub("{w}", name, count=1))):
        window = match[0]
        return metric._replace(
            name=name,
            label=f"{metric.label} ({window.replace('d', ' days')})",
            description=metric.description.format(w=window_phrase(window)),
            window=window,
        )
    return Metric(name, name, "Not in the catalogue.", "uncatalogued", STORED, ("file", "symbol"), "neutral", unit=None)


def names_in_window(window: str) -> list[str]:
    """List every metric in the catalogue's order, with each windowed one in this window."""
    return [metric.name.format(w=window) for metric in _METRICS]


def window_in(name: str) -> str | None:
    match = _WINDOW_IN_NAME.search(name)
    return match[0] if match else None


def is_catalogued(name: str) -> bool:
    return metric_named(name).family != "uncatalogued"
