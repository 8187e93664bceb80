"""Tests time windows and the views of history. The expected figures follow from `make_sample_with_changes`."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, open_tab
from tests.helpers.repository import Repository
from tests.publish.report.sample import MARKUP, make_sample


@pytest.fixture(scope="module")
def booted(booted_compared):
    return booted_compared


def type_window(app, days, key="Enter"):
    choose(app, "Window", label="Other…")
    field = app.get_by_role("spinbutton", name="Window")
    field.fill(days)
    field.press(key)


def test_a_typed_window_applies_in_every_view(app):
    # In 45 days, stock.py lost 6 branches and then 2, of two lines each. In 30, only the 2.
    go_to(app, "#/hotspots?window=30d")
    churn = app.locator("tr", has_text="stock.py").locator("td").nth(2)
    expect(churn).to_have_text("4")

    type_window(app, "45")

    expect(app).to_have_url(re.compile("window=45d"))
    expect(churn).to_have_text("16")
    app.locator("table").get_by_role("link", name="stock.py").click()
    expect(card(app, "Metrics")).to_contain_text("In the last 45 days")
    expect(card(app, "Metrics").locator("tr", has_text="Lines changed").locator("b")).to_have_text("16")
    open_tab(app, "Map")
    choose(app, "Colour", label="Lines changed (45 days)")
    expect(app.locator(".explorer-table tr", has_text="stock.py").locator("td").last).to_contain_text("16")


@pytest.mark.parametrize(("days", "key"), [("0", "Tab"), ("1.5", "Tab"), ("45", "Escape")])
def test_a_bad_or_abandoned_window_changes_nothing(app, days, key):
    go_to(app, "#/hotspots?window=90d")
    expect(app.locator("main")).to_have_attribute("data-view", "hotspots")

    type_window(app, days, key)

    expect(app.get_by_role("combobox", name="Window")).to_have_value("90d")
    expect(app).to_have_url(re.compile("window=90d"))


def test_a_window_past_the_end_of_history_says_where_it_stops(page, tmp_path):
    clone = Repository(make_sample(tmp_path / "shop"), init=False).clone(tmp_path / "shallow", "--depth=2")
    page.goto(coresample.export(clone.path, tmp_path / "shallow.html").as_uri() + "#/hotspots?window=7d")
    expect(page.locator("tbody tr").first).to_be_visible()
    expect(page.get_by_role("note")).to_have_count(0)

    type_window(page, "45")

    expect(page.get_by_role("note")).to_have_text([re.compile("History stops at 2024-01-05")])


def test_hotspots_switch_to_functions(app):
    go_to(app, "#/hotspots?window=45d")

    app.get_by_role("link", name="Functions").click()

    expect(app.locator("tr", has_text="reserve").locator("b")).to_have_text(f"{16 * 32}")
    expect(app.locator("tr", has_text="release")).to_have_count(0)
    expect(app.locator(".card-head").first).to_contain_text(re.compile(r"traced to functions in \d+ files"))


def test_a_file_shows_its_hottest_functions(app):
    go_to(app, "#/node?id=shop/stock.py&window=365d")

    expect(card(app, "Hotspot functions").locator("tbody code")).to_have_text(["reserve", "release"])


def test_a_files_history(app):
    go_to(app, "#/node?id=shop/stock.py")
    app.get_by_role("link", name="History").click()

    commits = card(app, "Recent commits").locator("li")
    expect(commits).to_contain_text([f"Refund {MARKUP}", "Simplify tax and stock", "Add tax, stock and post"])
    expect(commits.filter(has_text="since the baseline")).to_contain_text(["+0 −4", "+0 −12"])
    commit = commits.first.get_by_role("link").last
    expect(commit).to_have_attribute("href", re.compile(r"/example/shop/commit/\w{12}$"))
    # Ann wrote 95 lines; Bob deleted 12 and Cyd 4.
    expect(card(app, "Who knows it").locator("tbody tr")).to_contain_text(["Ann86%", "Bob11%", "Cyd4%"])
    expect(app.locator(".series", has_text="Hardest function")).to_contain_text("40 → 32")
    expect(app.locator(".week .deleted:not([height='0'])")).to_have_count(2)
    expect(app.locator("img")).to_have_count(0)


def test_a_files_connections(app):
    go_to(app, "#/node?id=shop/pricing.py")
    app.get_by_role("link", name="Connections").click()

    partner = card(app, "Changes with it").locator("tr", has_text="stock.py")
    expect(partner).to_contain_text("hidden")
    expect(partner.locator("b")).to_have_text("2")
    expect(card(app, "Linked tests").get_by_role("link")).to_have_text(["tests/test_pricing.py"])
    expect(card(app, "Imported by")).to_contain_text("shop/cart.py")


def test_the_repositorys_page_lists_the_hidden_pairs(app):
    go_to(app, "#/node?tab=connections&pairs=hidden&window=90d")

    pairs = card(app, "Files that change together").locator("td.wide")
    expect(pairs.get_by_role("link")).to_have_text(["shop/pricing.py", "shop/stock.py"])
