"""Checks the diffs of default exports against git: `python -m tests.benchmarks.accuracy.whole_diff PATH COMMIT...`.

Each commit is exported with its first parent as the base. The list of files must equal git's, with modes and counts,
and each file's hunks must turn the base into the head.
"""

import sys
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import coresample
from tests.helpers.patches import applied, git_bytes, git_changes, listed_changes


def check(folder, commit, scratch):
    with warnings.catch_warnings(action="ignore"):
        output = coresample.export(folder, scratch / "diff.coresample", rev=commit, base=f"{commit}^", store=scratch)
    engine, counts = coresample.open(output), Counter()
    files = engine.query("diff.list", baseline="base")["data"]["rows"]
    ours, gits = listed_changes(files), git_changes(folder, f"{commit}^", commit)
    for path in ours.keys() | gits.keys():
        if ours.get(path) != gits.get(path):
            counts["WRONG ROW"] += 1
            print(f"  {path}: we list {ours.get(path)}, and git {gits.get(path)}")
    for file in files:
        diff = engine.query("diff.get", id=file["id"], baseline="base")["data"]
        if reason := diff.get("missing") or (diff["maskedLines"] and "masked") or "":
            counts[reason] += 1
            continue
        old = _text(folder, f"{commit}^", file.get("oldPath", file["path"]), file["oldMode"])
        is_exact = applied(old, diff) == _text(folder, commit, file["path"], file["newMode"])
        counts["exact" if is_exact else "WRONG TEXT"] += 1
    return counts


def _text(folder, commit, path, mode):
    if mode == "160000":
        return f"Subproject commit {git_bytes(folder, 'rev-parse', f'{commit}:{path}').decode()}"
    return git_bytes(folder, "cat-file", "blob", f"{commit}:{path}").decode(errors="replace") if mode else ""


if __name__ == "__main__":
    total = Counter()
    with TemporaryDirectory() as temporary:
        for revision in sys.argv[2:]:
            total += (found := check(Path(sys.argv[1]), revision, Path(temporary)))
            print(revision[:8], dict(found), flush=True)
    print("total", dict(total))
