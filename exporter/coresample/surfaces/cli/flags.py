"""Defines the arguments and options that several commands share, as decorators."""

from collections.abc import Callable
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from coresample.surfaces.cli.terminal import print_envelope
from query_core.errors import QueryError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)
"""A path that click does not validate, because the code that opens it gives a better error."""


def choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def examples(*lines: str) -> str:
    """Format examples as a help epilog. The backspace character stops click from rewrapping the lines."""
    return "\n".join(["\b", "Examples:", *(f"  coresample {line}" for line in lines)])


def together(*flags: Decorator) -> Decorator:
    return lambda function: reduce(lambda decorated, flag: flag(decorated), reversed(flags), function)


def from_(meaning: str, default: str | None = ".") -> Decorator:
    return click.option("--from", "origin", type=PATH, default=default, help=meaning)


def depth(default: int) -> Decorator:
    return click.option(
        "--depth", type=click.IntRange(1, 8), default=default, metavar="N", help="How many calls away to look."
    )


def window(default: str) -> Decorator:
    return click.option(
        "--window", default=default, metavar=f"{default}|lifetime", help="The period in which changes count."
    )


def limit(default: int) -> Decorator:
    return click.option(
        "--limit", "-n", type=click.IntRange(1, 500), default=default, metavar="N", help="The most rows in a table."
    )


def as_json(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the `--json` flag to a command. With that flag, a failure is printed as an envelope too."""

    @wraps(command)
    def enveloping(**given: Any) -> None:
        try:
            command(**given)
        except QueryError as error:
            if given["as_json"]:
                print_envelope(error.envelope())
            raise

    return click.option("--json", "as_json", is_flag=True, help="Print the envelope, as `query` does.")(enveloping)


folder = click.argument("path", type=PATH, default=".", help="A repository, a folder in one, or a plain folder.")
origin = from_("A report, site, dataset or exported repository.")
repository = from_("The repository.")
browse = click.option("--open", "browse", is_flag=True, help="Open the report in a browser.")

output = together(
    click.option(
        "--output",
        "-o",
        type=PATH,
        default="coresample.html",
        metavar="OUT",
        help="A report (.html), a dataset (.coresample) or a site folder.",
    ),
    click.option("--no-engine", is_flag=True, help="Write the first screen alone, with no scripts."),
)
disclosure = together(
    click.option(
        "--source",
        type=choice("windows", "full", "none"),
        default="windows",
        help="Embed the most needed source up to a budget, all of it, or none.",
    ),
    click.option(
        "--source-budget",
        metavar="SIZE",
        help="The compressed size that `windows` fills, by default 2.5MB. 0 keeps only what findings and diffs need.",
    ),
    click.option(
        "--authors",
        type=choice("names", "hidden"),
        default="names",
        help="`hidden` numbers the authors and drops commit subjects.",
    ),
)

# Each of these is named as a field of `AnalysisOptions`, so a command takes them as `**analysis`.
trend = click.option("--trend", default=0, metavar="N", help="Add N earlier snapshots, spread over the last year.")
rules = click.option("--rules", type=PATH, metavar="FILE", help="A JSON file of rules, instead of the config's.")
store = click.option("--store", type=PATH, metavar="DIR", help="Where snapshots and the cache are kept.")
coverage = click.option(
    "--coverage",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Test coverage: LCOV, Cobertura, JaCoCo, Go, Istanbul or coverage.py's JSON. Repeat it to merge several.",
)
indexing = together(
    click.option("--rev", metavar="REV", help="Analyse this commit instead of the working tree."),
    click.option("--base", metavar="REV", help="Compare with the merge base with this revision, or with @NAME."),
    click.option("--history", default="365d", metavar="365d|all", help="How far back changed lines are counted."),
    click.option(
        "--import",
        "imports",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="Another tool's report, or trace links. Repeat it for more.",
    ),
    click.option(
        "--base-import", "base_imports", type=PATH, multiple=True, metavar="FILE", help="The same, for the baseline."
    ),
    coverage,
    click.option("--base-coverage", type=PATH, multiple=True, metavar="FILE", help="The same, for the baseline."),
    click.option("--map", "use_map", is_flag=True, help="Resolve more calls with the map from `coresample map build`."),
    click.option("--as-of", metavar="DATE", help="The snapshot's time, instead of its commit's."),
    store,
)
analysis = together(indexing, rules)

# The commands that print tables share these.
target = click.argument("target", metavar="PATH[:LINE]|NAME", help="A file, a line of it, or a symbol's name.")
scope = click.argument("scope", default="", metavar="[PATH]", help="Only this folder or file.")
inspection = together(
    from_("Read this report, site, dataset or store instead of the working tree.", default=None), store, as_json
)
"""The options that `Inspector` takes as arguments."""
