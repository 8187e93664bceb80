"""Opens a report from disk in a stock Firefox."""

import shutil
from pathlib import Path

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

import coresample


@pytest.fixture
def firefox(tmp_path):
    program = Path(shutil.which("firefox-esr") or shutil.which("firefox")).resolve()
    browser = Marionette(bin=str(program), headless=True, port=0, gecko_log=str(tmp_path / "firefox.log"))
    try:
        browser.start_session()
        browser.timeout.implicit = browser.timeout.script = 120
        yield browser
    finally:
        browser.cleanup()


def test_the_views_draw_and_the_engine_answers_as_cpython_does(firefox, report):
    firefox.navigate(report.as_uri())

    firefox.find_element(By.LINK_TEXT, "quote").click()
    assert firefox.find_element(By.CSS_SELECTOR, ".line code").text == "def quote(order):"
    firefox.find_element(By.LINK_TEXT, "Architecture").click()
    firefox.find_element(By.LINK_TEXT, "What to cut").click()
    assert firefox.find_element(By.CSS_SELECTOR, ".cuts > li:first-child .line code").text == "from shop import pricing"

    ask = "coresample.query('overview.get', { window: '45d' }).then(arguments[0])"
    assert firefox.execute_async_script(ask, sandbox=None) == coresample.open(report).query(
        "overview.get", window="45d"
    )
