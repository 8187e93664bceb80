"""Tests reports that are truncated or damaged, or are opened where some browser features are blocked."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def open_altered(page, report, tmp_path):
    def open_page(alter, original=report):
        altered = tmp_path / "altered.html"
        altered.write_bytes(alter(original.read_bytes()))
        page.goto(altered.as_uri())

    return open_page


def with_host_policy(policy):
    """Return an edit that adds a second Content-Security-Policy to a page, as a host's header would."""
    tag = f'<head><meta http-equiv="Content-Security-Policy" content="{policy}">'
    return lambda html: html.replace(b"<head>", tag.encode(), 1)


def assert_first_screen(page):
    expect(page.locator(".priority").first).to_contain_text("shop/pricing.py")
    expect(page.locator(".priority").first).to_contain_text("First step")
    expect(page.locator(".bands")).to_contain_text("severe")
    expect(page.locator("img")).to_have_count(0)


def test_with_scripts_off_the_first_screen_says_how_to_get_the_rest(new_context, report):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(report.as_uri())

    assert_first_screen(page)
    expect(page.locator("#without-scripts")).to_contain_text("open it in a browser")


def test_a_host_that_blocks_scripts_and_styles_still_shows_the_first_screen(page, open_altered):
    open_altered(with_host_policy("default-src 'none'"))

    assert_first_screen(page)
    expect(page.locator("#without-scripts")).to_be_visible()


@pytest.mark.parametrize(
    ("policy", "which"),
    [("worker-src 'none'", "report"), ("script-src 'unsafe-inline' blob:", "compared_report")],
    ids=["workers", "wasm"],
)
def test_without_the_engine_the_opening_views_work_and_the_page_says_why(page, open_altered, request, policy, which):
    open_altered(with_host_policy(policy), request.getfixturevalue(which))
    expect(page.get_by_role("alert")).to_contain_text("needs workers and WebAssembly")

    contents = {
        "Overview": ".cell",
        "Health": ".priority",
        "Map": ".cell",
        "Hotspots": "tbody tr",
        "Findings": ".finding",
    }
    for tab, content in contents.items():
        page.get_by_role("navigation", name="Views").get_by_role("link", name=tab).click()
        expect(page.locator(f"main[data-view={tab.lower()}] {content}").first).to_be_visible()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        expect(page.get_by_role("alert")).to_have_count(1)


@pytest.mark.parametrize("kept", [1_000_000, -200], ids=["in the runtime", "in the dataset"])
def test_a_truncated_download_says_so(page, open_altered, kept):
    open_altered(lambda html: html[:kept])

    expect(page.get_by_role("alert")).to_contain_text("download was cut short")
    assert_first_screen(page)
    assert "cut short" in page.evaluate("coresample.query('snapshot.list')")["error"]


def test_a_download_cut_inside_the_script_says_so(page, open_altered):
    open_altered(lambda html: html[: html.index(b"<script>") + 1000])

    expect(page.locator("#without-scripts")).to_contain_text("download was cut short")


@pytest.mark.parametrize("start", [b'data-views="script">', b'data-answers="opening">', b'data-runtime="stdlib">'])
def test_a_damaged_file_says_so(page, open_altered, start):
    open_altered(lambda html: html.replace(start, start + b"AAAA"))

    expect(page.get_by_role("alert")).to_contain_text("This file is damaged")
    assert_first_screen(page)


def test_a_click_waits_for_the_engine_and_the_policy_forbids_connections(page, report):
    page.goto(f"{report.as_uri()}#/node?id=shop/pricing.py%23quote")

    expect(page.get_by_role("heading", level=1)).to_have_text("quote")
    expect(page.get_by_role("status")).to_have_attribute("data-state", "ready")
    # A data: address needs no network, so only the policy can be what refuses it.
    assert page.evaluate("fetch('data:,hello').then(() => 'allowed', () => 'refused')") == "refused"
