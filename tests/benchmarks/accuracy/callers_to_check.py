"""Compares the callers that a diff lists with those recorded while click's tests run, for 20 of its commits."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from commit_diffs import UNBOUNDED, engine_of, git, latest_commits
from corpus import Corpus
from recorded_calls import Recorded, record, written_calls

COMMITS = 20


def changed_functions(diff: dict) -> list[dict]:
    """Return the changed functions, except those in which only the docstring changed, which affects no caller."""
    nodes = (row["node"] for row in diff["entities"]["changed"] if not row["docsOnly"])
    return [node for node in nodes if node["path"].startswith("src/") and node["symbolKind"] in ("function", "method")]


def calls_of(functions: list[dict], checkout: Path) -> list[Recorded]:
    definitions = {
        path: written_calls((checkout / path).read_text())[1] for path in {node["path"] for node in functions}
    }
    return [
        row
        for row in record(checkout)
        for node in functions
        if (row.callee_file, row.callee_name) == (node["path"], node["name"].rpartition(".")[2].partition("~")[0])
        and node["span"]["startLine"]
        <= definitions[row.callee_file].get(row.callee_line, row.callee_line)
        <= node["span"]["endLine"]
    ]


def verdicts(engine, diff: dict, calls: list[Recorded]) -> Counter:
    """Count the functions that really called a changed function, by whether the diff listed them."""
    listed = {row["node"]["id"] for row in diff["revalidate"]["callers"]}
    doubted = {call["node"]["id"] for call in diff["revalidate"]["unplacedCalls"]}
    by_call: dict[str, bool] = {}
    for path, line, is_call in {(row.caller_file, row.caller_line, row.by_call) for row in calls}:
        found = engine.query("node.resolve", {"path": path, "line": line})["data"]["candidates"]
        if caller := next((row["node"]["id"] for row in found if row["node"]["path"] == path), None):
            by_call[caller] = by_call.get(caller, False) or is_call
    counts = Counter({"listed, and not seen in the run": len(listed - by_call.keys())})
    for caller, is_call in sorted(by_call.items()):
        missed = "missed: a call" if is_call else "missed: no written call (a property, `with`, an operator)"
        verdict = (
            "listed" if caller in listed else "among the calls with an unknown target" if caller in doubted else missed
        )
        counts[f"real callers {verdict}"] += 1
        print(f"  {verdict}: {caller}\n" if verdict == missed else "", end="")
    return counts


def main() -> None:
    corpus, counts, done = Corpus.from_command_line(__doc__), Counter(), 0
    with TemporaryDirectory() as scratch:
        checkout = Path(scratch, "click")
        git(corpus.root, "clone", "--quiet", ".", str(checkout))
        for commit in latest_commits(corpus.root, 10 * COMMITS, "src"):
            engine = engine_of(corpus.root, commit, Path(scratch, "store"))
            diff = engine.query("snapshot.diff", {"baseline": "base", "depth": 1, **UNBOUNDED})["data"]
            if functions := changed_functions(diff):
                git(checkout, "checkout", "--quiet", commit)
                own = verdicts(engine, diff, calls_of(functions, checkout))
                counts += own
                if any("missed" in verdict for verdict in +own):
                    counts[f"commits with a miss, and complete: {diff['revalidate']['complete']}"] += 1
                if (done := done + 1) == COMMITS:
                    break
    print(*(f"{label}: {count}" for label, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
