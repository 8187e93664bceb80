"""Reads what git says about a change, and applies the hunks of `diff.get`, so that the two can be compared."""

import subprocess

_STATUSES = {"A": "added", "D": "deleted", "M": "modified", "R": "renamed", "T": "type-changed"}
FIELDS = ("change", "oldPath", "oldMode", "newMode", "added", "deleted")


def git_bytes(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout


def git_changes(folder, *revisions):
    """Return each changed file's `FIELDS` by path, from `git diff --raw` and `--numstat`."""
    listed = git_bytes(folder, "diff", "-M", "-z", "--raw", "--numstat", "--no-abbrev", *revisions, "--")
    fields, changes = iter(listed.decode().split("\0")[:-1]), {}
    for field in fields:
        if field.startswith(":"):
            old_mode, new_mode, _, _, status = field[1:].split()
            old_path = next(fields) if status[0] == "R" else None
            modes = [None if mode == "000000" else mode for mode in (old_mode, new_mode)]
            changes[next(fields)] = (_STATUSES[status[0]], old_path, *modes)
        else:
            *counts, path = field.split("\t", 2)
            path = path or [next(fields), next(fields)][1]
            changes[path] += tuple(None if count == "-" else int(count) for count in counts)
    return changes


def listed_changes(files):
    """Return the rows of `diff.list` in the form of `git_changes`."""
    changes = {file["path"]: tuple(map(file.get, FIELDS)) for file in files}
    assert len(changes) == len(files), "A file is listed twice"
    return changes


def applied(base, diff):
    """Return the text that the hunks make of the base's. Every context line and every number is checked."""
    old, new, taken = base.removesuffix("\n").split("\n") if base else [], [], 0
    for hunk in diff["hunks"]:
        before, after = ([line[1:] for line in hunk["lines"] if line[0] in signs] for signs in (" -", " +"))
        start = hunk["oldStart"] - bool(before)
        assert (len(before), len(after)) == (hunk["oldLines"], hunk["newLines"])
        assert start >= taken and old[start : start + len(before)] == before
        new += old[taken:start]
        assert len(new) == hunk["newStart"] - bool(after)
        new, taken = new + after, start + len(before)
    if not diff["hunks"]:
        return base
    lines = new + old[taken:]
    return "\n".join(lines) + "\n" * bool(lines and not diff["newLacksFinalNewline"])
