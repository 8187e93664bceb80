import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import coresample
from query_core.support.ids import file_id
from tests.browser.steps import card, cell, go_to, open_tab, settled
from tests.publish.report.sample import HOSTILE_FILE


def test_drilling_from_the_overview_to_highlighted_source(app):
    app.locator(".priority").first.get_by_role("link", name="quote").click()
    app.get_by_role("navigation", name="Breadcrumbs").get_by_role("link", name="pricing.py").click()
    expect(app.get_by_role("heading", level=1)).to_have_text("pricing.py")

    app.locator(".finding", has_text="function-complexity").click()

    expect(app.get_by_role("heading", level=1)).to_have_text("quote")
    expect(app.locator(".figure-value").first).to_have_text("36")
    first_marked = app.locator(".line.marked").first
    expect(first_marked).to_have_attribute("data-line", "4")
    expect(first_marked.locator("code")).to_have_text("def quote(order):")
    expect(first_marked.locator(".token-keyword")).to_have_text("def")
    expect(app.locator(".line.marked")).to_have_count(1)
    expect(app.locator('.line[data-line="6"] .line-cost')).to_have_text("+1")

    app.get_by_role("link", name="Details of this symbol").click()

    expect(app.locator(".line .line-cost", has_text="+1")).to_have_count(36)
    expect(app.locator(".line.marked")).to_have_count(1)


def test_a_suggested_extraction_leads_to_its_lines(app):
    go_to(app, "#/node?id=shop/pricing.py%23quote")
    expect(card(app, "How to simplify it")).to_contain_text("We found no sizeable block that can move as it is.")

    go_to(app, f"#/node?{urlencode({'id': file_id(HOSTILE_FILE) + '#hostile'})}")
    best = card(app, "How to simplify it").get_by_role("listitem").first
    # The function is 26 branches of two lines each, so six of them are twelve lines.
    expect(best).to_contain_text("Complexity falls from 26 to 20, and the new function has 6.")

    best.get_by_role("link").click()

    expect(app.locator(".line[data-chosen]")).to_have_count(12)
    expect(app.locator(".line[data-chosen]").first).to_be_in_viewport()


def test_the_map_zooms_from_folder_to_file_to_class_to_function(app):
    open_tab(app, "Map")
    cell(app, "shop/").click(position={"x": 10, "y": 8})
    expect(cell(app, "web/money.ts")).to_have_count(0)
    cell(app, "shop/pricing.py").click()
    app.locator(".explorer-table").get_by_role("link", name="Till", exact=True).click()
    cell(app, "shop/pricing.py#Till.ring").click()

    expect(app.get_by_role("heading", level=1)).to_have_text("Till.ring")


def test_the_map_sets_tests_aside_until_asked(app):
    open_tab(app, "Map")
    expect(cell(app, "shop/pricing.py")).to_be_visible()
    expect(cell(app, "tests/test_pricing.py")).to_have_count(0)

    app.get_by_role("combobox", name="Show").select_option(label="Code and tests")

    expect(cell(app, "tests/test_pricing.py")).to_be_visible()


def test_the_maps_table_sorts(app):
    go_to(app, "#/map?root=shop/")
    names = app.locator(".explorer-table [data-depth='1'] td.wide")
    expect(names).to_have_text(["rules/", "pricing.py", "cart.py", "__init__.py"])

    app.get_by_role("link", name="Name", exact=True).click()

    expect(names).to_have_text(["__init__.py", "cart.py", "pricing.py", "rules/"])


def test_paging_reaches_every_hotspot_with_the_cores_score(app, report):
    asked = {"window": "365d", "exclude_roles": ["test"], "limit": 500}
    hotspots = coresample.open(report).query("hotspots.list", **asked)["data"]["rows"]
    scores = [f"{row['score']:,.0f}" for row in hotspots]
    open_tab(app, "Hotspots")
    expect(app.locator("tbody b")).to_have_text(scores[:25])
    expect(app.locator(".dot")).to_have_count(len(scores))

    app.get_by_role("link", name="Next").click()

    expect(app.locator("tbody b")).to_have_text(scores[25:])


def test_back_and_reload_keep_the_filters(app):
    open_tab(app, "Findings")
    app.locator(".facet").get_by_role("link", name="import-cycle").click()
    expect(app.locator(".finding")).to_have_count(1)
    app.locator(".finding").click()
    expect(app.get_by_role("heading", name="Why")).to_be_visible()

    app.go_back()
    app.reload()

    expect(app).to_have_url(re.compile(r"#/findings\?rule=import-cycle$"))
    expect(app.locator(".finding")).to_have_text([re.compile("import-cycle")])


def test_a_function_links_to_its_lines_on_the_forge(app, report):
    commit = coresample.open(report).query("api.describe")["data"]["newest"]["commit"]

    go_to(app, "#/node?id=shop/pricing.py%23quote")

    expect(app.get_by_role("link", name="Open on GitHub")).to_have_attribute(
        "href", f"https://github.com/example/shop/blob/{commit}/shop/pricing.py#L4-L78"
    )


