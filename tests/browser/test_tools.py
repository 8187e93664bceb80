"""Tests search, keyboard shortcuts, downloads, the console and the architecture diagram, on `make_sample`."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, open_tab, settled
from tests.helpers.repository import Repository
from tests.publish.report.sample import HOSTILE_FILE, make_sample, tangled

FORMULAS = ["=1+1.py", "+cmd.py", "-2.py", "@SUM(1).py", 'a,"b".py']


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    repository = Repository(folder / "shop")
    many = {f"shop/rules/many_{number}.py": tangled("applies", 1) for number in range(500)}
    long = {"shop/long.py": tangled("knot", 26) + "# padding\n" * 50}
    repository.commit(files=dict.fromkeys(FORMULAS, tangled("f", 2)) | many | long, date="2022-06-01T12:00:00Z")
    make_sample(repository.path)
    repository.commit(files={"README.md": "# The shop\n"}, date="2024-01-21T12:00:00Z")
    return coresample.export(repository.path, folder / "it's a shop.html", source_budget=0)


@pytest.mark.parametrize(
    ("opener", "text", "route"),
    [
        ("/", "Till.ring", "#/node?id=shop/pricing.py%23Till.ring"),
        ("Control+k", "pricing.py:6", "#/node?id=shop/pricing.py%23quote&line=6"),
        ("/", "pricing.py#L6", "#/node?id=shop/pricing.py%23quote&line=6"),
        ("/", "peop", "#/people"),
    ],
)
def test_search_jumps_even_when_enter_comes_before_the_answer(app, opener, text, route):
    app.keyboard.press(opener)
    app.keyboard.type(f"{text}\n")

    expect(app).to_have_url(re.compile(f"{re.escape(route)}$"))
    expect(app.get_by_role("dialog")).to_have_count(0)


def test_search_for_a_line_that_the_report_lacks_points_at_the_gap(app):
    app.keyboard.type("/long.py:100\n")

    gap = card(app, "Source").locator("[aria-current]")
    expect(gap).to_contain_text(re.compile(r"Not in this report: lines \d+–105"))
    expect(gap).to_contain_text("Export with a larger --source-budget")
    expect(gap).to_be_in_viewport()


def test_source_that_was_not_exported_leads_to_the_forge_at_that_commit(app, report):
    commit = coresample.open(report).query("api.describe")["data"]["newest"]["commit"]
    go_to(app, "#/node?id=README.md&line=1")

    expect(card(app, "Source")).to_contain_text("--source full")
    link = card(app, "Source").get_by_role("link", name="Read it on GitHub")
    expect(link).to_have_attribute("href", f"https://github.com/example/shop/blob/{commit}/README.md#L1-L1")


def test_search_moves_with_the_arrows_and_says_when_nothing_matches(app):
    app.keyboard.type("/rule_0")
    expect(app.get_by_role("listbox").get_by_role("option")).to_have_count(20)
    app.keyboard.press("ArrowDown")
    expect(app.get_by_role("listbox").get_by_role("option", selected=True)).to_contain_text("rule_01.py")

    app.keyboard.type("zz")

    expect(app.get_by_role("dialog")).to_contain_text("No folder, file or symbol")
    app.keyboard.press("Escape")


def test_keys_lead_to_a_view_down_its_rows_and_up_again(app):
    app.keyboard.type("gh")
    settled(app)
    app.keyboard.type("jjk\n")
    expect(app.get_by_role("heading", level=1)).to_have_text("pricing.py")

    app.keyboard.press("u")

    expect(app).to_have_url(re.compile(r"id=shop/$"))


def test_a_term_explains_itself_to_the_keyboard(app):
    open_tab(app, "People")
    app.get_by_role("button", name="Bus factor").focus()
    expect(app.locator(".explanation")).to_contain_text("The fewest people")

    app.keyboard.press("Escape")

    expect(app.locator(".explanation")).to_have_count(0)


def test_a_download_has_every_page_and_no_formula(app, report):
    go_to(app, "#/hotspots?window=lifetime")
    with app.expect_download() as download:
        app.get_by_role("button", name="Download hotspots as CSV").click()

    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        scores = {row["node.path"]: float(row["score"]) for row in csv.DictReader(file)}
    asked = coresample.open(report).query("hotspots.list", window="lifetime", exclude_roles=["test"])["data"]
    assert len(scores) == asked["total"] > 500
    assert {"'=1+1.py", "'+cmd.py", "'-2.py", "'@SUM(1).py", 'a,"b".py', HOSTILE_FILE} <= scores.keys()
    assert scores["shop/pricing.py"] == asked["rows"][0]["score"]


def test_the_consoles_shell_line_gives_its_answer(app, report):
    open_tab(app, "Explore")
    app.get_by_role("link", name="Console").click()
    choose(app, "Command", value="node.resolve")
    expect(card(app, "Arguments")).to_contain_text("Part of a file's path.")
    app.get_by_role("textbox").fill('{"path": "\'100% #1", "unknown": "$(exit 3) `exit 4`"}')
    app.keyboard.press("Control+Enter")
    expect(card(app, "Answer")).to_contain_text('"total": 1')

    line = f'PATH="{Path(sys.executable).parent}:$PATH"; {app.locator(".shell-line").text_content()}'
    printed = subprocess.run(["sh", "-c", line], cwd=report.parent, capture_output=True, check=True).stdout
    assert json.loads(printed) == json.loads("".join(card(app, "Answer").locator(".line code").all_text_contents()))


def test_back_brings_the_consoles_earlier_question(app):
    go_to(app, "#/console?command=snapshot.list&args={}")
    app.get_by_role("textbox").fill('{"limit": 1}')
    app.get_by_role("button", name="Run").click()
    expect(app.locator(".shell-line")).to_contain_text("limit")

    app.go_back()

    expect(app.get_by_role("textbox")).to_have_value("{}")


def test_back_returns_to_the_same_place_on_the_page(app):
    go_to(app, "#/hotspots?window=lifetime")
    settled(app)
    app.evaluate("scrollTo(0, 200)")
    settled(app)
    app.locator("tbody a").nth(10).click()
    expect(card(app, "Metrics")).to_be_visible()
    assert app.evaluate("scrollY") == 0

    app.go_back()

    settled(app)
    assert app.evaluate("scrollY") == 200


def test_the_console_names_arguments_that_are_no_json(app):
    go_to(app, "#/console?command=node.get&args={id")

    expect(app.get_by_role("alert")).to_contain_text("The arguments are not JSON")


def test_a_folder_opens_in_the_graph_and_a_cell_to_its_lines(app):
    go_to(app, "#/architecture?open=|")
    app.get_by_role("link", name="Open shop", exact=True).click()
    expect(app.locator(".graph-canvas .graph-box")).to_have_count(2)
    expect(app.locator(".arrow.problem")).to_have_count(1)

    app.get_by_role("link", name="Matrix").click()
    app.get_by_role("link", name="shop/pricing.py → shop/cart.py: 1 import").click()

    expect(card(app, "The import lines").locator(".line")).to_have_text("1from shop.cart import Cart")


def test_a_slow_answer_neither_blocks_the_page_nor_replaces_a_newer_one(app):
    app.evaluate("""() => {
      const query = coresample.query;
      const gate = new Promise((open) => { window.openGate = () => { coresample.query = query; open() } });
      window.asked = [];
      coresample.query = (command, args) => (asked.push(args.window), gate.then(() => query(command, args)));
    }""")
    for window in ("401d", "402d", "3d"):
        go_to(app, f"#/hotspots?window={window}")
        expect(app.get_by_role("combobox", name="Window")).to_have_value(window)
    assert app.evaluate("asked") == ["401d"]

    app.evaluate("openGate()")

    settled(app)
    expect(app.locator("main h2").first).to_have_text("31 files, by score")
