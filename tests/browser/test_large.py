"""A repository with more files than one answer lists."""

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import cell, go_to, settled

FILES = {"a": 3000, "b": 1500, "c": 750}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for name, count in FILES.items():
        (folder / "code" / name).mkdir(parents=True)
        for number in range(count):
            (folder / "code" / name / f"m{number}.py").write_text("x = 1\n")
    return coresample.export(folder / "code", folder / "large.html", store=folder / "store")


def test_folders_are_drawn_whole_and_to_scale_and_open_to_all_their_files(app):
    go_to(app, "#/map")
    expect(app.get_by_text("There is too much to draw at once")).to_be_visible()

    boxes = [cell(app, f"{name}/").bounding_box() for name in FILES]
    areas = [box["width"] * box["height"] for box in boxes]
    assert [area / areas[0] for area in areas] == pytest.approx([1, 0.5, 0.25], rel=0.03)
    expect(app.locator(".cell")).to_have_count(len(FILES))

    cell(app, "c/").click()
    expect(app.locator(".cell")).to_have_count(FILES["c"])
    settled(app)
    expect(app.get_by_text("There is too much to draw at once")).to_have_count(0)
