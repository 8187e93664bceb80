"""Times Chromium's frames while the graph of 10,000 generated notes is panned, zoomed and pointed at.

Each time is compared with the frame time of the same page at rest, which only the display's refresh rate limits.
"""

import argparse
from itertools import pairwise
from math import cos, sin
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import coresample
from tests.benchmarks.notes import write_notes
from tests.benchmarks.report_speed import open_report, percentile

STEPS, MIDDLE = 150, (500, 500)


def circle(page):
    for step in range(STEPS):
        page.mouse.move(MIDDLE[0] + 150 * sin(step / 12), MIDDLE[1] + 150 * cos(step / 12) - 150)


def pan(page):
    page.mouse.down()
    circle(page)
    page.mouse.up()


def zoom(page):
    for step in range(STEPS):
        page.mouse.wheel(0, -20 if step < STEPS * 5 / 6 else 20)


def rest(page):
    page.wait_for_timeout(1000)


def frames_of(page, gesture):
    """Return the frame times of a gesture and of the next half second, in which the links are repainted."""
    page.mouse.move(*MIDDLE)
    page.evaluate("frameTimes.length = 0")
    gesture(page)
    page.wait_for_timeout(500)
    return [later - earlier for earlier, later in pairwise(page.evaluate("frameTimes"))]


def measure(report):
    with sync_playwright() as playwright:
        page = open_report(playwright, report)
        page.wait_for_timeout(3000)
        print(page.locator(".link-graph [role=img]").get_attribute("aria-label"))
        page.evaluate("timeFrames()")
        at_rest = median(frames_of(page, rest))
        print(f"at rest: {at_rest:.1f} ms")
        for name, gesture in {"point": circle, "pan": pan, "zoom": zoom, "pan, zoomed in": pan}.items():
            frames = frames_of(page, gesture)
            usual, slow = median(frames), percentile(frames, 95)
            print(f"{name}: median {usual:.1f} ms ({usual / at_rest:.1f} times that at rest)", end=", ")
            print(f"95% within {slow:.0f} ms, the slowest {max(frames):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--report", type=Path, help="measure this report of a folder of notes instead")
    if report := parser.parse_args().report:
        return measure(report.resolve())
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        write_notes(scratch / "notes", 10_000)
        return measure(coresample.export(scratch / "notes", scratch / "notes.html", store=scratch / "store"))


if __name__ == "__main__":
    main()
