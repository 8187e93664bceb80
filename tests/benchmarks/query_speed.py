"""Times whole `coresample query` processes against one that only imports msgspec and click, in one run."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROUNDS = 15
QUERIES = (
    ("snapshot.list",),
    ("api.describe",),
    ("hotspots.list",),
    ("node.resolve", '{"query": "main"}'),
    ("findings.list",),
    ("overview.get",),
)


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("origin", help="an exported repository, or a report")
    origin, program = parser.parse_args().origin, Path(sys.executable).with_name("coresample")
    commands = {"floor": [sys.executable, "-c", "import msgspec, click"]}
    commands |= {query[0]: [program, "query", *query, "--from", origin] for query in QUERIES}
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    medians = {name: median(each[name] for each in rounds) for name in commands}
    for name, taken in medians.items():
        print(f"{name:15} {taken * 1000:5.0f} ms  {taken / medians['floor']:.1f}")


if __name__ == "__main__":
    main()
