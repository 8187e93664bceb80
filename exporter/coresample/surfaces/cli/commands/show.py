"""Defines `coresample show`."""

from typing import Any

import click

from coresample.surfaces.cli import flags

_SYMBOL_METRICS = ["symbol_cognitive", "symbol_own_cognitive", "symbol_cyclomatic", "symbol_max_nesting", "symbol_loc"]
_SYMBOL_METRICS += ["symbol_parameters", "symbol_largest_condition", "line_coverage"]
_PATH_METRICS = ["loc", "function_count", "cognitive_max", "fan_in", "fan_out", "linked_test_count", "file_age_days"]
_PATH_METRICS += ["churn_{}", "churn_{}_commits", "churn_{}_authors", "bus_factor_{}", "line_coverage"]
_PATH_METRICS += ["duplicated_share"]


@click.command("show", epilog=flags.examples("show src/app.py", "show src/app.py:120", "show Job.run"))
@flags.target
@flags.window("30d")
@flags.limit(20)
@flags.inspection
def command(target: str, window: str, limit: int, **where: Any) -> None:
    """Describe a folder, a file or a symbol: its metrics, its findings and its contents."""
    from coresample.surfaces.cli.inspection import Inspector, pages
    from coresample.surfaces.cli.inspection.suggestions import print_suggestions

    inspector = Inspector(**where, needs_history=True)
    node_id = inspector.node(target)
    metrics = _SYMBOL_METRICS if "#" in node_id else [name.format(window) for name in _PATH_METRICS]
    details = inspector.final("node.get", id=node_id, window=window, metrics=metrics)
    pages.node(details)
    if (found := inspector.data("findings.list", scope=node_id, limit=limit))["total"]:
        pages.findings(found, apart=True)
    kind = details["node"]["kind"]
    if kind == "symbol":
        source = inspector.data("source.get", id=node_id)
        if any(row["name"] == "symbol_own_cognitive" and row["value"] for row in details["metrics"]):
            explained = inspector.data("complexity.explain", id=node_id)
            pages.costliest_lines(explained, source)
            print_suggestions(explained)
        pages.source(source)
    elif kind == "file" and details["node"].get("language"):
        pages.outline(inspector.data("file.outline", path=node_id, max_items=limit))
