"""Compares outermost functions and in-tree imports with the TypeScript 5 compiler, which NODE_PATH must hold."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from corpus import Corpus, extract, print_agreement


def numbered(rows: Iterable[Iterable]) -> list[tuple]:
    """Number equal rows, so that functions that end on the same line stay distinct in a set."""
    return [(*row, repeat) for row, count in Counter(map(tuple, rows)).items() for repeat in range(count)]


def main() -> None:
    corpus = Corpus.from_command_line(__doc__)
    facts = extract(corpus.texts("javascript", "typescript"))
    command = ["node", Path(__file__).with_name("typescript_oracle.cjs"), corpus.root]
    oracle = subprocess.run(command, input=json.dumps(list(facts)), stdout=subprocess.PIPE, text=True, check=True)
    theirs = json.loads(oracle.stdout)

    functions = [
        (path, symbol.end_line)
        for path, file in facts.items()
        for symbol in file.symbols
        if symbol.complexity and not symbol.inner
    ]
    print_agreement("outermost functions", numbered(functions), numbered(theirs["functions"]), "tsc")
    imports = [(edge.source, edge.target) for edge in corpus.link(facts).edges if edge.target in facts]
    print_agreement("imports", imports, [tuple(row) for row in theirs["imports"] if row[1] in facts], "tsc")


if __name__ == "__main__":
    main()
