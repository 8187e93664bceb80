"""Tests a person's page, and what happens if people leave. The expected figures follow from `make_team`."""

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, cell, choose, go_to, reopen
from tests.helpers.team import make_team


@pytest.fixture(scope="module")
def booted(boot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    with boot(coresample.export(make_team(folder / "repo").path, folder / "report.html")) as running:
        yield running


def test_a_co_author_leads_to_their_page(watched):
    go_to(watched, "#/node?id=app/pair.py&tab=history&window=lifetime")
    expect(card(watched, "Recent commits")).to_contain_text("1 commit in all of history")

    card(watched, "Recent commits").get_by_role("link", name="Deedee").click()

    expect(watched.locator(".summary")).to_contain_text("Deedee authored 0 commits and co-authored 1")
    expect(card(watched, "What they know")).to_contain_text("pair.py")


def test_from_the_list_of_people_to_what_would_be_lost(watched):
    go_to(watched, "#/authors")
    watched.get_by_role("searchbox", name="Name").fill("an")
    expect(watched.locator("tbody tr")).to_have_count(1)
    watched.get_by_role("link", name="Ann").click()
    expect(card(watched, "What only they know").locator("li")).to_contain_text(
        ["Next best: Bob, who worked on it in 1 "]
    )
    watched.locator(".page-head").get_by_role("link", name="What if they left?").click()
    expect(cell(watched, "app/shared.py")).to_contain_class("shade-zero")

    choose(watched, "Who leaves", label="Bob")
    reopen(watched)

    expect(watched.locator(".summary")).to_contain_text("60 lines in 2 files")
    expect(cell(watched, "app/shared.py")).to_contain_text("would be lost")
    expect(cell(watched, "old/legacy.py")).to_contain_text("already lost")
    watched.get_by_role("link", name="Remove Ann").click()
    expect(card(watched, "Would be lost")).to_contain_text("No file would lose")
