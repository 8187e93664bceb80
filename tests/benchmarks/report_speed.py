"""Measures a report in Chromium: its start-up, how fast clicks are drawn, and a map of 5,000 cells.

Start-up is compared with "the runtime alone", which is the same page without a dataset. The two pages take turns, and
each start uses a new browser.
"""

import argparse
import re
import shutil
import statistics
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, Playwright, sync_playwright

import coresample

THINKING_MS = 400
CLICKS_BEFORE_A_NEW_VIEW = 4

PROBES = """
window.moments = {};
const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
new MutationObserver((_, observer) => {
  if (!document.querySelector("main[data-view] .cell")) return;
  observer.disconnect();
  frame().then(() => { moments.interactive = performance.now() });
}).observe(document, { childList: true, subtree: true });
addEventListener("DOMContentLoaded", async () => {
  await coresample.ready;
  await coresample.query("node.get", { id: "", metrics: ["loc"] });
  moments.ready = performance.now();
});
window.timeClick = async (link) => {
  const start = performance.now();
  await new Promise((done) => { addEventListener("hashchange", done, { once: true }); link.click() });
  do await frame(); while (document.querySelector("[aria-busy=true]"));
  return performance.now() - start;
};
window.timeFrames = () => {
  const times = (window.frameTimes = []);
  const tick = (time) => { times.push(time); requestAnimationFrame(tick) };
  requestAnimationFrame(tick);
};
"""
CLICK = """([selector, fraction]) => {
  const links = [...document.querySelectorAll(selector)]
    .filter((link) => link.checkVisibility() && link.hash !== location.hash);
  const link = links[Math.floor(fraction * links.length)];
  return link && timeClick(link).then((time) => [time, link.getAttribute("href")]);
}"""


def open_report(playwright: Playwright, report: Path, route: str = "") -> Page:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.add_init_script(PROBES)
    page.goto(report.as_uri() + route)
    page.evaluate("async () => { while (!moments.ready) await new Promise((done) => setTimeout(done, 100)) }")
    return page


def start(playwright: Playwright, report: Path) -> dict[str, float]:
    page = open_report(playwright, report)
    with page.context.browser:
        return page.evaluate("moments")


def percentile(values: list[float], share: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def measure_start(playwright: Playwright, report: Path, rounds: int) -> None:
    bare = report.with_name("bare.html")
    bare.write_bytes(re.sub(rb"<script [^>]*data-(chunk|answers)=[^<]*</script>", b"", report.read_bytes()))
    runs = [(start(playwright, report), start(playwright, bare)) for _ in range(rounds)]
    figures = {
        "engine ready with the dataset, in s": [full["ready"] / 1000 for full, _ in runs],
        "first screen interactive, of the engine's start": [full["interactive"] / full["ready"] for full, _ in runs],
        "engine with the dataset, of the runtime alone": [full["ready"] / alone["ready"] for full, alone in runs],
    }
    for name, values in figures.items():
        print(f"{name}: {statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})")


def measure_clicks(playwright: Playwright, report: Path, count: int) -> None:
    """Time a seeded random walk that opens a view from the top bar and follows a few links, pausing before each."""
    page, random, clicks = open_report(playwright, report), Random(0), []
    with page.context.browser:
        while len(clicks) < count:
            for step in range(1 + CLICKS_BEFORE_A_NEW_VIEW):
                page.wait_for_timeout(THINKING_MS)
                links = "main a[href^='#']:not(.line-number, svg a)" if step else ".top-bar nav a"
                clicks += filter(None, [page.evaluate(CLICK, [links, random.random()])])
    times = [time for time, _ in clicks]
    within = sum(time <= 100 for time in times) / len(times)
    print(f"{len(times)} clicks: {within:.1%} within 100 ms, median {statistics.median(times):.0f} ms", end=", ")
    print(f"95th percentile {percentile(times, 95):.0f} ms")
    print(*(f"  {time:.0f} ms {link}" for time, link in sorted(clicks, reverse=True)[:20]), sep="\n")


def measure_map(playwright: Playwright, scratch: Path) -> None:
    random = Random(0)
    for number in range(4900):
        file = scratch / "wide" / f"part{number % 70}" / f"m{number}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("def f(x):\n" + "    if x:\n        x()\n" * random.randint(3, 20))
    report = coresample.export(scratch / "wide", scratch / "wide.html", store=scratch / "wide-store")
    page = open_report(playwright, report, "#/findings")
    with page.context.browser:
        page.wait_for_timeout(2000)
        drawn, _ = page.evaluate(CLICK, [".top-bar a[href^='#/map']", 0])
        page.evaluate("timeFrames()")
        page.mouse.move(40, 160)
        page.mouse.move(940, 820, steps=200)
        times = page.evaluate("frameTimes")
        frames = [later - earlier for earlier, later in pairwise(times)]
        cells = page.locator(".cell").count()
    print(f"map of {cells} cells: drawn in {drawn:.0f} ms; under a moving pointer, 95% of frames within", end=" ")
    print(f"{percentile(frames, 95):.0f} ms, the slowest {max(frames):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--clicks", type=int, default=200)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch = Path(folder)
        report = coresample.export(arguments.corpus, scratch / "report.html", store=scratch / "store")
        measure_start(playwright, report, arguments.rounds)
        measure_clicks(playwright, report, arguments.clicks)
        measure_map(playwright, scratch)


if __name__ == "__main__":
    main()
