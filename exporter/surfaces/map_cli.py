"""`coresample map`."""

import os
import shlex
import shutil
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from exporter.errors import bad_input
from exporter.surfaces.terminal import complain, say, shown_progress

_MODES = ("build", "refresh", "query")
_DEGRADED = 69
_QUESTIONS = "Questions"


def map_(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[build|refresh|query] [PATH]", show_default=False)
    ] = None,
    languages: Annotated[
        list[str] | None,
        typer.Option("--language", metavar="NAME", help="python, typescript, go, rust or cpp. By default, all found."),
    ] = None,
    server: Annotated[str, typer.Option(metavar="COMMAND", help="Run this server, and not the one on PATH.")] = "",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For the server's start, its indexing, and each answer.")
    ] = 120,
    allow_single_file: Annotated[
        bool, typer.Option("--allow-single-file", help="Write a map even if no call crosses between files.")
    ] = False,
    defined: Annotated[str, typer.Option(metavar="NAME", help="Where is it?", rich_help_panel=_QUESTIONS)] = "",
    callers: Annotated[str, typer.Option(metavar="NAME", help="Who calls it?", rich_help_panel=_QUESTIONS)] = "",
    callees: Annotated[str, typer.Option(metavar="NAME", help="What does it call?", rich_help_panel=_QUESTIONS)] = "",
    impact: Annotated[
        str, typer.Option(metavar="PATH:LINE", help="What could an edit there affect?", rich_help_panel=_QUESTIONS)
    ] = "",
) -> None:
    """Map the calls with language servers, which may run the project's build scripts.

    With no mode, it builds a map if there is none, and else queries. Exits 69 if a server gave no map.
    """
    from exporter.lsp.building import BuildOptions
    from exporter.lsp.project import MappedProject, summary
    from exporter.lsp.questions import ask

    mode, path = _mode_and_path(words or [])
    given = {"defined": defined, "callers": callers, "callees": callees, "impact": impact}
    questions = [(question, subject) for question, subject in given.items() if subject]
    if len(questions) > 1:
        raise bad_input("Ask one question at a time.")
    if not 0 < timeout < float("inf"):
        raise bad_input(f"--timeout takes a number of seconds above 0, not {timeout:g}.")
    options = BuildOptions(timeout, _command(server), allow_single_file)
    # So that the server is ended on the way out, as it is after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with shown_progress() as progress:
        project = MappedProject(path, languages or [], progress)
        if mode in ("build", "refresh") or (mode is None and not project.mapped_languages()):
            summaries = list(project.build(options, refresh=mode == "refresh"))
        else:
            summaries = [] if questions else list(map(summary, project.maps()))
        failures = [each for each in summaries if each["degraded"]]
        answer = ask(project.maps(), project.root, *questions[0]) if questions and not failures else None
    if answer:
        say(answer.sentence)
    for shown in [{"nodes": answer.nodes, "call_edges": answer.call_edges}] if answer else summaries:
        _print_json(shown)
    for failure in failures:
        complain("error", f"{failure['reason']}: {failure['details'].splitlines()[0]} {failure['action']}")
    if failures:
        raise typer.Exit(_DEGRADED)


def _mode_and_path(words: list[str]) -> tuple[str | None, Path]:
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
