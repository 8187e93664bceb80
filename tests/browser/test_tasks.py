"""Checks that each common task takes at most four clicks from the first screen. See `make_sample_with_changes`."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, settled
from tests.helpers.repository import Repository
from tests.publish.report.sample import make_sample_with_changes

MOST_CLICKS = 4
IMPORTED = ["pricing", "cart", "tax", "stock"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    repository = Repository(make_sample_with_changes(folder / "shop"), init=False)
    files = {
        "shop/order.py": "from shop.stock import reserve\n\n\ndef place():\n    reserve(1)\n",
        "tests/test_order.py": "from shop.order import place\n\n\ndef test_place():\n    place()\n",
    }
    repository.commit("Place orders", files=files, date="2024-04-21T12:00:00Z")
    return coresample.export(repository.path, folder / "shop.html", trend=4)


@pytest.fixture
def click(app):
    """Provide a function that clicks the first link with a name, and fail a task that needs too many clicks."""
    clicks = []

    def follow(name, within=app):
        clicks.append(name)
        within.get_by_role("link").filter(has_text=re.compile(f"^{re.escape(name)}$")).first.click()
        settled(app)

    yield follow
    assert len(clicks) <= MOST_CLICKS


def test_name_the_functions_to_fix_first_and_see_why(app, click):
    top = card(app, "Fix first")
    # `quote` was reworked three times and `reserve` twice. The other hard functions were never edited.
    expect(top.locator("code")).to_have_text(["quote", "reserve"])
    expect(top.locator("li").nth(1)).to_contain_text("Complexity 32 in 67 lines. Reworked in 2 commits")
    app.get_by_role("button", name="easy to follow").hover()
    expect(app.locator(".explanation")).to_contain_text("Each branch and loop counts")

    click("reserve", top)

    expect(card(app, "Why it is in the ranking")).to_contain_text("Complexity 32")
    expect(card(app, "Source").locator(".line").first).to_contain_text("def reserve(order):")


def test_find_its_callers_its_tests_and_whom_to_ask(app, click):
    click("reserve")
    click("What breaks?")

    expect(card(app, "Used directly by").locator(".node-link")).to_have_text(["place"])
    expect(card(app, "Tests that reach it").locator(".node-link")).to_have_text(["test_place"])
    expect(card(app, "Whom to ask").locator(".clip")).to_have_text(["Ann", "Bob", "Cyd"])


def test_find_an_import_cycle_and_the_line_to_cut(app, click):
    click("Architecture")
    click("What to cut")

    cut = card(app, "2 files import each other").locator(".cuts > li").first
    expect(cut.locator(".node-link")).to_have_text(["shop/cart.py", "shop/pricing.py"])
    expect(cut).to_contain_text("Without it, the cycle is gone.")

    click("3", cut)

    expect(app.locator(".line[aria-current] code")).to_have_text("from shop import pricing")


def test_tell_whether_a_folder_got_better_or_worse(app, click):
    click("Health")
    click("Trends")
    expect(app.locator("tr", has_text="web/").locator(".direction")).to_have_text("Steady")
    expect(app.locator("tr", has_text="pricing.py").locator(".direction")).to_have_text("Worse")

    click("shop/rules/")

    # Each function went from complexity 1 to 2, which is still fine.
    expect(app.locator(".trend-summary")).to_contain_text("Steady Health stayed at 100%.")
    expect(app.locator(".series", has_text="Health").locator("b")).to_have_text("100% → 100%")


def test_choose_the_first_five_files_to_read(app, click):
    files = card(app, "Read these first").locator(".node-link")
    expect(files.nth(4)).to_be_visible()
    assert set(files.all_text_contents()[:5]) == {"web/money.ts", *(f"shop/{name}.py" for name in IMPORTED)}

    click("web/money.ts", card(app, "Read these first"))

    expect(app.get_by_role("heading", level=1)).to_have_text("money.ts")


def test_send_a_link_to_exactly_what_you_see(app, click, page):
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click("Hotspots")
    click("Functions")
    choose(app, "Window", value="90d")
    settled(app)

    app.get_by_role("button", name="Copy link").click()
    expect(app.locator(".copy-remark")).to_contain_text("send the file too")
    page.goto(app.evaluate("navigator.clipboard.readText()"))

    expect(page.locator("tbody")).to_have_text(app.locator("tbody").text_content())
    expect(page.get_by_role("combobox", name="Window")).to_have_value("90d")
