"""Defines `coresample map`."""

import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

import click

from coresample.support.errors import bad_input
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_diagnostic, print_lines, progress_display

_MODES = ("build", "refresh", "query")
_DEGRADED = 69


@click.command("map", epilog=flags.examples("map build", "map query --callers Job.run"))
@click.argument("words", nargs=-1, metavar="[build|refresh|query] [PATH]")
@click.option(
    "--language",
    "languages",
    multiple=True,
    metavar="NAME",
    help="python, typescript, go, rust or cpp. By default, all found.",
)
@click.option(
    "--server", default="", metavar="COMMAND", show_default=False, help="Run this server, not the one on PATH."
)
@click.option(
    "--timeout", default=120.0, metavar="SECONDS", help="The limit for the server's start, indexing and each answer."
)
@click.option("--allow-single-file", is_flag=True, help="Write a map even if no call crosses between files.")
@click.option("--defined", metavar="NAME", help="Where is it?")
@click.option("--callers", metavar="NAME", help="Who calls it?")
@click.option("--callees", metavar="NAME", help="What does it call?")
@click.option("--impact", metavar="PATH:LINE", help="What could an edit there affect?")
def command(
    words: tuple[str, ...],
    languages: tuple[str, ...],
    server: str,
    timeout: float,
    allow_single_file: bool,
    **given: str | None,
) -> None:
    """Map the calls with language servers, which may run the project's build scripts.

    Without a mode, it builds a map if there is none, and otherwise queries it. Exits 69 if a server gave no map.
    """
    from coresample.enrich.language_servers.building import BuildOptions
    from coresample.enrich.language_servers.project import MappedProject, summary
    from coresample.enrich.language_servers.questions import ask

    mode, path = _mode_and_path(words)
    questions = [(question, subject) for question, subject in given.items() if subject]
    if len(questions) > 1:
        raise bad_input("Ask one question at a time.")
    if not 0 < timeout < float("inf"):
        raise bad_input(f"--timeout takes a number of seconds above 0, not {timeout:g}.")
    options = BuildOptions(timeout, _command(server), allow_single_file)
    # Exit normally on SIGTERM, so that the language server is shut down as it is after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with progress_display() as progress:
        project = MappedProject(path, list(languages), progress)
        if mode in ("build", "refresh") or (mode is None and not project.mapped_languages()):
            summaries = list(project.build(options, refresh=mode == "refresh"))
        else:
            summaries = [] if questions else list(map(summary, project.maps()))
        failures = [each for each in summaries if each["degraded"]]
        answer = ask(project.maps(), project.root, *questions[0]) if questions and not failures else None
    if answer:
        print_lines(answer.sentence)
    for shown in [{"nodes": answer.nodes, "call_edges": answer.call_edges}] if answer else summaries:
        _print_json(shown)
    for failure in failures:
        print_diagnostic("error", f"{failure['reason']}: {failure['details'].splitlines()[0]} {failure['action']}")
    if failures:
        sys.exit(_DEGRADED)


def _mode_and_path(words: tuple[str, ...]) -> tuple[str | None, Path]:
    mode = words[0].lower() if words and words[0].lower() in _MODES else None
    paths = words[1:] if mode else words
    if len(paths) > 1 or (paths and not Path(paths[0]).exists()):
        raise bad_input(
            f"`map` takes build, refresh or query, then a folder; not {' '.join(words)!r}. "
            "A question is --defined, --callers, --callees or --impact."
        )
    return mode, Path(*paths)


def _command(written: str) -> list[str]:
    if shutil.which(written):
        return [written]
    try:
        return [word.strip('"') for word in shlex.split(written, posix=os.name != "nt")]
    except ValueError as error:
        raise bad_input(f"--server is not a command: {str(error).lower()}.") from error


def _print_json(data: object) -> None:
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(data)))
