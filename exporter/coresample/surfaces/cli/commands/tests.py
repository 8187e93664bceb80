"""Defines `coresample tests`."""

import sys
from pathlib import Path
from typing import Any, get_args

import click

from coresample.inputs.options import AnalysisOptions
from coresample.support.errors import bad_input, unavailable
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_diagnostic, progress_display
from query_core.support.ids import file_id, shown_path
from query_core.support.runners import Runner

# Linux allows 128 kB in the one argument that npm makes of a command, and Windows 8,191 characters in a batch file's.
_LONGEST_COMMAND = 7_000 if sys.platform == "win32" else 100_000
_MOST_REASONS = 5


@click.command("tests", epilog=flags.examples("tests --base main", "tests --base main --base-coverage coverage.json"))
@flags.folder
@click.option("--runner", type=flags.choice(*get_args(Runner)), help="Only this runner's tests.")
@flags.as_json
@flags.analysis
def command(path: Path, runner: str | None, as_json: bool, **analysis: Any) -> None:
    """Print the tests that a change can break, for a test runner. The default is the uncommitted work, or --rev.

    Paths are relative to PATH. An empty selection or an error prints nothing, so the runner runs everything.
    """
    try:
        selectors = _select(path, runner, as_json, analysis)
    except Exception:
        # Unlike the other runners, `go test` with no argument runs only one package.
        if not as_json and runner in (None, "go") and (path / "go.mod").is_file():
            print("./...")
        raise
    sys.stdout.buffer.write("".join(f"{selector}\n" for selector in selectors).encode())


def _select(path: Path, runner: str | None, as_json: bool, analysis: dict[str, Any]) -> list[str]:
    from coresample.operations.selection import source_with_diff
    from coresample.surfaces.cli.query_client import QueryClient

    if analysis["base"] is None:
        rev = analysis["rev"]
        analysis["base"] = "HEAD" if rev is None or rev.startswith("@") else f"{rev}~1"
    with progress_display() as progress:
        source, folder = source_with_diff(path, AnalysisOptions(**analysis), progress)
    data = QueryClient(source, as_json=as_json).final(
        "tests.select", baseline="base", runner=runner, folder=file_id(folder), max_bytes=_LONGEST_COMMAND
    )
    if not data["totalFiles"] or any(suite["blocking"] for suite in data["unsupported"]):
        others = " or ".join(f"--runner {share['runner']}" for share in data["runners"] if not runner)
        raise unavailable(data["message"] + (f" For the other tests, give {others}." if others else ""))
    if len(data["runners"]) > 1:
        choices = " or ".join(f"--runner {share['runner']}" for share in data["runners"])
        raise bad_input(f"The change concerns the tests of several runners. Give {choices}.")
    _explain(data)
    selectors: list[str] = data["selectors"]
    return selectors


def _explain(data: dict[str, Any]) -> None:
    print_diagnostic("note", data["message"])
    if data["basis"] != "everything":
        for reason in data["reasons"][:_MOST_REASONS]:
            print_diagnostic("note", f"{shown_path(reason['id'])}: {reason['message']}")
        if data["totalReasons"] > _MOST_REASONS:
            print_diagnostic("note", f"{data['totalReasons'] - _MOST_REASONS:,} more files changed.")
    if not data["selectors"]:
        print_diagnostic("note", "Nothing is printed. Most runners run every test when they get no arguments.")
    if data["widened"]:
        print_diagnostic("note", "The list is widened to files or folders, so that it fits on a command line.")
    for suite in data["unsupported"]:
        print_diagnostic("warning", suite["message"])
    for share in data["elsewhere"]:
        where, counts = shown_path(share["folder"]) or "./", f"{share['selectedFiles']:,} of {share['totalFiles']:,}"
        print_diagnostic("note", f"Not in this run: {counts} test files of {share['runner']} in {where}")
