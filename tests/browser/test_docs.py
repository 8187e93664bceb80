"""Tests the Docs view in the report of a folder of notes."""

import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, settled
from tests.helpers.repository import Repository
from tests.publish.report.sample import make_notes

INKED = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    return coresample.export(make_notes(folder / "garden"), folder / "notes.html", store=folder / "store")


@pytest.fixture
def app(watched):
    go_to(watched, "#/docs")
    settled(watched)
    return watched


def graph(app):
    return app.get_by_role("img", name="A graph of")


def expect_graph(app, documents, links):
    expect(graph(app)).to_have_accessible_name(re.compile(f"of {documents} documents? and {links} links"))


def titles(app, title):
    return card(app, re.compile(f"^{title}")).locator(".document-row > :first-child")


def middle(app):
    box = graph(app).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def camera_after(app, action):
    before = app.evaluate("location.hash")
    action()
    app.wait_for_url(lambda url: not url.endswith(before))
    return [float(part) for part in parse_qs(app.url.partition("?")[2])["at"][0].split("_")]


def test_notes_open_on_their_graph_without_the_engine_and_list_no_code_view(page, report, tmp_path):
    cut = tmp_path / "cut.html"
    cut.write_bytes(re.sub(rb"<script [^>]*data-runtime=[^<]*</script>", b"", report.read_bytes()))
    page.goto(cut.as_uri())

    expect_graph(page, 6, 7)
    expect(page.locator(".docs-verdict")).to_have_text(
        "7 documents, with 7 links between them. 1 broken link, 1 orphan, 4 unreachable from README.md."
    )
    expect(page.get_by_role("navigation", name="Views").get_by_role("link")).to_have_text(
        ["Docs", "Findings", "Explore"]
    )
    settled(page)
    assert [canvas.evaluate(INKED) for canvas in page.locator("canvas").all()] == [True, True]
    page.keyboard.type("gh?")
    expect(page.get_by_role("dialog")).to_contain_text("g dDocs")
    expect(page.get_by_role("dialog")).not_to_contain_text("Hotspots")
    assert page.url.endswith("#/docs")


def test_the_legend_and_the_filters_narrow_the_graph(app):
    app.get_by_role("link", name="are hidden. Show them").click()
    expect_graph(app, 7, 7)
    card(app, "Communities").get_by_role("link", name="Hoe").click()
    expect_graph(app, 3, 3)
    choose(app, "Type", value="guide")
    expect_graph(app, 2, 1)
    choose(app, "Tag", value="fruit")
    app.get_by_role("link", name="Clear them").click()
    choose(app, "Status", value="draft")
    expect_graph(app, 1, 0)
    app.get_by_role("link", name="Table").click()
    expect(app.locator("tbody a")).to_have_text(["Pears"])


def test_pointing_at_a_document_names_it_and_a_click_chooses_it(app, report):
    nodes = coresample.open(report).query("docs.clusters")["data"]["nodes"]
    apples = next(node for node in nodes if node["title"] == "Apples")
    go_to(app, f"#/docs?at={apples['x'] - 20}_{apples['y'] + 10}_4")
    settled(app)
    x, y = middle(app)

    app.mouse.move(x + 80, y - 40)
    expect(app.locator(".tooltip")).to_contain_text("ApplesLinks to 1 documentLinked from 2 documents")
    app.mouse.click(x + 80, y - 40)

    expect(card(app, "Apples")).to_contain_text("They keep all winter.")
    expect(titles(app, "Links")).to_have_text(["Pears"])
    expect(titles(app, "Backlinks")).to_have_text(["Home", "Spade"])
    expect(titles(app, "Broken links")).to_have_text(["Quinces"])
    app.get_by_role("link", name="1 link", exact=True).click()
    expect_graph(app, 4, 4)
    app.get_by_role("link", name="#fruit").click()
    expect_graph(app, 2, 1)


