"""Measures `priorities.list` against the fixes that came later. docs/accuracy.md has the results.

Usage: python -m tests.benchmarks.backtest CLONES EXPORTS [NAME ...]

Each repository is exported as it was one and two years before a fixed commit, and its files are ranked. The fixes of
the following year, and both baselines, come from git alone. A repository that CLONES lacks is cloned from GitHub. An
export that EXPORTS already holds is reused, so empty that folder after a change to what an export records.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from heapq import nlargest
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import coresample
from query_core.support.roles import NON_PRODUCTION_ROLES
from tests.benchmarks.backtest_lines import changed_lines, earlier_line, hunks_of

DAY = 86_400
YEAR, MONTH = 365 * DAY, 30 * DAY
TOP = 10
RANKINGS = ("ours", "lines", "commits")
FUNCTION_RANKINGS = ("ours", "lines", "complexity")
# Git is asked only about code, so that it need not compare images and fonts to find renames.
CODE = [
    f"*.{suffix}" for suffix in ("py", "pyi", "go", "java", "rb", "rake", "rs", "[jt]s", "[jt]sx", "[cm][jt]s", "vue")
]
# This is deliberately not the product's own test for a fix, so that a mistake in that one is not rewarded.
FIX = re.compile(r"\b(fix(e[sd])?|bug(fix)?)\b", re.IGNORECASE)

# Each repository has the commit from which its cuts are counted back.
TUNING = {
    "pallets/click": "2c8cd3ac958a",
    "pallets/flask": "2ac89889f4cc",
    "gin-gonic/gin": "dcaa4296d111",
    "google/gson": "9835b6f90192",
    "lobsters/lobsters": "57268d762e1c",
    "elk-zone/elk": "ae4ebf3375eb",
    "excalidraw/excalidraw": "4872083c0444",
    "vitejs/vite": "a98c8d95d552",
    "BurntSushi/ripgrep": "3fce3b5bb023",
    "jhy/jsoup": "46b620860af9",
    "labstack/echo": "05489dc17301",
    "Textualize/rich": "42899d8a0a96",
    "honojs/hono": "28a9c128912d",
    "axios/axios": "23a25af0688d",
    "miniflux/v2": "106cdd09e155",
}
HELD_OUT = {
    "python-poetry/poetry": "f46702336862",
    "mitmproxy/mitmproxy": "8fc25b304593",
    "vuejs/core": "e2bede96134f",
    "louislam/uptime-kuma": "6398a9581d1c",
    "caddyserver/caddy": "0cf03d32f7d9",
    "goreleaser/goreleaser": "cd616d2c080b",
    "starship/starship": "6f33dcec91b7",
    "helix-editor/helix": "079a789e8cb0",
    "apolloconfig/apollo": "b4ab0ea9fb65",
    "rubocop/rubocop": "3a42c6221717",
}


class Outcome(NamedTuple):
    """The result of one cut. Each list has a value for each of `RANKINGS`."""

    fixes: int
    shares: list[float]
    aucs: list[float]
    function_hits: list[int]
    """How many later fixes fell in the top ten functions, by each of `FUNCTION_RANKINGS`."""
    surviving: int
    functions: int


class Function(NamedTuple):
    id: str
    lines: range
    complexity: float


class Clone(NamedTuple):
    path: Path
    tip: str

    def git(self, *args: str) -> str:
        command = ["git", "-C", str(self.path), "-c", "core.quotePath=false", *args]
        return subprocess.run(command, check=True, capture_output=True).stdout.decode(errors="replace")

    def time(self, commit: str) -> int:
        return int(self.git("log", "-1", "--format=%ct", commit))

    def commit_at(self, time: int) -> str:
        return self.git("rev-list", "-1", "--first-parent", f"--before=@{time}", self.tip).strip()

    def log(self, start: str, end: str) -> Iterator[tuple[str, str, list[list[str]]]]:
        """Yield each commit's id, its subject and its rows of `--name-status`, oldest first."""
        options = ("--no-merges", "--reverse", "--topo-order", "-M", "--name-status", "--format=%x00%H%n%s")
        for entry in self.git("log", *options, "--full-history", f"{start}..{end}", "--", *CODE).split("\0")[1:]:
            commit, subject, *rows = entry.split("\n")
            yield commit, subject, [row.split("\t") for row in rows if row]


class Fix(NamedTuple):
    """What one fix commit did to one file."""

    commit: str
    path_at_cut: str
    path_before: str
    path_after: str


