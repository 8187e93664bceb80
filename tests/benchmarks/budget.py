"""Measures exports of a checkout against lizard's time on the same tree, in the same run.

The checkout is only read: the edits are made in a clone of it.
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import CORESAMPLE, PROGRAMS, export, measure

FLOOR = Path(__file__).with_name("floor.py")
BRANCH_FILES = 10
# For each of lizard's languages, the endings of the files to edit, and a function to add to them.
EDITS = {
    "python": ((".py",), "\n\ndef {name}():\n    return 1\n"),
    "cpp": ((".c", ".cc", ".cpp"), "\nint {name}(void) {{\n  return 1;\n}}\n"),
    "go": ((".go",), "\nfunc {name}() int {{\n\treturn 1\n}}\n"),
    "rust": ((".rs",), "\nfn {name}() -> i32 {{\n    1\n}}\n"),
    "typescript": ((".ts",), "\nexport function {name}() {{\n  return 1;\n}}\n"),
}


def git(clone: Path, *words: str) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.test"]
    subprocess.run(["git", "-C", clone, *identity, *words], check=True, capture_output=True)


def add_function(clone: Path, language: str, name: str, file_count: int) -> None:
    """Add a function to each of the largest files."""
    endings, function = EDITS[language]
    files = sorted(file for file in clone.rglob("*") if file.suffix in endings and file.is_file())
    for number, file in enumerate(sorted(files, key=lambda file: -file.stat().st_size)[:file_count]):
        with file.open("a") as stream:
            stream.write(function.format(name=f"{name}_{number}"))


def one_round(corpus: Path, scratch: Path, language: str, program: Path) -> dict[str, float]:
    clone, store = scratch / "clone", scratch / "store"
    report, with_base = scratch / "report.html", scratch / "with-base.html"
    git(scratch, "clone", str(corpus.resolve()), str(clone))

    def lizard() -> float:
        return measure(PROGRAMS / "lizard", "-t", "2", "-l", language, "--csv", clone).seconds

    base = subprocess.check_output(["git", "-C", clone, "rev-parse", "HEAD"], text=True).strip()
    before = lizard()
    floor, parse, log = (
        measure(sys.executable, FLOOR, clone, *flags).seconds for flags in ([], ["--only=parse"], ["--only=log"])
    )
    cold = export(clone, report, store, program=program)
    based = export(clone, with_base, scratch / "other-store", "--base", "HEAD~20", program=program)
    add_function(clone, language, "one_more", 1)
    edited = export(clone, scratch / "edited.html", store, program=program)
    git(clone, "checkout", "--force", "-b", "benchmark")
    add_function(clone, language, "on_a_branch", BRANCH_FILES)
    git(clone, "commit", "--all", "--message", "Add functions")
    checked = measure(program, "check", clone, "--base", base, "--store", store).seconds
    # The machine's speed may drift within a round.
    unit = (before + lizard()) / 2
    return {
        "L, in seconds": unit,
        "the floor, in L": floor / unit,
        "  its parse alone, in L": parse / unit,
        "  its log alone, in L": log / unit,
        "cold export, in L": cold.seconds / unit,
        "after a one-file edit, in L": edited.seconds / unit,
        "check --base on a ten-file branch, with the base cached, in L": checked / unit,
        "added by --base HEAD~20, in L": (based.seconds - cold.seconds) / unit,
        "report, in MB": report.stat().st_size / 1e6,
        "added by --base HEAD~20, in MB": (with_base.stat().st_size - report.stat().st_size) / 1e6,
        "peak memory, in GB": cold.peak_bytes / 1e9,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout with more than 20 commits")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--language", choices=EDITS, default="python", help="lizard's language; cpp covers C too")
    parser.add_argument(
        "--beside", type=Path, help="another built checkout of coresample, to time in turn with this one"
    )
    arguments = parser.parse_args()
    programs = [CORESAMPLE, *([arguments.beside.resolve() / ".venv/bin/coresample"] if arguments.beside else [])]
    if missing := [program for program in programs if not program.is_file()]:
        parser.error(f"{missing[0]} does not exist. Run `make build bytecode` in its checkout.")
    rounds: dict[Path, list[dict[str, float]]] = {program: [] for program in programs}
    for _ in range(arguments.rounds):
        for program, own in rounds.items():
            with TemporaryDirectory() as scratch:
                own.append(one_round(arguments.corpus, Path(scratch), arguments.language, program))
    for program, own in rounds.items():
        print(program)
        show(own)


def show(rounds: list[dict[str, float]]) -> None:
    for name in rounds[0]:
        values = [figures[name] for figures in rounds]
        print(f"  {name}: {statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
