"""Tests the views of a report with a baseline. The expected figures follow from `make_sample_with_changes`."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, cell, choose, go_to, open_tab, reopen

# pricing.py goes from 66 lines changed × 36 to 76 × 41, past 3,000.
WORSE = "1 finding is new, 1 finding got worse and 1 file rose past the hotspot cutoff."
BETTER = "1 finding is resolved and 1 finding got better."


@pytest.fixture(scope="module")
def report(compared_report):
    return compared_report


@pytest.fixture(scope="module")
def booted(booted_compared):
    return booted_compared


@pytest.fixture(scope="module")
def commits(report):
    snapshots = coresample.open(report).query("snapshot.list")["data"]["snapshots"]
    return {ref: snapshot["commit"][:12] for snapshot in snapshots for ref in snapshot["refs"]}


def complexity(app):
    return card(app, "Metrics").locator("tr", has_text="Function complexity")


def test_the_report_opens_compared_with_its_base(app, commits):
    expect(app.get_by_role("combobox", name="Baseline")).to_have_value(commits["base"])
    expect(app.locator(".lead")).to_contain_text(re.compile(r"of 2024-04-20, compared with \w{10} of 2024-02-01"))
    expect(card(app, "What got worse")).to_contain_text(WORSE)
    expect(card(app, "What got better")).to_contain_text(BETTER)


def test_the_first_screen_is_compared_too(new_context, report):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(report.as_uri())

    expect(page.locator(".lead")).to_contain_text(re.compile(r"compared with \w{10} of 2024-02-01"))
    expect(card(page, "What got worse")).to_contain_text(WORSE)
    assert card(page, "What got worse").bounding_box()["y"] < page.locator(".figures").bounding_box()["y"]
    expect(card(page, "What got worse")).to_contain_text("Own complexity 41 (was 36), limit 25")
    expect(card(page, "What got better")).to_contain_text("shop/tax.py#levy")


def test_no_baseline_follows_the_reader_through_views_in_the_url(app):
    choose(app, "Baseline", label="None")
    expect(card(app, "What got worse")).to_have_count(0)

    open_tab(app, "Findings")
    reopen(app)

    expect(app.locator(".finding")).to_have_count(6)
    expect(app.locator(".status")).to_have_count(0)


def test_an_earlier_snapshot_shows_its_own_figures_and_can_be_compared_with_a_later(app, commits):
    go_to(app, "#/node?id=shop/pricing.py%23quote")
    expect(complexity(app).locator("b")).to_have_text("41")

    choose(app, "Snapshot", value=commits["base"])
    expect(complexity(app).locator("b")).to_have_text("36")
    expect(app.locator(".delta")).to_have_count(0)

    choose(app, "Baseline", value=commits["head"])
    expect(complexity(app).locator(".delta")).to_have_text("−5")
    expect(app.get_by_role("note")).to_contain_text("backwards in time")

    app.go_back()
    expect(app.locator(".delta")).to_have_count(0)


@pytest.mark.parametrize("param", ["snapshot", "baseline"])
def test_a_link_to_a_snapshot_that_is_not_there_says_so(app, param):
    go_to(app, f"#/overview?{param}=99")

    expect(app.get_by_role("alert")).to_contain_text("“99” that this report does not hold")


@pytest.mark.parametrize(
    ("node", "metric", "delta", "verdict"),
    [
        ("shop/pricing.py", "Complexity", "+5", "worse"),
        ("shop/tax.py", "Complexity", "−25", "better"),
        ("shop/stock.py", "Authors", "+2", "neutral"),
        ("shop/tax.py", "Linked tests", "+1", "better"),
    ],
)
def test_a_delta_is_judged_by_its_metrics_direction(app, node, metric, delta, verdict):
    go_to(app, f"#/node?id={node}&window=365d")
    expect(app.get_by_role("heading", level=1)).to_have_text(node.rstrip("/").rpartition("/")[2])

    shown = card(app, "Metrics").locator("tr", has=app.get_by_text(metric, exact=True)).locator(".delta")

    expect(shown).to_have_text(delta)
    expect(shown).to_have_attribute("data-verdict", verdict)


@pytest.mark.parametrize(
    ("status", "name", "measure"),
    [
        ("New", "refund", "complexity 28, limit 25"),
        ("Worse", "quote", "41 (was 36)"),
        ("Better", "reserve", "32 (was 40)"),
        ("Resolved", "levy", "In the baseline: Own complexity 30"),
    ],
)
def test_findings_filter_by_status(app, status, name, measure):
    open_tab(app, "Findings")
    expect(app.get_by_role("heading", name="7 findings, 1 of them resolved")).to_be_visible()

    app.locator(".facet").get_by_role("link", name=status).click()

    expect(app.locator(".finding code")).to_have_text([name])
    expect(app.locator(".finding .status")).to_have_text(status)
    expect(app.locator(".finding")).to_contain_text(measure)


def test_a_resolved_finding_opens_as_the_baseline_had_it(app):
    card(app, "What got better").locator(".finding", has_text="levy").click()
    expect(app.get_by_role("note")).to_contain_text("This finding is resolved")
    expect(app.locator(".figure-value").first).to_have_text("30")

    app.get_by_role("link", name="Details of this symbol").click()

    expect(complexity(app).locator("b")).to_have_text("30")


def test_a_moved_file_says_where_from_and_its_finding_is_not_new(app):
    go_to(app, "#/node?id=shop/delivery.py")

    expect(app.locator(".lead")).to_contain_text("Moved from shop/post.py")
    expect(app.locator(".finding")).to_contain_text("moved from shop/post.py#send")
    expect(app.locator(".finding .status")).to_have_count(0)


def test_the_map_colours_by_change_and_writes_it_too(app):
    open_tab(app, "Map")

    app.get_by_role("link", name="Change", exact=True).click()

    for file, shade, text in [
        ("shop/pricing.py", "heat-", "+5"),
        ("shop/stock.py", "cool-", "−8"),
        ("shop/refunds.py", "shade-new", "new"),
        ("shop/delivery.py", "shade-zero", "delivery.py"),
    ]:
        expect(cell(app, file)).to_have_class(re.compile(shade))
        expect(cell(app, file)).to_contain_text(text)
    expect(app.locator(".explorer-table [data-depth='2']").first).to_contain_text("tax.py")


def test_hotspots_are_marked_against_the_baseline(app):
    go_to(app, "#/hotspots?window=365d")

    expect(app.locator("tr", has_text="pricing.py").locator(".status")).to_have_text("Worse")
    expect(app.locator("tr", has_text="delivery.py").locator(".status, .moved")).to_have_text(["moved"])

    choose(app, "Window", label="30 days")

    expect(app.locator("tr", has_text="pricing.py").locator(".status")).to_have_text("New")
