"""Tests the Coverage tab and the gutter, on what coverage.py recorded of a small project."""

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, go_to
from tests.enrich.coverage.shop import CART, FILES, PRICE_TS, RECORDED
from tests.helpers.repository import Repository


@pytest.fixture(scope="module")
def booted(boot, tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("covered") / "repo")
    base = repo.commit(files=FILES | {CART: FILES[CART].partition("\n    def refund")[0]})
    repo.commit(files=FILES | {PRICE_TS: "\n" + FILES[PRICE_TS]})
    files = [RECORDED / "coverage-py.json", RECORDED / "istanbul.json"]
    with pytest.warns(UserWarning, match="stale"):
        report = coresample.export(repo.path, repo.path.parent / "report.html", base=base, coverage=files)
    with boot(report) as running:
        yield running


def test_the_tab_leads_to_the_uncovered_lines(watched):
    go_to(watched, "#/coverage")
    expect(watched.locator(".health")).to_contain_text("73.3%of 15 lines ran")
    expect(card(watched, "Not measured")).to_contain_text("price.tsstale")

    watched.get_by_role("link", name="No test runs any of its 3 lines.").click()

    expect(watched.locator(".line.mark-uncovered .line-number")).to_have_text(["27", "28", "30"])


def test_stale_data_is_not_drawn(watched):
    go_to(watched, f"#/node?id={PRICE_TS}")
    expect(card(watched, "Source")).to_contain_text("The coverage data is stale")
    expect(watched.locator(".line[class*=mark-]")).to_have_count(0)


def test_a_change_shows_its_uncovered_lines_in_the_diff(watched):
    go_to(watched, "#/changes")
    card(watched, "Tests run 1 of 4 changed lines").get_by_role("link", name="27–30").click()
    uncovered = watched.locator(".diff .line.mark-uncovered[data-edit=added] .line-number:nth-last-child(3)")
    expect(uncovered).to_have_text(["27", "28", "30"])
