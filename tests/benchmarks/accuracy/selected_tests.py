"""Judges `tests.select` by the failures that `mutants` recorded, with the baseline's coverage and without any.

    python -m tests.benchmarks.accuracy.selected_tests CHECKOUT COVERAGE TESTS.txt STORE RECORD.jsonl...

TESTS.txt has a line for each test of the suite, which starts with its node id or its file. The share of the suite is
the share of those lines that the selectors cover. Mutants that made no test fail are counted, and not judged.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import msgspec

from coresample.inputs.options import AnalysisOptions
from coresample.operations.selection import source_with_diff
from coresample.support.progress import Progress
from query_core.engine import Engine
from tests.benchmarks.accuracy.mutants import Mutant, applied


def covers(selectors: list[str], test: str) -> bool:
    """Return whether the runner, given these arguments, runs the test."""
    return any(
        test == each or test.startswith((f"{each}::", f"{each}/", f"{each}[", f"{each} > ")) for each in selectors
    )


def recorded(records: list[Path]) -> Iterator[Mutant]:
    for record in records:
        with record.open("rb") as lines:
            yield from (msgspec.json.decode(line, type=Mutant) for line in lines)


def main(checkout: Path, coverage: Path, listed: Path, store: Path, records: list[Path]) -> None:
    suite = listed.read_text().splitlines()
    survivors = 0
    options = AnalysisOptions(base="HEAD", store=store, base_coverage=[coverage])
    shares: dict[bool, list[float]] = {False: [], True: []}
    caught, bases = Counter[bool](), Counter[tuple[bool, str]]()
    for mutant in recorded(records):
        if not mutant.failed:
            survivors += 1
            continue
        with applied(checkout, mutant):
            engine = Engine(source_with_diff(checkout, options, Progress())[0])
            answers = {use: engine.query("tests.select", {"baseline": "base", "use_coverage": use}) for use in shares}
        for use, answer in answers.items():
            selectors = answer["data"]["selectors"]
            missed = [
                test for test in (suite if mutant.failed == ["*"] else mutant.failed) if not covers(selectors, test)
            ]
            caught[use] += not missed
            bases[use, answer["data"]["basis"]] += 1
            shares[use].append(mean(covers(selectors, test) for test in suite))
            if use:
                print(f"{mutant.path}:{mutant.line} {shares[use][-1]:.0%} {answer['data']['message']}", file=sys.stderr)
            if missed:
                print(f"{mutant.path}:{mutant.line} {mutant.operator}, coverage {use}: missed {missed[:3]}", flush=True)
    print(f"{len(shares[True])} mutants made a test fail, and {survivors} did not. The suite has {len(suite)} tests.")
    for use, own in shares.items():
        rested_on = {basis: count for (with_coverage, basis), count in bases.items() if with_coverage == use}
        print(
            f"{'With' if use else 'Without'} coverage: every failing test selected in {caught[use]}; "
            f"share of the suite: mean {mean(own):.1%}, median {median(own):.1%}; basis {rested_on}"
        )


if __name__ == "__main__":
    first, second, third, fourth, *rest = (Path(argument).resolve() for argument in sys.argv[1:])
    main(first, second, third, fourth, rest)
