"""Counts what a site loads in Chromium: up to its first screen, while nobody clicks, and then for each view in turn.

A view's row leaves out what the rows above it have loaded. "Gzipped" is what a host that compresses would send.
"""

import argparse
import gzip
import shutil
import time
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from coresample.inputs.files.own_output import CHUNK_PATH, INDEX
from coresample.publish.report.site import linked_paths
from tests.browser.steps import go_to, note_early_loads, settled

IDLE_MS = 5000
PATIENCE_MS = 600_000
VIEWS = ["overview", "health", "map", "hotspots", "findings", "architecture", "people", "docs"]
TABS = ["code", "calls", "impact", "history", "connections"]


def print_row(step: str, files: list[Path], seconds: float | None = None) -> None:
    contents = [file.read_bytes() for file in files]
    size, packed = sum(map(len, contents)), sum(len(gzip.compress(content, 6)) for content in contents)
    took = "" if seconds is None else f"{seconds:.1f}"
    print(f"| {step} | {len(files)} | {size / 1e6:.2f} | {packed / 1e6:.2f} | {took} |", flush=True)


def routes(page: Page) -> dict[str, str]:
    """Return the route of each view, and of each tab of the top-ranked file if there is one."""
    go_to(page, "#/health?grain=file")
    settled(page)
    hottest = [link.get_attribute("href") for link in page.locator(".priority .node-link").all()[:1]]
    return {
        **{view.capitalize(): f"#/{view}" for view in VIEWS},
        **{f"A file's `{tab}`": f"{href}&tab={tab}" for href in hottest for tab in TABS},
        "The root folder": "#/node",
    }


def measure(page: Page, site: Path) -> None:
    asked: list[Path] = []
    page.on("request", lambda request: asked.extend(site / path for path in CHUNK_PATH.findall(request.url)))
    note_early_loads(page)
    start = time.perf_counter()
    page.goto((site / INDEX).as_uri(), wait_until="commit")
    page.wait_for_selector("main[data-view]")
    shown = time.perf_counter() - start
    page.evaluate("coresample.ready")
    ready = time.perf_counter() - start - shown
    page.wait_for_timeout(IDLE_MS)
    early = [site / path for url in page.evaluate("loadedEarly") for path in CHUNK_PATH.findall(url)]
    print_row("Up to the first screen", [site / INDEX, *early], shown)
    print_row("Idle, while the engine starts and after", [file for file in asked if file not in early], ready)
    for step, route in routes(page).items():
        asked.clear()
        start = time.perf_counter()
        go_to(page, route)
        settled(page)
        print_row(step, asked, time.perf_counter() - start)
        expect(page.get_by_role("alert")).to_have_count(0, timeout=5000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that `coresample export -o FOLDER` wrote")
    site = parser.parse_args().site.resolve()
    print("| | Requests | MB | MB gzipped | Seconds |\n|---|--:|--:|--:|--:|")
    print_row("The whole site", [site / path for path in (INDEX, *linked_paths((site / INDEX).read_bytes()))])
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        measure(page, site)


if __name__ == "__main__":
    main()
