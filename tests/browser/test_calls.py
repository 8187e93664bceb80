"""Tests a node's outline, callers, callees and impact. The expected values are worked out from FILES."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, go_to, reopen
from tests.helpers.repository import Repository
from tests.publish.report.sample import HOSTILE_FILE, tangled

LEVY = "#/node?id=shop/tax.py%23levy"
FILES = {
    "README.md": "# Shop\n",
    "shop/__init__.py": "",
    "shop/tax.py": tangled("levy", 30) + "\n\ndef _spare():\n    return levy\n",
    "shop/cart.py": (
        "from shop.tax import levy\n\n\n"
        "class Cart:\n"
        "    def total(self, orders: list) -> int:\n"
        "        for order in orders:\n"
        "            if order:\n"
        "                return levy(order)\n\n\n"
        "class Gift:\n"
        "    def total(self, orders):\n"
        "        return 0\n\n\n"
        "def checkout(free):\n"
        "    basket = Gift() if free else Cart()\n"
        "    return basket.total([])\n"
    ),
    "shop/plugin.py": "def hook(stranger):\n    return stranger.levy()\n",
    "run.py": "from shop.cart import checkout\n\ncheckout(False)\n",
    HOSTILE_FILE: "from shop.tax import levy\n\n\ndef hostile():\n    return levy(1)\n",
    "tests/test_tax.py": "from shop.tax import levy\n"
    + "".join(f"\n\ndef test_{number:02}():\n    levy({number})\n" for number in range(40)),
    "tests/test_cart.py": "from shop.cart import checkout\n\n\ndef test_checkout():\n    checkout(True)\n",
    "web/money.ts": "export function format(cents: number) {\n  return `${cents}`;\n}\n",
    "web/page.ts": "import { format } from './money';\n\nexport function label() {\n  return format(1);\n}\n",
    "tests/test_hard.py": "\n\n".join(tangled(f"test_{number}", 3) for number in range(6)),
    "web/often.ts": "function tick() {}\nfunction often() {\n" + "  tick();\n" * 6 + "}\n",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calls")
    repository = Repository(folder / "shop")
    repository.git("remote", "add", "origin", "git@github.com:example/shop.git")
    repository.commit(files=FILES | {"shop/tax.py": tangled("levy", 1)}, date="2023-01-01T12:00:00Z")
    repository.commit(files=FILES, date="2024-01-01T12:00:00Z")
    return coresample.export(folder / "shop", folder / "shop.html")


def names(within):
    return within.locator(".call-head .node-link")


def row(within, name):
    return within.locator(".call").filter(has=within.page.locator(".node-link", has_text=name))


def test_a_hotspots_callers_and_tests_are_two_clicks_away(app):
    go_to(app, "#/hotspots?grain=function")

    app.locator("tbody").get_by_role("link", name="levy").click()
    app.get_by_role("link", name="What breaks?").click()

    expect(app.locator(".verdict")).to_have_text(
        "An edit could break 3 callers that use it directly, and 5 in all. "
        "It is reached from 41 tests in 2 files, and from 2 entry points."
    )
    expect(names(card(app, "Used directly by"))).to_have_text(["Cart.total", "hostile", "_spare"])
    expect(row(card(app, "Used directly by"), "_spare")).to_contain_text("names it without calling it")
    expect(row(card(app, "Entry points"), "run.py").locator(".chain li")).to_have_text(
        ["checkout", "Cart.total", "levy"]
    )
    expect(names(card(app, "Importers"))).to_have_text(["shop/cart.py", HOSTILE_FILE, "tests/test_tax.py"])
    expect(app.locator("img, main script")).to_have_count(0)


def test_a_method_shows_its_callers_and_no_count_of_imports(app):
    go_to(app, "#/node?id=shop/cart.py%23Cart.total")

    metrics = card(app, "Metrics")
    expect(metrics.locator("tr", has_text="Callers outside tests").locator("b")).to_have_text("1")
    expect(metrics.locator("tr", has_text="Callers in tests").locator("b")).to_have_text("none found")
    expect(metrics).not_to_contain_text("Uses")

    metrics.get_by_role("link", name="1", exact=True).click()

    expect(names(card(app, "Callers"))).to_have_text(["checkout"])


def test_a_file_that_is_not_code_shows_no_measure_of_code(app):
    go_to(app, "#/node?id=README.md")

    expect(card(app, "Metrics")).to_contain_text("Age")
    expect(card(app, "Metrics")).not_to_contain_text(re.compile("complexity|Functions|Linked tests", re.IGNORECASE))


def test_a_cut_list_says_its_length_and_grows_to_the_end(app):
    go_to(app, f"{LEVY}&tab=impact")
    tests = card(app, "Tests that reach it")
    expect(tests).to_contain_text("6 of 41")

    tests.get_by_role("link", name="Show 30").click()
    expect(names(tests)).to_have_count(30)
    tests.get_by_role("link", name="Show all").click()

    expect(names(tests)).to_have_text([*(f"test_{number:02}" for number in range(40)), "test_checkout"])
    expect(tests.locator(".chain").last.locator("li")).to_have_text(["checkout", "Cart.total", "levy"])
    tests.get_by_role("link", name="By file").click()
    expect(tests.locator(".item")).to_have_text(["tests/test_tax.py40 tests", "tests/test_cart.py1 test"])


def test_a_call_that_only_has_the_name_is_listed_apart(app):
    go_to(app, f"{LEVY}&tab=impact")

    expect(card(app, "What breaks")).to_contain_text("There may be more callers and tests. _spare passes levy on")
    expect(card(app, "Why there may be more")).to_contain_text("has a matching name and an unknown target")
    expect(names(card(app, "Calls with an unknown target"))).to_have_text(["hook"])
    expect(row(app.locator("main"), "hook")).to_have_count(1)


def test_callers_open_to_their_own_and_the_url_keeps_them_open(app):
    go_to(app, f"{LEVY}&tab=calls")
    callers = card(app, "Callers")
    expect(names(callers)).to_have_text(["Cart.total", "hostile"])
    expect(card(app, "Called from tests")).to_contain_text("6 of 40")
    expect(row(callers, "Cart.total")).to_contain_text("through an import")

    callers.get_by_role("link", name="Who calls Cart.total").click()
    callers.get_by_role("link", name="Who calls checkout").click()
    reopen(app)

    expect(names(callers)).to_have_text(["Cart.total", "checkout", "run.py", "hostile"])
    expect(callers.get_by_text("may call")).to_have_count(1)
    expect(row(callers, "checkout")).to_contain_text("may call")
    callers.get_by_role("link", name="Who calls Cart.total").click()
    expect(names(callers)).to_have_text(["Cart.total", "hostile"])


def test_a_class_calls_what_its_members_call(app):
    go_to(app, "#/node?id=shop/cart.py%23Cart&tab=calls")

    expect(names(card(app, "Callers"))).to_have_text(["checkout"])
    expect(names(card(app, "Callees"))).to_have_text(["levy"])
    card(app, "Callees").get_by_role("link", name="8", exact=True).click()
    expect(app.locator(".line[aria-current]")).to_contain_text("return levy(order)")


@pytest.mark.parametrize(
    ("route", "title", "code"),
    [
        ("#/node?id=web/money.ts%23format&tab=calls", "Callers", "  return format(1);"),
        ("#/node?id=web/money.ts&tab=connections", "Imported by", "import { format } from './money';"),
    ],
)
def test_a_caller_and_an_importer_lead_to_their_line(app, route, title, code):
    go_to(app, route)
    card(app, title).locator(".call-lines a").click()

    expect(app.locator(".line[aria-current] code")).to_have_text(code)


def test_finding_nothing_does_not_read_as_safe(app):
    go_to(app, "#/node?id=shop/tax.py%23_spare&tab=impact")

    expect(app.locator(".verdict")).to_have_text(
        "No code outside tests was found to use it, which does not make an edit safe. No test was found to reach it."
    )


@pytest.mark.parametrize("tab", ["calls", "impact"])
def test_a_file_that_was_not_parsed_says_so_quietly(app, tab):
    go_to(app, f"#/node?id=README.md&tab={tab}")

    expect(app.locator(".empty")).to_contain_text("was not parsed")
    expect(app.get_by_role("alert")).to_have_count(0)


def test_the_outline_of_a_class_has_signatures_nesting_and_complexity(app):
    go_to(app, "#/node?id=shop/cart.py%23Cart")

    expect(card(app, "Outline").locator("td")).to_have_text(
        ["total", "5", "2", "3", "def total(self, orders: list) -> int"]
    )


def test_the_overview_gives_the_share_of_calls_whose_target_is_known(app):
    expect(card(app, "What was not analysed")).to_contain_text(
        "We know the target of 98% of the calls. "
        "There are 54 within the repository, 1 whose target could not be determined."
    )


@pytest.mark.parametrize("tab", ["calls&callers.open=shop/cart.py%23Cart.total", "impact"])
def test_a_tab_fits_a_phone(app, tab):
    go_to(app, f"{LEVY}&tab={tab}")
    expect(card(app, "Calls with an unknown target")).to_be_visible()
    expect(app.locator("[aria-busy=true]")).to_have_count(0)
    usual = app.viewport_size

    app.set_viewport_size({"width": 360, "height": 740})
    overflowing = app.evaluate(
        "[...document.querySelectorAll('html, .call')].filter((e) => e.scrollWidth > 360).length"
    )
    app.set_viewport_size(usual)

    assert overflowing == 0


def test_every_calling_line_has_a_link(app):
    go_to(app, "#/node?id=web/often.ts%23tick&tab=calls")

    app.get_by_role("button", name="Show 3 more lines").click()

    expect(row(app.locator("main"), "often").locator(".call-lines a")).to_have_text([*"345678"])


def test_see_all_from_a_test_file_lists_what_it_counted(app):
    go_to(app, "#/node?id=tests/test_hard.py")

    card(app, "Hotspot functions").get_by_role("link", name="See all 6").click()

    expect(app.get_by_role("heading", name="6 functions, by score")).to_be_visible()
