"""Tests the Overview's figures and the Health view. The expected values are worked out from `make_sample`."""

import csv
import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, go_to, open_tab
from tests.formats.keep import KEPT
from tests.helpers.repository import Repository
from tests.publish.report.sample import tangled


@pytest.mark.parametrize(
    ("label", "value", "behind"),
    [
        ("Commits", "2", "2 commits in the last 365 days"),
        ("Bus factor", "1", "1 of 2 authors made half"),
        ("Findings", "3", "3 findings"),
    ],
)
def test_a_figure_leads_to_a_page_with_the_same_number(app, label, value, behind):
    figure = app.locator(".figure", has_text=label)
    expect(figure.locator(".figure-value")).to_have_text(value)

    figure.click()

    expect(app.locator("main:not([data-view=overview])")).to_contain_text(behind)


def test_the_first_step_leads_to_its_lines(app):
    app.locator(".first-step").first.get_by_role("link", name=re.compile("36 is spread evenly over lines 6–76")).click()

    expect(app.get_by_role("heading", level=1)).to_have_text("quote")
    expect(app.locator(".line[aria-current] code")).to_have_text("    if order == 0:")


def test_a_folder_limits_both_the_ranking_and_health(app):
    open_tab(app, "Health")
    # The functions of 75 and 55 lines are severe. The 30 rules of 7 lines, `ring` and `format` are fine.
    expect(app.locator(".health")).to_contain_text("62%of 345 function lines")
    expect(app.locator(".health")).to_contain_text("too little code to compare")
    app.get_by_role("link", name="Files", exact=True).click()

    card(app, "By folder").locator(".node-link", has_text="shop/rules/").click()

    expect(app.locator(".health")).to_contain_text("100%of 210 function lines")
    expect(app.get_by_role("heading", name="30 files")).to_be_visible()


def test_paging_and_the_csv_reach_every_ranked_file(app):
    go_to(app, "#/health?grain=file&scope=shop/rules/")
    rules = [f"shop/rules/rule_{number:02}.py" for number in range(30)]
    expect(app.locator(".priority .node-link")).to_have_text(rules[:20])

    app.get_by_role("link", name="Next").click()

    expect(app.locator(".priority .node-link")).to_have_text(rules[20:])
    expect(app.locator(".priority .pin").first).to_have_text("21")
    with app.expect_download() as download:
        app.get_by_role("button", name="Download fix-first as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["node.id"] for row in csv.DictReader(file)] == rules


def test_trends_is_a_tab_of_health(app):
    go_to(app, "#/trends")

    expect(app.locator(".tabs [aria-current=page]")).to_have_text(["Health", "Trends"])


def old_dataset(folder):
    return coresample.render(KEPT / "dataset1-store1/dataset.coresample", folder / "report.html")


def without_history(folder):
    (folder / "shop").mkdir()
    (folder / "shop/tax.py").write_text(tangled("levy", 30))
    return coresample.export(folder / "shop", folder / "report.html")


def without_code(folder):
    Repository(folder / "shop").commit(files={"tax.ex": "defmodule Tax do\nend\n"})
    return coresample.export(folder / "shop", folder / "report.html")


@pytest.mark.parametrize(
    ("make", "ranking", "health"),
    [
        (old_dataset, "Not measured", "Not measured"),
        (without_history, "ranked by complexity alone", "100% severe"),
        (without_code, "supported language", "Not measured"),
    ],
)
def test_what_was_not_measured_is_said_with_and_without_scripts(new_context, tmp_path, make, ranking, health):
    url = f"{make(tmp_path).as_uri()}#/overview"
    for scripts in (False, True):
        page = new_context(java_script_enabled=scripts).new_page()
        page.goto(url)
        expect(page.locator("main[data-view]")).to_have_count(int(scripts))

        expect(card(page, "Fix first")).to_contain_text(ranking)
        expect(card(page, "Health")).to_contain_text(health)
        expect(page.locator(".shares .band-fine, .standing-words")).to_have_count(0)
    open_tab(page, "Health")
    expect(page.locator("main[data-view=health]")).to_contain_text(ranking)
    expect(card(page, "Health")).to_contain_text(health)
