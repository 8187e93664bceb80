"""Tests a report with more files than one answer can list, and with a file that is many screens long."""

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, cell, go_to, settled

# This maps each folder to its number of files and the number of lines in each file.
FOLDERS = {"a": (5040, 1), "b": (10, 252), "c": (1, 1260)}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for name, (files, lines) in FOLDERS.items():
        (folder / "code" / name).mkdir(parents=True)
        for number in range(files):
            (folder / "code" / name / f"m{number}.py").write_text("".join(f"print({n + 1})\n" for n in range(lines)))
    return coresample.export(folder / "code", folder / "large.html", store=folder / "store", source="full")


def test_folders_are_drawn_whole_and_to_scale_and_open_to_all_their_files(app):
    go_to(app, "#/map")
    expect(app.get_by_text("There is too much to draw at once")).to_be_visible()

    boxes = [cell(app, f"{name}/").bounding_box() for name in FOLDERS]
    areas = [box["width"] * box["height"] for box in boxes]
    assert [area / areas[0] for area in areas] == pytest.approx([1, 0.5, 0.25], rel=0.03)
    expect(app.locator(".cell")).to_have_count(len(FOLDERS))

    cell(app, "b/").click()
    expect(app.locator(".cell")).to_have_count(10)
    settled(app)
    expect(app.get_by_text("There is too much to draw at once")).to_have_count(0)


def test_a_crowded_folder_lists_its_files_in_steps_and_owns_up_to_the_rest(app):
    go_to(app, "#/node?id=a/")
    contents = card(app, "Contents")

    # An answer has 5,000 rows, of which the first is the folder.
    expect(contents.locator(".list-foot")).to_contain_text(["200 of 4,999", "Another 41 are too many to list"])
    expect(contents.locator(".node-link")).to_have_count(200)
    expect(contents.locator(".list-foot a")).to_have_text("Show 1,000")


def test_a_long_file_is_all_there_as_text_and_is_drawn_in_full_where_it_is_read_or_printed(app):
    go_to(app, "#/node?id=c/m0.py&line=600")
    lines = app.locator("[data-line]")
    expect(app.locator(".line[aria-current] .token-number")).to_have_text("600")
    expect(app.locator(".line[aria-current]")).to_be_in_viewport()

    text = "\n".join(app.locator(".line code").all_text_contents())
    assert text.split() == [f"print({number})" for number in range(1, 1261)]
    assert lines.count() < 500
    app.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    expect(app.locator("[data-line='1260'] .token-number")).to_have_text("1260")
    app.pdf(page_ranges="1")
    expect(lines).to_have_count(1260)
