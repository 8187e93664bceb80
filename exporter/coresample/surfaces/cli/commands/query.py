"""Defines `coresample query`."""

import sys
from pathlib import Path

import click

from coresample.support.decoding import decode
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_envelope


def _names(_: click.Context, __: click.Parameter, begun: str) -> list[str]:
    from query_core.registry import COMMANDS

    return [name for name in COMMANDS if name.startswith(begun)]


@click.command(
    "query", epilog=flags.examples("query api.describe", """query node.get '{"id": "src/"}' --from coresample.html""")
)
@click.argument(
    "name", metavar="COMMAND", shell_complete=_names, help="Such as hotspots.list. api.describe lists them all."
)
@click.argument("arguments", default="{}", metavar="[JSON]", help="One JSON object; `-` reads it from stdin.")
@flags.origin
@flags.rules
@flags.store
def command(name: str, arguments: str, origin: Path, rules: Path | None, store: Path | None) -> None:
    """Print a command's answer as JSON, and exit with its code."""
    import msgspec

    from coresample.operations.open_source import SourceAt
    from coresample.support.engine import make_engine
    from query_core.registry import COMMANDS

    if arguments == "-":
        arguments = decode(sys.stdin.buffer.read())
    source, handlers = SourceAt(origin, store, rules), None
    if name in COMMANDS and COMMANDS[name].run is None:
        from coresample.operations.host import Host

        handlers = Host(source).handlers()
    print_envelope(msgspec.json.decode(make_engine(source, handlers).query_json(name, arguments)))
