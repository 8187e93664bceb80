"""Compares the declarations that a checkout's last commits changed with Python's `ast` or TypeScript's compiler.

Declarations inside functions are left out, as the function around them changes too. A declaration is known by its file
and its last line, so neither side relies on the other's names. A rename counts as a removal and an addition.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from commit_diffs import UNBOUNDED, engine_of, git, latest_commits

HERE = Path(__file__).parent
SUFFIXES = {"python": (".py", ".pyi"), "typescript": (".ts", ".tsx", ".js", ".mjs", ".cjs")}


def changed_files(checkout: Path, commit: str, suffixes: tuple[str, ...]) -> list[tuple[str | None, str | None]]:
    fields = iter(git(checkout, "diff-tree", "-r", "-z", "-M", "--name-status", f"{commit}~1", commit).split("\0")[:-1])
    pairs = []
    for status in fields:
        old = next(fields)
        new = next(fields) if status.startswith("R") else old
        pairs.append((None if status == "A" else old, None if status == "D" else new))
    return [pair for pair in pairs if (pair[1] or pair[0]).endswith(suffixes)]


def by_oracle(checkout: Path, commit: str, pairs: list, oracle: list) -> tuple[Counter, Counter, set[str]]:
    """Return the declarations whose syntax tree changed, those where only the text did, and unparsable files."""
    sides = [side for old, new in pairs for side in ((f"{commit}~1", old), (commit, new))]
    texts = [[path or "", git(checkout, "show", f"{revision}:{path}") if path else ""] for revision, path in sides]
    found = json.loads(
        subprocess.run(oracle, input=json.dumps(texts), text=True, check=True, stdout=subprocess.PIPE).stdout
    )
    changed, reworded, unparsed = Counter(), Counter(), set()
    for (old_path, new_path), old, new in zip(pairs, found[::2], found[1::2], strict=True):
        if old is None or new is None:
            unparsed |= {old_path, new_path}
            continue
        left = defaultdict(list)
        for row in old:
            left[row[0]].append(row)
        differing = []
        for name, line, tree, text in new:
            if same := next((row for row in left[name] if row[2] == tree), None):
                left[name].remove(same)
                reworded[new_path, "new", line] += same[3] != text
            else:
                differing.append((name, line))
        for name, line in differing:
            changed[new_path, "new", line] += 1
            del left[name][:1]
        changed.update((old_path, "old", row[1]) for rows in left.values() for row in rows)
    return changed, +reworded, unparsed


def by_us(engine, diff: dict, pairs: list, language: str) -> Counter:
    def keys_of(node: dict, side: str) -> list[tuple]:
        asked = {"id": node["id"], "metrics": ["loc"], "snapshot": "base" if side == "old" else "head"}
        around = [
            engine.query("node.get", asked | {"id": ref["id"]})["data"]["node"]
            for ref in [*engine.query("node.get", asked)["data"]["ancestors"], node]
        ]
        is_inner = any(ref.get("symbolKind") in ("function", "method") for ref in around[:-1])
        is_lambda = language == "python" and around[-1].get("signature", "").startswith("lambda")
        return (
            []
            if is_inner or is_lambda or not node["path"].endswith(SUFFIXES[language])
            else [(node["path"], side, node["span"]["endLine"])]
        )

    entities, rows = diff["entities"], {}
    for side, kind in (("new", "added"), ("new", "changed"), ("old", "removed")):
        rows |= {(row["node"]["id"], side): row["node"] for row in entities[kind]}
    for row in entities["renamed"]:
        old, new = row["from"], row["node"]
        same_file = old["path"] == new["path"] or (old["path"], new["path"]) in pairs
        if not same_file or len({re.sub(r"~\d+", "", node["name"]) for node in (old, new)}) > 1:
            rows |= {(old["id"], "old"): old, (new["id"], "new"): new}
    return Counter(found for (_, side), node in rows.items() for found in keys_of(node, side))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("language", choices=SUFFIXES, help="for typescript, NODE_PATH must hold its compiler")
    parser.add_argument("--commits", type=int, default=100, help="how many commits to compare")
    parser.add_argument("--python", default=sys.executable, help="a Python that can parse the checkout")
    arguments = parser.parse_args()
    checkout, language = arguments.corpus.resolve(), arguments.language
    oracle = (
        [arguments.python, "-I", HERE / "declarations_oracle.py"]
        if language == "python"
        else ["node", HERE / "declarations_oracle.cjs"]
    )
    counts, sizes, times = Counter(), [], []
    with TemporaryDirectory() as store:
        for commit in latest_commits(checkout, arguments.commits, *(f"*{suffix}" for suffix in SUFFIXES[language])):
            start = time.perf_counter()
            engine = engine_of(checkout, commit, Path(store))
            answer = engine.query_json("snapshot.diff", '{"baseline": "base"}')
            times.append(time.perf_counter() - start)
            sizes.append(len(answer.encode()))
            counts.update(
                f"diffs incomplete by {reason}" for reason in why_incomplete(engine, json.loads(answer)["data"])
            )

            diff = engine.query("snapshot.diff", {"baseline": "base", **UNBOUNDED})["data"]
            pairs = changed_files(checkout, commit, SUFFIXES[language])
            theirs, reworded, unparsed = by_oracle(checkout, commit, pairs, oracle)
            ours = Counter(
                {row: n for row, n in by_us(engine, diff, pairs, language).items() if row[0] not in unparsed}
            )
            counts.update({"agreed": (ours & theirs).total(), "files that the oracle cannot parse": len(unparsed)})
            counts["only ours: the text changed, and the tree did not"] += ((ours - theirs) & reworded).total()
            for label, rows in (("only ours: other", ours - theirs - reworded), ("only the oracle's", theirs - ours)):
                counts[label] += rows.total()
                print(*(f"  {commit[:10]} {label}: {row}\n" for row in rows), end="", flush=True)
    ours = counts["agreed"] + sum(count for label, count in counts.items() if label.startswith("only ours"))
    missed = counts["only the oracle's"]
    print(*(f"{label}: {count}" for label, count in sorted(counts.items())), sep="\n")
    print(f"precision {counts['agreed'] / ours:.3f}, recall {counts['agreed'] / (counts['agreed'] + missed):.3f}")
    size, seconds = statistics.median(sizes), statistics.median(times)
    print(f"{len(sizes)} diffs, with a median of {size:,.0f} bytes and {seconds:.2f} s")


def why_incomplete(engine, diff: dict) -> list[str]:
    source = engine.query("snapshot.view", {"fields": []})["data"]["completeness"]["source"]
    reasons = {
        "anything": not diff["revalidate"]["complete"],
        "calls with an unknown target": diff["revalidate"]["unplaced"],
        "a cut list of callers": any(cut["field"].startswith("revalidate.") for cut in diff["cuts"]),
        "an unexplained family": diff["unexplained"],
        **{reason["code"]: True for reason in source["reasons"]},
    }
    return [reason for reason, applies in reasons.items() if applies]


if __name__ == "__main__":
    main()
