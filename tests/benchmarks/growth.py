"""Exports a generated repository and one of ten times its size as sites, cold, and compares time and memory."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from generated import generate
from measuring import export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=50_000, help="the number of files in the larger repository")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the repositories and the sites")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        home, costs = arguments.keep or Path(scratch), []
        for files in (arguments.files // 10, arguments.files):
            checkout = home / f"generated-{files}"
            if not checkout.exists():
                generate(checkout, files)
            costs.append(export(checkout, home / f"site-{files}", Path(scratch, f"store-{files}")))
            print(f"{files:,} files: {costs[-1].seconds:.1f} s, {costs[-1].peak_bytes / 1e9:.2f} GB", flush=True)
    small, large = costs
    print(f"time grows {large.seconds / small.seconds:.1f} times, and memory {large.peak_bytes / small.peak_bytes:.1f}")


if __name__ == "__main__":
    main()
