"""Takes the README's screenshots of a report. Usage: python -m tests.browser.screenshots REPORT"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.steps import go_to, settled
from tests.helpers.checkout import CHECKOUT

DOCS = CHECKOUT / "docs"
VIEWS = {"overview": "#/overview?baseline=none", "changes": "#/changes"}

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1280, "height": 860})
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    page.evaluate("coresample.ready")
    for name, route in VIEWS.items():
        go_to(page, route)
        settled(page)
        page.screenshot(path=DOCS / f"{name}.png")
