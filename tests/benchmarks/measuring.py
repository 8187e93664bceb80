"""Runs a command, and notes its wall time and the memory of all its processes."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAMS = Path(sys.executable).parent
CORESAMPLE = PROGRAMS / "coresample"


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def measure(*command: str | Path) -> Cost:
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    watched = psutil.Process(process.pid)
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [watched, *watched.children(recursive=True)]))
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(0.1)
            assert status in (0, 1), f"{command} ended with {status}"
            return Cost(time.perf_counter() - start, peak)


def export(checkout: Path, output: Path, store: Path, *flags: str, program: Path = CORESAMPLE) -> Cost:
    cost = measure(program, "export", checkout, "-o", output, "--store", store, *flags)
    assert output.exists(), f"The export of {checkout} failed."
    return cost
