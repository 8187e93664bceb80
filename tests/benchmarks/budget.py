"""Measures exports of a checkout against lizard's time on the same tree, in the same run.

The checkout is only read: the edit is made in a clone of it.
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import PROGRAMS, export, measure

FLOOR = Path(__file__).with_name("floor.py")


def one_round(corpus: Path, scratch: Path) -> dict[str, float]:
    clone, store = scratch / "clone", scratch / "store"
    report, with_base = scratch / "report.html", scratch / "with-base.html"
    subprocess.run(["git", "clone", "--quiet", corpus, clone], check=True, stderr=subprocess.DEVNULL)

    def lizard() -> float:
        return measure(PROGRAMS / "lizard", "-t", "2", "-l", "python", "--csv", clone).seconds

    before = lizard()
    floor, parse, log = (
        measure(sys.executable, FLOOR, clone, *flags).seconds for flags in ([], ["--only=parse"], ["--only=log"])
    )
    cold = export(clone, report, store)
    based = export(clone, with_base, scratch / "other-store", "--base", "HEAD~20")
    with max(clone.rglob("*.py"), key=lambda file: file.stat().st_size).open("a") as file:
        file.write("\n\ndef one_more():\n    return 1\n")
    edited = export(clone, scratch / "edited.html", store)
    # The machine's speed may drift within a round.
    unit = (before + lizard()) / 2
    return {
        "L, in seconds": unit,
        "the floor, in L": floor / unit,
        "  its parse alone, in L": parse / unit,
        "  its log alone, in L": log / unit,
        "cold export, in L": cold.seconds / unit,
        "after a one-file edit, in L": edited.seconds / unit,
        "added by --base HEAD~20, in L": (based.seconds - cold.seconds) / unit,
        "report, in MB": report.stat().st_size / 1e6,
        "added by --base HEAD~20, in MB": (with_base.stat().st_size - report.stat().st_size) / 1e6,
        "peak memory, in GB": cold.peak_bytes / 1e9,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout with Python files and more than 20 commits")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    rounds = []
    for _ in range(arguments.rounds):
        with TemporaryDirectory() as scratch:
            rounds.append(one_round(arguments.corpus, Path(scratch)))
    for name in rounds[0]:
        values = [figures[name] for figures in rounds]
        print(f"{name}: {statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