def test_every_way_to_move_is_kept_in_the_url_and_out_of_the_history(app):
    go_to(app, "#/docs?at=0_0_2")
    settled(app)
    (x, y), steps = middle(app), app.evaluate("history.length")
    touch = app.context.new_cdp_session(app)

    def drag():
        app.mouse.move(x, y)
        app.mouse.down()
        app.mouse.move(x + 100, y - 40)
        app.mouse.up()

    def pinch():
        for kind, gap in [("touchStart", 50), ("touchMove", 100), ("touchEnd", 0)]:
            points = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert camera_after(app, drag) == pytest.approx([-50, 20, 2], abs=0.6)
    assert camera_after(app, lambda: app.keyboard.press("ArrowRight")) == pytest.approx([-10, 20, 2], abs=0.6)
    assert camera_after(app, pinch) == pytest.approx([-10, 20, 4], abs=0.6)
    assert camera_after(app, lambda: app.keyboard.press("-"))[2] == pytest.approx(2.5)
    assert camera_after(app, lambda: app.mouse.wheel(0, -100))[2] > 2.5
    app.get_by_role("button", name="Fit").click()
    expect(app).to_have_url(re.compile("#/docs$"))
    assert app.evaluate("history.length") == steps


def test_problems_are_listed_and_a_broken_link_leads_to_its_line(app):
    app.get_by_role("link", name="Problems").click()

    expect(titles(app, "Orphans")).to_have_text(["Alone"])
    expect(titles(app, "Unreachable")).to_have_count(4)
    expect(titles(app, "Stale")).to_have_text(["Spade"])
    expect(card(app, "Not checked")).to_contain_text("No link in Markdown was left unchecked")
    app.get_by_role("link", name="Quinces").click()
    expect(app).to_have_url(re.compile(r"id=Apples\.md&line=9$"))
    expect(card(app, "1 finding")).to_contain_text("line 9")
    expect(card(app, "Source")).to_contain_text("Files that were never committed may be private")
    expect(titles(app, "Mentioned in")).to_have_text(["Home", "Spade"])
    expect(app.locator("main")).not_to_contain_text(re.compile("Calls|map|otspot"))


def test_a_document_and_its_page_lead_to_each_other_whatever_its_name(app):
    go_to(app, "#/docs?tab=care")
    card(app, "Orphans").get_by_role("link", name="Alone").click()
    expect(card(app, "Backlinks")).to_contain_text("No other document links to it.")

    app.get_by_role("link", name="Open its page").click()
    expect(app.get_by_role("heading", level=1)).to_have_text("100% #1.md")
    app.get_by_role("link", name="Show in the graph").click()
    expect_graph(app, 1, 0)


def test_reach_starts_at_the_root_or_at_any_document(app):
    app.get_by_role("link", name="Reachability", exact=True).click()
    expect(card(app, "From README.md, links reach 3 documents")).to_contain_text("4 documents cannot be reached.")

    go_to(app, "#/docs?doc=tools/Spade.md")
    app.get_by_role("link", name="Follow links from here").click()
    expect(card(app, "From tools/Spade.md").locator("li").last).to_have_text(re.compile("^Pears2 links away"))


def test_a_change_to_notes_is_told_without_a_word_of_code(page, tmp_path):
    notes = Repository(make_notes(tmp_path / "garden"))
    notes.commit()
    notes.commit(files={"Pears.md": "# Pears\n\n[[Medlars]]\n"})
    page.goto(f"{coresample.export(notes.path, tmp_path / 'notes.html', base='HEAD~1').as_uri()}#/changes")

    expect(page.locator(".outcome li").nth(1)).to_have_text("It changes 1 file.")
    expect(page.locator(".file-head .path")).to_have_text(["Pears.md"])
    expect(card(page, "New and worse findings")).to_contain_text("Medlars")
    page.get_by_role("link", name="Impact").click()
    expect(card(page, "What was not analysed")).to_contain_text("7 rules could not be run")
    expect(page.locator("main")).not_to_contain_text(re.compile("function|hotspot|caller|test|as code", re.IGNORECASE))
