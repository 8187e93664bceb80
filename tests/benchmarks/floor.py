"""Runs only the work that no export can avoid, on two cores: parsing each source file, and reading git's log.

The log counts changed lines as far back as an export does by default, and lists only paths before that.
"""

import argparse
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from coresample.extract.languages import language_of

CORES, BATCHES = 2, 40
FEWEST_COUNTED_COMMITS, YEAR = 1000, 365 * 86_400


def git(checkout: Path, *words: str) -> str:
    return subprocess.check_output(["git", "-C", checkout, *words]).decode(errors="ignore")


def parse(files: list[Path]) -> None:
    for file in files:
        language_of(file.name).grammar.parser().parse(file.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--only", choices=["parse", "log"])
    arguments = parser.parse_args()
    checkout, work = arguments.checkout, []
    with ProcessPoolExecutor(CORES) as pool:
        if arguments.only != "parse":
            since = int(git(checkout, "log", "-1", "--format=%ct")) - YEAR
            counted = max(
                FEWEST_COUNTED_COMMITS,
                int(git(checkout, "rev-list", "--count", "--no-merges", f"--since=@{since}", "HEAD")),
            )
            log = (git, checkout, "log", "--no-merges", "-M", "--raw")
            work += [pool.submit(*log, "--numstat", f"-{counted}"), pool.submit(*log, f"--skip={counted}")]
        if arguments.only != "log":
            files = [checkout / path for path in git(checkout, "ls-files", "-z").split("\0") if language_of(path)]
            work += [pool.submit(parse, files[start::BATCHES]) for start in range(BATCHES)]
        for each in work:
            each.result()


if __name__ == "__main__":
    main()
