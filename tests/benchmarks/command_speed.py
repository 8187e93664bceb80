"""Times every command that a report answers, in Chromium, with default arguments.

A command is asked one series of questions for each kind of subject that it takes, such as symbols, files and folders.
A series starts on a new engine with a first call, and its last and heaviest question is a first call on another engine
too. The loaded calls are the rest. None asks for an answer that the core keeps: they are about other subjects, or
differ in an argument that makes the core work the answer out again. The page's own questions are held back, so nothing
is warmed up, and its cache of answers is passed by. A fixed sort in the page shows how fast the machine was meanwhile.
"""

import argparse
import shutil
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import coresample
from query_core.registry import COMMANDS

LOADED_TARGET_MS, FIRST_TARGET_MS = 100, 1000
TYPICAL = 4
"""The ids of each kind that are drawn at random. One heavy id joins them."""
RARE_ROLES = ("lab", "story", "types")
"""Leaving one out hardly changes an answer, but the core keeps what it derives for each choice of files apart."""

PROBES = """
Object.defineProperty(window, "coresample", {
  set(engine) { window.engine = engine },
  get: () => ({ ready: engine.ready, query: () => new Promise(() => {}) }),
});
window.timeQuery = async ([command, args]) => {
  await engine.ready;
  const start = performance.now();
  const envelope = await engine.query(command, args);
  if (!envelope.ok) throw new Error(`${command}: ${envelope.error}`);
  return performance.now() - start;
};
window.timeReference = () => {
  const start = performance.now();
  Array.from({ length: 200000 }, (_, place) => (place * 2654435761) % 1000003).sort((a, b) => a - b);
  return performance.now() - start;
};
"""


def questions(report: Path) -> dict[str, list[list[dict]]]:
    """For each command its series, each with some typical arguments, and last the heavy ones."""
    engine, random = coresample.open(report), Random(0)

    def data(command, **args):
        return engine.query(command, args)["data"]

    def drawn(rows, weight):
        lighter = (ranked := sorted(rows, key=weight))[:-1]
        return [*random.sample(lighter, min(TYPICAL, len(lighter))), *ranked[-1:]]

    tree = data("hierarchy.get", depth=8, metrics=["loc", "fan_in"], code_only=True)["nodes"]
    code = [row for row in tree if row["kind"] == "file" and row["childCount"]]
    files = [row["id"] for row in drawn(code, lambda row: row["values"]["fan_in"])]
    below = [row for row in tree if row["kind"] == "directory"]
    folders = [row["id"] for row in drawn(below, lambda row: row["values"]["loc"])]
    symbols = [random.choice(data("file.outline", path=file)["symbols"])["id"] for file in files[:-1]]
    symbols += [row["node"]["id"] for row in data("summary.get")["mostCalled"][:1]]
    findings = [row["id"] for row in drawn(data("findings.list", limit=500)["rows"], lambda row: row.get("value", 0))]
    linked = data("docs.clusters", include_isolates=True)["nodes"]
    documents = [row["path"] for row in drawn(linked, lambda row: row["inDegree"] + row["outDegree"])]
    snapshots = [row["id"] for row in data("snapshot.list", limit=500)["snapshots"]]
    # The core keeps only its last comparison, so each change of direction compares afresh.
    forward, backward = {"baseline": snapshots[-1]}, {"snapshot": snapshots[-1], "baseline": snapshots[0]}

    required = {
        "node.get": ("id", symbols, files, folders),
        "node.resolve": ("query", [symbol.partition("#")[2] for symbol in symbols] + ["e"]),
        "node.neighbors": ("id", symbols, files),
        "source.get": ("id", symbols, files),
        "finding.get": ("id", findings),
        "paths.impact": ("paths", [[file] for file in files] + [[row["id"] for row in code[:500]]]),
        "file.outline": ("path", files),
        "entity.get": ("id", symbols),
        "calls.callers": ("id", symbols, files),
        "calls.callees": ("id", symbols, files),
        "impact.get": ("id", symbols, files),
        "docs.neighborhood": ("center", documents),
        "docs.walk": ("path", documents),
        "docs.references": ("path", files),
        "docs.vocabulary": ("limit", [10, 20, 50, 100]),
    }
    asked = {}
    for name, command in COMMANDS.items():
        takes = set(command.arguments.__struct_fields__)
        if name in required:
            argument, *kinds = required[name]
            asked[name] = [[{argument: value} for value in values] for values in kinds if len(values) > 1]
        elif name in ("changes.get", "snapshot.diff"):
            asked[name] = [[forward, backward, forward]] if len(snapshots) > 1 else []
        elif command.run:
            subjects = set() if name.startswith("docs.") else takes & {"id", "scope", "root", "importer"}
            in_folders = [{key: folder} for key in subjects for folder in folders]
            afresh = [{"exclude_roles": [role]} for role in RARE_ROLES if "exclude_roles" in takes]
            # A command with neither keeps no answer, and so does its work at every call.
            asked[name] = [[{}, *(afresh + in_folders or [{}] * TYPICAL)]]
    return {name: series for name, series in asked.items() if series}


def timed(browser: Browser, report: Path, command: str, cases: list[dict]) -> tuple[list[float], float]:
    """The cases in turn on a new engine, and the reference."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(PROBES)
        page.goto(report.as_uri())
        page.evaluate("engine.ready")
        return [page.evaluate("timeQuery", [command, args]) for args in cases], page.evaluate("timeReference()")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a report in one file, exported with --base")
    parser.add_argument("commands", nargs="*", help="by default, all")
    arguments = parser.parse_args()
    report = arguments.report.resolve()
    firsts, loaded, references = defaultdict(list), defaultdict(list), []
    print(f"{'in ms':18}", *(f"{title:>14}" for title in ("first: median", "slowest", "loaded: median", "slowest")))
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        for command, series in questions(report).items():
            if arguments.commands and command not in arguments.commands:
                continue
            for cases in series:
                (first, *later), reference = timed(browser, report, command, cases)
                heavy = [] if cases[0] in ({}, cases[-1]) else timed(browser, report, command, cases[-1:])[0]
                firsts[command] += [first, *heavy]
                loaded[command] += later
                references.append(reference)
            figures = (take(times[command]) for times in (firsts, loaded) for take in (median, max))
            print(f"{command:18}", *(f"{figure:14.0f}" for figure in figures), flush=True)
    for name, times, target in (("first", firsts, FIRST_TARGET_MS), ("loaded", loaded, LOADED_TARGET_MS)):
        calls = [time for own in times.values() for time in own]
        missed = [command for command, own in times.items() if max(own) > target]
        print(f"{name}: {sum(time <= target for time in calls) / len(calls):.1%} of calls within {target} ms,", end=" ")
        print(f"and every call of {len(times) - len(missed)} in {len(times)} commands. Over:", *missed or ["none"])
    print(f"reference: {median(references):.0f} ms ({min(references):.0f} to {max(references):.0f})")


if __name__ == "__main__":
    main()
