"""Checks that the report of a clone with incomplete history explains why it lists no hotspots."""

from playwright.sync_api import expect

import coresample
from tests.browser.steps import open_tab
from tests.helpers.code import function


def test_an_empty_list_of_hotspots_blames_the_missing_blobs(repo, tmp_path, boot):
    for branches in (3, 4):
        repo.commit(files={"a.py": function("f", branches)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")

    with boot(coresample.export(clone.path, tmp_path / "report.html")) as (page, problems):
        expect(page.locator(".notice").filter(has_text="git fetch --refetch").first).to_be_visible()
        open_tab(page, "Hotspots")
        expect(page.locator(".empty").filter(has_text="history could not be read in full")).to_be_visible()
        expect(page.locator(".notice").filter(has_text="git fetch --refetch").first).to_be_visible()

    assert problems == []
