"""Compares `unused.list` with knip, and deletes all that it lists so that a project's own checks can judge it.

    coresample export REPOSITORY -o x.coresample
    knip --directory REPOSITORY --reporter json > knip.json
    python -m tests.benchmarks.accuracy.unused_javascript compare x.coresample knip.json [FOLDER]
    python -m tests.benchmarks.accuracy.unused_javascript delete x.coresample COPY

`compare` prints the rows that only one of the two has, for someone to check. `FOLDER` is where knip ran, if that was
not the top. `delete` edits a copy of the repository, whose build and tests must then pass as they did before.
It needs TypeScript 5 in NODE_PATH.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import coresample

Row = dict[str, Any]
Key = tuple[str, str]
"""A path and a name, which is empty for the whole file."""

_PAGE = 500
_KNIP_LISTS = ("exports", "types", "dependencies", "devDependencies")


def rows_of(dataset: Path) -> list[Row]:
    rows: list[Row] = []
    engine = coresample.open(dataset)
    while (answer := engine.query("unused.list", offset=len(rows), limit=_PAGE))["ok"] and answer["data"]["rows"]:
        rows += answer["data"]["rows"]
    return rows


def knip_rows(report: dict[str, Any], folder: str) -> dict[Key, int]:
    """Return the line of each row."""
    found = {(folder + path, ""): 0 for path in report["files"]}
    for issue in report["issues"]:
        listed = (each for name in _KNIP_LISTS for each in issue.get(name, ()))
        found |= {(folder + issue["file"], each["name"]): each.get("line", 0) for each in listed}
    return found


def compare(rows: list[Row], report: dict[str, Any], folder: str) -> None:
    """A row of knip's counts as found if we list it, its file, or the declaration that it exports."""
    theirs = knip_rows(report, folder)
    rows = [row for row in rows if row["node"]["path"].startswith(folder)]

    def covers(row: Row, key: Key) -> bool:
        is_default = key[1] == "default" and row["kind"] == "symbol" and row["span"]["startLine"] <= theirs[key]
        is_alike = row["name"] == key[1] or (is_default and theirs[key] <= row["span"]["endLine"] + 2)
        return row["node"]["path"] == key[0] and (row["kind"] == "file" or is_alike)

    missed = [key for key in theirs if not any(covers(row, key) for row in rows)]
    extra = [
        row for row in rows if (row["node"]["path"], "") not in theirs and not any(covers(row, key) for key in theirs)
    ]
    print(f"We list {len(rows)}, and knip {len(theirs)}, of which we find {len(theirs) - len(missed)}.")
    for path, name in sorted(missed):
        print("only knip:", path, name)
    for row in extra:
        print("only ours:", row["node"]["path"], row["name"], "|", row["evidence"])


def delete(rows: list[Row], copy: Path) -> None:
    script = Path(__file__).with_name("unused_deleting.cjs")
    subprocess.run(["node", script, copy], input=json.dumps(rows), text=True, check=True)
    print(f"Acted on {len(rows)} rows, with {sum(row['lines'] for row in rows)} lines.")


if __name__ == "__main__":
    action, dataset, other, *folders = sys.argv[1:]
    if action == "compare":
        compare(rows_of(Path(dataset)), json.loads(Path(other).read_text()), "".join(folders))
    else:
        delete(rows_of(Path(dataset)), Path(other))