def later_fixes(clone: Clone, cut: str, end: str) -> Iterator[Fix]:
    first_paths = dict[str, str]()
    for commit, subject, rows in clone.log(cut, end):
        for status, path, *renamed in rows:
            first = first_paths.get(path, path)
            first_paths |= dict.fromkeys(renamed, first)
            if FIX.search(subject) and status != "R100":
                yield Fix(commit, first, path, renamed[0] if renamed else path)


def fixed_functions(clone: Clone, cut: str, fix: Fix, functions: list[Function]) -> set[str]:
    """Return the innermost functions, as they were at the cut, around the lines that a fix changed."""
    before = f"{fix.commit}^:{fix.path_before}"
    since_cut = hunks_of(clone.git("diff", "-U0", f"{cut}:{fix.path_at_cut}", before))
    changed = changed_lines(hunks_of(clone.git("diff", "-U0", before, f"{fix.commit}:{fix.path_after}")))
    shortest_first = sorted(functions, key=lambda function: len(function.lines))
    lines = {earlier_line(since_cut, line) for line in changed}
    return {next((function.id for function in shortest_first if line in function.lines), "") for line in lines} - {""}


def earlier_commits(clone: Clone, start: str, cut: str) -> Counter[str]:
    """Count the commits before the cut that touched each file, by the path that the file had at the cut."""
    commits = Counter[str]()
    for _, _, rows in clone.log(start, cut):
        for _, path, *renamed in rows:
            commits[renamed[0] if renamed else path] = commits.pop(path, 0) + 1
    return commits


def line_counts(clone: Clone, cut: str) -> Counter[str]:
    rows = (
        row.removeprefix(f"{cut}:").rpartition(":")
        for row in clone.git("grep", "-Ic", ".", cut, "--", *CODE).splitlines()
    )
    return Counter({path: int(count) for path, _, count in rows})


def top_share(scores: Mapping[str, float], fixes: Counter[str]) -> float:
    top = sorted(scores, key=lambda path: (-scores[path], path))[:TOP]
    return sum(fixes[path] for path in top) / sum(fixes[path] for path in scores)


def auc(scores: Mapping[str, float], fixes: Counter[str]) -> float:
    """Return the chance that a file which was fixed later outranks one which was not. A tie counts as a half."""
    fixed = [score for path, score in scores.items() if fixes[path]]
    others = [score for path, score in scores.items() if not fixes[path]]
    return fmean((one > other) + (one == other) / 2 for one in fixed for other in others)


def survives(clone: Clone, cut: str, later: str, node: dict[str, Any]) -> bool:
    """Return whether the function's file, under any name, still has its declaration up to the end of its name."""
    statuses = (
        row.split("\t") for row in clone.git("diff", "-M", "--name-status", cut, later, "--", *CODE).splitlines()
    )
    status, *paths = next((row for row in statuses if row[1] == node["path"]), ["", node["path"]])
    lines = clone.git("show", f"{cut}:{node['path']}").split("\n")[
        node["span"]["startLine"] - 1 : node["span"]["endLine"]
    ]
    name = re.split(r"[(~]", node["name"])[0].rpartition(".")[2]
    declared = next((line[: line.index(name) + len(name)] for line in lines if name and name in line), lines[0])
    return status != "D" and declared.strip() in clone.git("show", f"{later}:{paths[-1]}")


def file_scores(export: Path) -> dict[str, float]:
    opened, scores = coresample.open(export), dict[str, float]()
    asked = {"grain": "file", "exclude_roles": list(NON_PRODUCTION_ROLES), "limit": 500}
    while rows := opened.query("priorities.list", **asked, offset=len(scores))["data"]["rows"]:
        scores |= {row["node"]["path"]: row["score"] for row in rows}
    return scores


def functions_by_file(export: Path, paths: Iterable[str]) -> dict[str, list[Function]]:
    opened, functions = coresample.open(export), dict[str, list[Function]]()
    for path in paths:
        asked = {"root": path, "depth": 8, "include_symbols": True, "metrics": ["symbol_own_cognitive"]}
        functions[path] = [
            Function(node["id"], range(node["span"]["startLine"], node["span"]["endLine"] + 1), complexity)
            for node in opened.query("hierarchy.get", **asked)["data"]["nodes"]
            if node.get("symbolKind") in ("function", "method")
            and (complexity := node["values"]["symbol_own_cognitive"]) is not None
        ]
    return functions


