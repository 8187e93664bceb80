"""The commands that answer a person's everyday questions."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from exporter.surfaces import flags

_From = Annotated[
    Path | None,
    typer.Option("--from", metavar="PATH", help="Read this report, site, dataset or store, and not the working tree."),
]
_Target = Annotated[str, typer.Argument(metavar="PATH[:LINE]|NAME", help="A file, a line of it, or a symbol's name.")]
_Scope = Annotated[str, typer.Argument(metavar="[PATH]", help="Only this folder or file.", show_default=False)]
_Limit = Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="Rows for each table.")]
_Depth = Annotated[int, typer.Option(min=1, max=8, help="How many calls away to look.")]
_Window = Annotated[str, typer.Option(metavar="30d|lifetime", help="The time over which changes count.")]

_OF_A_SYMBOL = ["symbol_cognitive", "symbol_cyclomatic", "symbol_max_nesting", "symbol_loc"]
_OF_A_PATH = ["loc", "function_count", "cognitive_max", "fan_in", "fan_out", "linked_test_count", "file_age_days"]
_OF_A_PATH += ["churn_{}", "churn_{}_commits", "churn_{}_authors", "bus_factor_{}"]


def hotspots(
    scope: _Scope = "",
    functions: Annotated[bool, typer.Option("--functions", help="Rank functions, and not files.")] = False,
    window: _Window = "30d",
    tests: Annotated[bool, typer.Option("--tests", help="Rank tests and fixtures too.")] = False,
    limit: _Limit = 20,
    origin: _From = None,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """List what is complex and keeps changing."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(origin, store, as_json=as_json)
    data = looking.final(
        "hotspots.list",
        scope=looking.node(scope),
        grain="function" if functions else "file",
        window=window,
        exclude_roles=[] if tests else ["test", "fixture"],
        limit=limit,
    )
    pages.hotspots(data, window)


def findings(
    scope: _Scope = "",
    severity: Annotated[
        Literal["error", "warning"] | None, typer.Option(case_sensitive=False, help="Only these.")
    ] = None,
    rule: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this rule's. Repeat it for more.")] = None,
    limit: _Limit = 20,
    origin: _From = None,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """List the places that break a rule, the worst first."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(origin, store, as_json=as_json)
    severities = [severity] if severity else []
    pages.findings(
        looking.final("findings.list", scope=looking.node(scope), severity=severities, rule=rule or [], limit=limit)
    )


def show(
    target: _Target,
    window: _Window = "30d",
    limit: _Limit = 20,
    origin: _From = None,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Describe a folder, a file or a symbol: its figures, its findings, and what it holds."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(origin, store, as_json=as_json)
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


def callers(
    target: _Target,
    depth: _Depth = 1,
    limit: _Limit = 20,
    origin: _From = None,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """List what calls a function."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(origin, store, as_json=as_json)
    pages.callers(looking.final("calls.callers", id=looking.node(target), depth=depth, **looking.bounds(limit)))


def impact(
    target: _Target,
    depth: _Depth = 2,
    limit: _Limit = 10,
    origin: _From = None,
    store: flags.Store = None,
    as_json: flags.Json = False,
) -> None:
    """Say what an edit could break: callers, importers, ways in, and the tests to run."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(origin, store, as_json=as_json)
    pages.impact(looking.final("impact.get", id=looking.node(target), depth=depth, **looking.bounds(limit)))


COMMANDS = (
    (hotspots, "hotspots", "hotspots src --functions --window 90d"),
    (findings, "findings --severity error", "findings src/app.py --json"),
    (show, "show src/app.py", "show src/app.py:120", "show Job.run"),
    (callers, "callers Job.run", "callers src/app.py:120 --depth 3"),
    (impact, "impact src/app.py:120", "impact Job.run --from coresample.html"),
)
"""Each with examples."""
