"""Tests the Duplicates tab, the copies on a file's page, and the forgotten twin in Changes."""

import csv

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, reopen, settled
from tests.browser.test_every_view import violations, width_on_a_phone
from tests.helpers.repository import Repository
from tests.query_core.copies.cases import files_of

NAMES = ["two_twins", "third_copy", "in_tests"]
PRIVATE = 'no_source = ["third_copy/b.py"]\n'


@pytest.fixture(scope="module")
def booted(boot, tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("copied") / "repo")
    base = repo.commit(files=files_of(0, NAMES) | {"coresample.toml": PRIVATE})
    repo.commit(files=files_of(1, NAMES))
    with boot(coresample.export(repo.path, repo.path.parent / "report.html", base=base)) as running:
        yield running


def marked(page, side):
    return page.locator(f".copy-pair .line-pair > .line:{side}-child mark")


def test_any_two_copies_are_compared(watched):
    go_to(watched, "#/duplicates?scope=third_copy/")
    expect(watched.locator(".copy-pair")).to_contain_text("no_source in the config covers it")
    expect(watched.locator(".copy-pair mark")).to_have_count(0)

    choose(watched, "With", label="third_copy/c.py:1")
    reopen(watched)

    expect(marked(watched, "first")).to_have_text(["total_of"])
    expect(marked(watched, "last")).to_have_text(["amount_of"])
    assert violations(watched) == []
    assert width_on_a_phone(watched) <= 360


def test_tests_are_listed_on_request_and_each_copy_is_a_row_of_the_csv(watched):
    go_to(watched, "#/duplicates?scope=in_tests/")
    expect(card(watched, "No copies were found")).to_be_visible()
    watched.get_by_role("link", name="With tests").click()
    expect(watched.locator(".copy-pair")).to_be_visible()
    with watched.expect_download() as download:
        watched.get_by_role("button", name="Download duplicates as CSV").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    whole = [(row["path"], row["symbol"]) for row in rows if row["lines"] == "14"]
    assert whole == [("in_tests/test_b.py", "sum_of"), ("in_tests/test_c.py", "amount_of")]


def test_a_function_leads_to_its_copies(watched):
    go_to(watched, "#/node?id=third_copy/c.py%23amount_of")
    expect(card(watched, "Copies").locator(".copy-link code")).to_have_text(["total_of", "sum_of"])
    card(watched, "Copies").get_by_role("link", name="Compare").click()
    expect(watched.locator(".copy-head .copy-link").first).to_contain_text("c.py")


def test_a_forgotten_twin_is_beside_the_changed_copy_and_below_it_on_a_phone(watched):
    go_to(watched, "#/changes")
    expect(watched.locator(".copy-pair .line[data-copy=edited] .line-number")).to_have_text(["4"])
    expect(watched.locator(".copy-pair .line[data-copy=edited] mark")).to_have_text(["="])
    settled(watched)
    assert violations(watched) == []
    changed, twin = watched.locator(".copy-head").all()
    assert changed.bounding_box()["y"] == twin.bounding_box()["y"]

    usual = watched.viewport_size
    watched.set_viewport_size({"width": 360, "height": 740})
    last_line = watched.locator(".copy-pair .line-pair > .line:first-child").last
    is_below = twin.bounding_box()["y"] > last_line.bounding_box()["y"]
    watched.set_viewport_size(usual)
    assert is_below
