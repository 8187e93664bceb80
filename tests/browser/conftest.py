import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from playwright.sync_api import Page, expect

from tests.browser.steps import go_to
from tests.publish.report.conftest import compared_report, report  # noqa: F401 (fixtures)

# The timeout is generous, because the engine starts on whatever CPU time the other tests leave.
expect.set_options(timeout=60_000)

# Optimising WebAssembly and emulating a graphics card cost more time than they save in a short test.
CHROMIUM_FLAGS = ["--js-flags=--liftoff-only", "--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": shutil.which("chromium"), "args": CHROMIUM_FLAGS}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    viewport = {"width": 1400, "height": 900}
    return {**browser_context_args, "offline": True, "viewport": viewport, "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def boot(browser, browser_context_args):
    """Return a context manager that opens a report and waits for its engine.

    It yields the page and a list that collects errors, dialogs and network requests.
    """

    @contextmanager
    def running(path) -> Iterator[tuple[Page, list[str]]]:
        problems = []
        with browser.new_context(**browser_context_args) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: problems.append(f"error: {error}"))
            page.on("console", lambda line: line.type == "error" and problems.append(f"console: {line.text}"))
            page.on("dialog", lambda dialog: (problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))
            context.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
            page.goto(path.as_uri())
            page.evaluate("coresample.ready")
            yield page, problems

    return running


@pytest.fixture(scope="module")
def booted(boot, report):  # noqa: F811
    """Start the engine once for a whole module. Modules that use `compared_report` share `booted_compared`."""
    with boot(report) as running:
        yield running


@pytest.fixture(scope="session")
def booted_compared(boot, compared_report):  # noqa: F811
    with boot(compared_report) as running:
        yield running


@pytest.fixture
def watched(booted) -> Iterator[Page]:
    """Yield the page as the last test left it, and fail the test on any error, dialog or network request."""
    page, problems = booted
    yield page
    seen, problems[:] = list(problems), []
    assert seen == []


@pytest.fixture
def app(watched) -> Page:
    """Return the watched page, showing the Overview."""
    go_to(watched, "#/overview")
    expect(watched.get_by_role("heading", name="Fix first")).to_be_visible()
    return watched
