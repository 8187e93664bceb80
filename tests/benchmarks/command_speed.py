"""Times every command that a report answers, in Chromium, with default arguments.

Each command gets one series of queries for each kind of subject that it takes, such as symbols, files and folders. A
series starts on a new engine, so its first query counts as a "first" call. Its last and heaviest query is also timed as
a first call on another engine. The other queries count as "loaded" calls.

No query can be answered from a cache: each has a new subject, or an argument that makes the core compute the answer
again. The page's own queries are blocked, so nothing is warmed up, and the page's cache of answers is bypassed. A fixed
sort is timed in the page to show how fast the machine was during the run.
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
"""The number of random subjects of each kind. The heaviest subject is added to them."""
RARE_ROLES = ("lab", "story", "types")
"""Roles whose exclusion hardly changes an answer, but defeats the core's cache, which is per choice of files."""
COMPARING = ("changes.get", "snapshot.diff", "compatibility.get", "review.get", "diff.list", "tests.select")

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
  Array.from({ length: 200000 }, (_, index) => (index * 2654435761) % 1000003).sort((a, b) => a - b);
  return performance.now() - start;
};
"""


def questions(report: Path) -> dict[str, list[list[dict]]]:
    """Return each command's series of queries. A series has some typical arguments, and then the heaviest."""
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
    functions = [row["node"]["id"] for row in data("priorities.list", grain="function", limit=TYPICAL)["rows"]][::-1]
    findings = [row["id"] for row in drawn(data("findings.list", limit=500)["rows"], lambda row: row.get("value", 0))]
    linked = data("docs.clusters", include_isolates=True)["nodes"]
    documents = [row["path"] for row in drawn(linked, lambda row: row["inDegree"] + row["outDegree"])]
    snapshots = [row["id"] for row in data("snapshot.list", limit=500)["snapshots"]]
    # The core caches only its last comparison, so each change of direction computes a new one.
    forward, backward = {"baseline": snapshots[-1]}, {"snapshot": snapshots[-1], "baseline": snapshots[0]}
    people = [row["person"] for row in data("people.list", limit=TYPICAL)["rows"]]
    tables = [row["name"] for row in data("table.list")["tables"]]

    required = {
        "node.get": ("id", symbols, files, folders),
        "node.resolve": ("query", [symbol.partition("#")[2] for symbol in symbols] + ["e"]),
        "node.neighbors": ("id", symbols, files),
        "source.get": ("id", symbols, files),
        "complexity.explain": ("id", functions),
        "finding.get": ("id", findings),
        "person.get": ("person", people[::-1]),
        "departure.get": ("people", [[person] for person in people] + [people]),
        "table.get": ("table", *([table, table] for table in tables)),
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
        elif name == "diff.get":
            asked[name] = []  # It needs a changed file. `whole_diff.py` runs it.
        elif name in COMPARING:
            asked[name] = [[forward, backward, forward]] if len(snapshots) > 1 else []
        elif command.run:
            subjects = set() if name.startswith("docs.") else takes & {"id", "scope", "root", "importer"}
            in_folders = [{key: folder} for key in subjects for folder in folders]
            afresh = [{"exclude_roles": [role]} for role in RARE_ROLES if "exclude_roles" in takes]
            # A command that takes neither a subject nor roles caches nothing, so it can be asked the same again.
            asked[name] = [[{}, *(afresh + in_folders or [{}] * TYPICAL)]]
    return {name: series for name, series in asked.items() if series}


def timed(browser: Browser, report: Path, command: str, cases: list[dict]) -> tuple[list[float], float]:
    """Time the cases in turn on a new engine. Return their times and the time of the reference sort."""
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