def test_a_link_to_a_line_points_at_it(app):
    go_to(app, "#/node?id=shop/pricing.py&line=76")

    expect(app.locator(".line[aria-current]")).to_contain_text("if order == 35:")
    expect(app.locator(".line[aria-current]")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("route", "explanation"),
    [
        ("#/node?id=gone.py", "gone.py"),
        ("#/finding?id=gone", "gone"),
        ("#/hotspots?window=soon", "so the default is shown: window=soon"),
        ("#/findings?sort=best&page=-1", "so the default is shown: sort=best, page=-1"),
        ("#/hotspots?scope=web/", "No file here is both complex and changed"),
        ("#/health?scope=web/", "No function here"),
        ("#/findings?scope=web/", "Nothing matches these filters"),
        ("#/constructor", "no view"),
    ],
)
def test_nothing_to_show_is_explained(app, route, explanation):
    go_to(app, route)

    expect(app.locator(".notice, .empty").filter(has_text=explanation)).to_be_visible()


def test_the_page_follows_the_readers_colour_scheme(app):
    backgrounds = set()
    for scheme in ("dark", "light"):
        app.emulate_media(color_scheme=scheme)
        backgrounds.add(app.evaluate("getComputedStyle(document.body).backgroundColor"))

    assert len(backgrounds) == 2


def test_with_one_snapshot_there_is_no_picker_and_a_hint_on_getting_more(app):
    expect(app.locator(".lead")).to_contain_text("run coresample export --base REV or --trend N")
    expect(app.get_by_role("combobox", name="Baseline")).to_have_count(0)

    go_to(app, "#/node?id=shop/pricing.py&tab=history")

    expect(app.locator("main")).to_contain_text("This report holds one snapshot")


def test_without_a_trend_the_page_says_how_to_get_one(app):
    open_tab(app, "Health")
    app.get_by_role("link", name="Trends").click()

    expect(app.locator(".empty")).to_contain_text("coresample export --trend 12")


def test_paper_gets_the_content_in_light_colours_and_no_controls(app):
    app.emulate_media(media="print", color_scheme="dark")
    try:
        expect(app.get_by_role("navigation", name="Views")).to_be_hidden()
        expect(app.get_by_role("button", name="Search")).to_be_hidden()
        expect(card(app, "Fix first")).to_have_css("background-color", "rgb(255, 255, 255)")
    finally:
        app.emulate_media(media="screen", color_scheme="light")


@pytest.mark.parametrize(
    ("node", "drawn"),
    [
        ("tests/", "tests/test_pricing.py"),
        ("tests/test_pricing.py%23test_ring", "tests/test_pricing.py#test_ring"),
        ("README.md", "README.md"),
    ],
)
def test_what_the_map_sets_aside_is_shown_on_it_when_asked_for(app, node, drawn):
    go_to(app, f"#/node?id={node}")
    settled(app)

    app.get_by_role("link", name="Show on the map").click()

    expect(cell(app, drawn)).to_be_visible()


def test_the_next_page_starts_at_its_top(app):
    go_to(app, "#/hotspots")
    app.get_by_role("link", name="Next").click()
    app.get_by_role("link", name="Previous").click()

    expect(app.locator("tbody tr")).to_have_count(25)
    expect(app.locator(".card:focus tbody tr").first).to_be_in_viewport()


def test_the_folder_filter_goes_up_and_the_focus_stays_in_the_filters(app):
    go_to(app, "#/findings?scope=shop/pricing.py")
    where = app.locator(".facet", has_text="Where")

    where.get_by_role("link", name="↑ shop/").press("Enter")
    where.get_by_role("link", name="↑ The whole repository").press("Enter")

    expect(app).to_have_url(re.compile("#/findings$"))
    expect(app.locator("aside :focus")).to_have_count(1)


def test_a_typed_window_gives_the_focus_back_to_its_list(app):
    go_to(app, "#/hotspots")
    app.get_by_role("combobox", name="Window").select_option("other")

    app.get_by_role("spinbutton").fill("45")
    app.keyboard.press("Enter")

    expect(app.get_by_role("combobox", name="Window")).to_be_focused()


def test_a_parts_name_gets_the_room_that_short_columns_leave(app):
    go_to(app, "#/people")
    cells = card(app, "By part").locator("tbody tr").first.locator("td")
    expect(cells.first).to_be_visible()

    first, *others = cells.evaluate_all("(cells) => cells.map((cell) => cell.offsetWidth)")

    assert first > 1.5 * max(others)


def test_on_a_phone_the_tabs_can_be_tapped_and_the_graph_fits_or_says_that_it_scrolls(app):
    go_to(app, "#/architecture")
    expect(app.locator(".graph-box").first).to_be_visible()
    usual = app.viewport_size
    sides = "(links) => links.flatMap((link) => [link.offsetWidth, link.offsetHeight])"
    is_cut = "(graph) => graph.scrollWidth > graph.clientWidth"

    app.set_viewport_size({"width": 360, "height": 740})
    smallest = min(app.locator(".tabs a, .switch a").evaluate_all(sides))
    app.set_viewport_size(usual)
    assert smallest >= 44

    graph, width = app.locator(".graph"), app.locator(".graph-canvas").bounding_box()["width"]
    for share, scrolls in ((0.8, False), (0.4, True)):
        graph.evaluate("(graph, width) => { graph.style.width = width + 'px' }", width * share)
        expect(app.locator(".graph-canvas")).not_to_have_css("zoom", "1")
        expect(app.get_by_text("Scroll it sideways")).to_have_count(int(scrolls))
        assert graph.evaluate(is_cut) is scrolls
