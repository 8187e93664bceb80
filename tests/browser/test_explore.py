"""Tests the Explore view, on the shop whose tables were worked out by hand."""

import csv
import json
import shlex

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, open_tab, reopen, settled
from tests.helpers.cli import invoke
from tests.query_core.tables.sample import FORMULA, make_shop


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore")
    return coresample.export(make_shop(folder / "shop").path, folder / "shop.html")


def first_cells(app):
    settled(app)
    return app.locator("tbody td:first-child").all_text_contents()


def rows_from_shell(line, report):
    done = invoke(*shlex.split(line)[1:], *["--json"] * line.startswith("coresample sql"), cwd=report.parent)
    return sorted(json.loads(done.stdout)["data"]["rows"], key=lambda row: json.dumps(row, sort_keys=True))


def test_the_view_opens_on_the_first_question_and_a_row_leads_to_its_page(app):
    open_tab(app, "Explore")

    assert first_cells(app) == ["app/hard.py"]
    app.locator("tbody a").click()
    expect(app.get_by_role("heading", level=1)).to_contain_text("hard.py")


def test_each_starter_gives_the_same_rows_by_sql_and_by_query(app, report):
    open_tab(app, "Explore")
    starters = card(app, "Questions to start from").get_by_role("link")
    expect(starters).to_have_count(8)
    for starter in starters.all():
        starter.click()
        expect(starter).to_have_attribute("aria-current", "true")
        settled(app)
        by_sql, by_query = app.locator(".shell-line").all_text_contents()
        assert rows_from_shell(by_sql, report) == rows_from_shell(by_query, report), by_sql


def test_pickers_build_a_question_that_the_url_keeps(app):
    go_to(app, "#/explore?table=authors")
    settled(app)
    choose(app, "Table", value="files")
    choose(app, "Add a condition", value="cognitive_max")
    app.get_by_role("spinbutton", name="Value").fill("18")
    app.get_by_role("button", name="Add", exact=True).click()
    assert first_cells(app) == ["app/hard.py", "app/old.py", "app/shared.py"]
    choose(app, "Add a column", value="churn_90d")
    app.get_by_role("link", name="churn_90d", exact=True).click()

    reopen(app)

    assert first_cells(app) == ["app/shared.py", "app/hard.py", "app/old.py"]
    expect(app.get_by_role("columnheader", name="churn_90d")).to_have_attribute("aria-sort", "descending")
    choose(app, "Pick a group", value="folder")
    choose(app, "Add a column", value="sum(loc)")
    assert app.locator("tbody td").all_text_contents() == ["app/", "144", "3"]


def test_typing_completes_a_column_in_any_window_and_an_error_keeps_the_form(app):
    go_to(app, "#/explore?table=files")
    settled(app)
    where = app.get_by_role("textbox", name="Where")
    where.press_sequentially("churn_5d_au")
    where.press("Tab")
    where.press_sequentially(" > 0")
    where.press("Enter")
    assert (first_cells(app), where.input_value()) == (["app/shared.py"], "churn_5d_authors > 0")

    where.fill("lox > 1")
    where.press("Enter")

    expect(app.get_by_role("alert")).to_contain_text("Did you mean loc?")
    expect(where).to_be_focused()


def test_the_plot_leaves_out_nulls_and_the_csv_holds_no_formula(app):
    go_to(app, "#/explore?table=files&columns=loc,cognitive_max&as=plot")

    expect(app.locator(".dot")).to_have_count(5)
    expect(card(app, "8 files")).to_contain_text("leaves out 3 rows")
    with app.expect_download() as download:
        app.get_by_role("button", name="Download files as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row["cognitive_max"] for row in csv.DictReader(file)}
    assert (len(rows), rows[f"'{FORMULA}"], rows["README.md"]) == (8, "1", "")


def test_warnings_stand_above_the_answer_in_both_tabs(app):
    go_to(app, "#/explore?table=files&where=line_coverage<0.5")
    expect(app.get_by_role("note")).to_contain_text("line_coverage was not measured")

    go_to(app, '#/console?command=hotspots.list&args={"filter":1}')

    expect(card(app, "Answer").get_by_role("note")).to_have_text("Unknown argument 'filter' was ignored.")
    expect(app.get_by_role("link", name="Explore")).to_have_attribute("aria-current", "page")
