"""The `coresample` command, which hands over to one of `commands/`."""

import os
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from exporter.surfaces.terminal import complain
from query_core.errors import CODES, QueryError

# `export` is the function `command` in `commands/export.py`.
_SECTIONS = {
    "Write a report": ("export", "render"),
    "Judge a change": ("check", "diff", "verify"),
    "Look around": ("hotspots", "findings", "show", "callers", "impact", "query"),
    "Answer live": ("serve", "mcp"),
    "Set up and keep": ("init", "snapshot", "map"),
}
_WIDEST_HELP = 120


class _Commands(click.Group):
    """Loads only the command that is asked for, and turns its failure into a sentence and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _loaded(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # Again, with the names to suggest from.
            raise click.NoSuchCommand(error.command_name, possibilities=self.list_commands(ctx), ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, _loaded(name).get_short_help_str(_WIDEST_HELP)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:  # click would exit with 1, which is a verdict of `check` and `verify`.
            print("Interrupted.", file=sys.stderr)
            sys.exit(128 + signal.SIGINT)
        except QueryError as error:
            _fail(error.message, error.code)
        except OSError as error:
            message = f"{error.strerror or error}: {error.filename}" if error.filename else str(error)
            _fail(message, CODES["unavailable_index"])
        except Exception as error:
            if os.environ.get("CORESAMPLE_DEBUG"):
                raise
            _fail(
                f"coresample crashed with {error!r}. Please report it; CORESAMPLE_DEBUG=1 shows where.",
                CODES["internal"],
            )


def _loaded(name: str) -> click.Command:
    found: click.Command = import_module(f"exporter.surfaces.commands.{name}").command
    return found


def _fail(message: str, code: int) -> NoReturn:
    complain("error", message)
    sys.exit(code)


@click.group(
    "coresample",
    cls=_Commands,
    epilog="Begin with `coresample export --open`. Each command's --help has examples.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": _WIDEST_HELP},
)
@click.version_option(package_name="coresample", message="coresample %(version)s")
def app() -> None:
    """Turns a git repository into one HTML file that answers questions about the code, offline."""
