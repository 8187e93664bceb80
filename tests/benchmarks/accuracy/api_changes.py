"""Compares the changes to a Python API with griffe's: `python -m tests.benchmarks.accuracy.api_changes PATH COMMIT...`.

`griffe` must be on PATH, and PATH is a clone that it may add a worktree to, with a package of its own name in `src`.
Each commit is compared with its first parent. Declarations are counted once, by their own names, as griffe repeats an
inherited member for each subclass.
"""

import re
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import coresample

_BREAKAGE = re.compile(r"(?m)^\S+:\d+: (?:\S+\.)?(<module>|\w+)(?:\(.*?\))?: ([^:\n]+)")


def griffes(folder, commit):
    arguments = ["griffe", "check", folder.name, "-s", "src", "-a", f"{commit}^", "-b", commit, "-f", "oneline"]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, check=False)
    return dict(_BREAKAGE.findall(done.stderr + done.stdout))


def ours(folder, commit, scratch):
    with warnings.catch_warnings(action="ignore"):
        options = {"rev": commit, "base": f"{commit}^", "store": scratch, "history": "1d"}
        output = coresample.export(folder, scratch / "api.coresample", **options)
    answer = coresample.open(output).query("compatibility.get", baseline="base", max_items=10**5, max_bytes=1 << 30)
    rows = reversed(answer["data"]["api"]["changes"])
    return {row["name"].rpartition(".")[2]: row for row in rows if row["impact"] != "compatible"}


def compare(folder, commit, scratch):
    theirs, found, counts = griffes(folder, commit), ours(folder, commit, scratch), Counter()
    for name in sorted(theirs.keys() | found.keys()):
        row = found.get(name)
        verdict = row and (row["impact"] if row["notable"] else "types only")
        counts[group := f"griffe: {theirs.get(name, 'nothing')}; we: {verdict or 'nothing'}"] += 1
        if not (name in theirs and verdict == "breaking") and verdict != "types only":
            print(f"  {commit} {row['name'] if row else name}: {group}.", row["reasons"][0]["text"] if row else "")
    return counts


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        clone = Path(sys.argv[1]).resolve()
        totals = sum((compare(clone, commit, Path(temporary)) for commit in sys.argv[2:]), Counter())
    print(*(f"{count:5} {group}" for group, count in sorted(totals.items())), sep="\n")
