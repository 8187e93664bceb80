"""Measures the health of the reference repositories, and rewrites query_core/overview/reference_health.py.

Usage: python -m tests.benchmarks.reference_health FOLDER [--latest]

FOLDER holds a clone of each repository, named `owner+name`. Each is measured at its recorded commit, or at its HEAD
with `--latest`. Run this again whenever own complexity, the thresholds or the roles change.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from query_core.overview import reference_health
from tests.helpers.repository import export_of

MODULE = '''"""The health of public repositories. tests/benchmarks/reference_health.py writes this file."""

# Each row has the repository, its main language, the commit, and its fine, hard and severe function lines.
REFERENCES: list[tuple[str, str, str, int, int, int]] = [
{rows}]
'''


def git(clone, *arguments):
    return subprocess.run(["git", "-C", clone, *arguments], check=True, capture_output=True).stdout


def measure(clone, commit):
    """Analyse the commit's files as a plain folder, which leaves the history out."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        subprocess.run(["tar", "-x", "-C", folder], input=git(clone, "archive", commit), check=True)
        return export_of(folder, source="none")("health.get")


def main(clones, *, latest):
    rows = []
    for name, language, recorded, *_ in reference_health.REFERENCES:
        clone = clones / name.replace("/", "+")
        commit = git(clone, "rev-parse", "HEAD" if latest else recorded).decode().strip()
        health = measure(clone, commit)
        lines = health["shares"]["lines"]
        print(name, health["shares"], f"{health['unreadFiles']} files not read in full", flush=True)
        rows.append(f'    ("{name}", "{language}", "{commit}", {lines["fine"]}, {lines["hard"]}, {lines["severe"]}),\n')
    Path(reference_health.__file__).write_text(MODULE.format(rows="".join(rows)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), latest="--latest" in sys.argv)
