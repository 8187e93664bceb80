"""`coresample show`."""

from typing import Any

import click

from exporter.surfaces import flags

_OF_A_SYMBOL = ["symbol_cognitive", "symbol_cyclomatic", "symbol_max_nesting", "symbol_loc"]
_OF_A_PATH = ["loc", "function_count", "cognitive_max", "fan_in", "fan_out", "linked_test_count", "file_age_days"]
_OF_A_PATH += ["churn_{}", "churn_{}_commits", "churn_{}_authors", "bus_factor_{}"]


@click.command("show", epilog=flags.examples("show src/app.py", "show src/app.py:120", "show Job.run"))
@flags.target
@flags.window
@flags.limit(20)
@flags.looking
def command(target: str, window: str, limit: int, **where: Any) -> None:
    """Describe a folder, a file or a symbol: its figures, its findings, and what it holds."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(**where)
    node_id = looking.node(target)
    metrics = _OF_A_SYMBOL if "#" in node_id else [name.format(window) for name in _OF_A_PATH]
    details = looking.final("node.get", id=node_id, window=window, metrics=metrics)
    pages.node(details)
    if (found := looking.data("findings.list", scope=node_id, limit=limit))["total"]:
        pages.findings(found, apart=True)
    kind = details["node"]["kind"]
    if kind == "symbol":
        pages.source(looking.data("source.get", id=node_id))
    elif kind == "file" and details["node"].get("language"):
        pages.outline(looking.data("file.outline", path=node_id, max_items=limit))
