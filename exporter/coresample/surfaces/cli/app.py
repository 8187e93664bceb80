"""The `coresample` command, which loads one module of `commands/` and runs it."""

import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from coresample.surfaces.cli.terminal import print_diagnostic
from query_core.errors import CODES, QueryError

# Each name is a module in `commands/`, which defines a function `command`.
_SECTIONS = {
    "Write a report": ("export", "render"),
    "Judge a change": ("check", "diff", "tests", "verify"),
    "Find what to improve": ("next", "coverage", "duplicates", "unused", "hotspots", "findings"),
    "Look around": ("show", "callers", "impact", "query", "sql"),
    "Answer live": ("serve", "mcp"),
    "Set up and keep": ("init", "snapshot", "map", "mailmap"),
}
_WIDEST_HELP = 120


def _show_timings(ctx: click.Context, _: click.Parameter, verbose: bool) -> None:
    if verbose and not ctx.meta.get(__name__):
        from coresample.support.log import verbose_output

        ctx.meta[__name__] = True
        ctx.with_resource(verbose_output())


_VERBOSE = click.Option(
    ["--verbose", "-v"],
    is_flag=True,
    expose_value=False,
    callback=_show_timings,
    help="Print how long each stage took.",
)


class _Commands(click.Group):
    """Loads only the command that is asked for, and turns its failure into a sentence and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _loaded(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # Raise it again with the names that click can suggest.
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
            from coresample.support.log import is_debugging

            if is_debugging():
                raise
            _fail(
                f"coresample crashed with {error!r}. Please report it; CORESAMPLE_DEBUG=1 shows where.",
                CODES["internal"],
            )


def _loaded(name: str) -> click.Command:
    found: click.Command = import_module(f"coresample.surfaces.cli.commands.{name}").command
    return _with_verbose_flag(found)


def _with_verbose_flag(command: click.Command) -> click.Command:
    if _VERBOSE not in command.params:
        command.params.append(_VERBOSE)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        _with_verbose_flag(subcommand)
    return command


def _fail(message: str, code: int) -> NoReturn:
    print_diagnostic("error", message)
    sys.exit(code)


@click.group(
    "coresample",
    cls=_Commands,
    params=[_VERBOSE],
    epilog="Begin with `coresample export --open`. Each command's --help has examples.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": _WIDEST_HELP},
)
@click.version_option(package_name="coresample", message="coresample %(version)s")
def app() -> None:
    """Turns a git repository into one HTML file that answers questions about the code, offline."""