def function_hits(
    clone: Clone, cut: str, fixes: list[Fix], ours: list[str], files: dict[str, list[Function]]
) -> list[int]:
    hits = Counter[str]()
    for fix in fixes:
        with suppress(subprocess.CalledProcessError):  # The fix added or deleted the file.
            hits.update(fixed_functions(clone, cut, fix, files[fix.path_at_cut]))
    functions = [function for own in files.values() for function in own]
    longest = nlargest(TOP, functions, key=lambda function: len(function.lines))
    hardest = nlargest(TOP, functions, key=lambda function: function.complexity)
    tops = ours, [function.id for function in longest], [function.id for function in hardest]
    return [sum(hits[node] for node in top) for top in tops]


def measure(clone: Clone, years: int, export: Path) -> Outcome | None:
    """Measure one cut. Return None if the following year has too few fixes to tell rankings apart."""
    time = clone.time(clone.tip) - years * YEAR
    cut = clone.commit_at(time)
    if not export.exists():
        options = ["--rev", cut, "--source", "none", "--store", export.with_name(f"{clone.path.name}-store")]
        command = [Path(sys.executable).with_name("coresample"), "export", clone.path, *options, "-o", export]
        subprocess.run(command, check=True, capture_output=True)
    ours = file_scores(export)
    later = [fix for fix in later_fixes(clone, cut, clone.commit_at(time + YEAR)) if fix.path_at_cut in ours]
    if len(later) < TOP:
        return None
    fixes = Counter(fix.path_at_cut for fix in later)
    baselines = line_counts(clone, cut), earlier_commits(clone, clone.commit_at(time - YEAR), cut)
    rankings = [ours, *({path: counts[path] for path in ours} for counts in baselines)]
    functions = coresample.open(export).query("priorities.list", limit=TOP)["data"]["rows"]
    return Outcome(
        fixes=len(later),
        shares=[top_share(scores, fixes) for scores in rankings],
        aucs=[auc(scores, fixes) for scores in rankings],
        function_hits=function_hits(
            clone, cut, later, [row["node"]["id"] for row in functions], functions_by_file(export, ours)
        ),
        surviving=sum(survives(clone, cut, clone.commit_at(time + MONTH), row["node"]) for row in functions),
        functions=len(functions),
    )


def print_row(title: str, outcomes: list[Outcome]) -> None:
    shares = [f"{fmean(each):.1%}" for each in zip(*(outcome.shares for outcome in outcomes), strict=True)]
    aucs = [f"{fmean(each):.3f}" for each in zip(*(outcome.aucs for outcome in outcomes), strict=True)]
    hits = [str(sum(each)) for each in zip(*(outcome.function_hits for outcome in outcomes), strict=True)]
    survival = f"{sum(each.surviving for each in outcomes)} of {sum(each.functions for each in outcomes)}"
    cells = [title, str(sum(outcome.fixes for outcome in outcomes)), *shares, *aucs, *hits, survival]
    print(f"| {' | '.join(cells)} |", flush=True)


def main(clones: Path, exports: Path, names: list[str]) -> None:
    exports.mkdir(parents=True, exist_ok=True)
    columns = [f"{figure}: {ranking}" for figure in ("Top ten", "AUC") for ranking in RANKINGS]
    columns += [f"Fixes in ten functions: {ranking}" for ranking in FUNCTION_RANKINGS]
    print(f"| Cut | Later fixes | {' | '.join(columns)} | Functions still there |\n|---|{'--:|' * (len(columns) + 2)}")
    for title, group in (("Tuning", TUNING), ("Held out", HELD_OUT)):
        outcomes = []
        for repository, tip in group.items():
            clone = Clone(clones / repository.partition("/")[2], tip)
            if names and clone.path.name not in names:
                continue
            if not clone.path.exists():
                subprocess.run(["git", "clone", "--quiet", f"https://github.com/{repository}", clone.path], check=True)
            for years in (1, 2):
                if outcome := measure(clone, years, exports / f"{clone.path.name}-{years}.coresample"):
                    outcomes.append(outcome)
                    print_row(f"{repository}, {years}y", [outcome])
                else:
                    print(f"| {repository}, {years}y | Fewer than {TOP}, so left out |")
        if outcomes:
            print_row(f"**{title}, mean of {len(outcomes)} cuts**", outcomes)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
