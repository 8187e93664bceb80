"""Tests the page that `coresample serve` serves."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import go_to, settled
from tests.helpers.server import serving

LONG = "".join(f"def step_{number}():\n    return {number}\n\n\n" for number in range(60))


def test_the_served_page_has_all_source_follows_an_edit_in_place_and_says_what_is_wrong(browser, repo):
    repo.commit("First", {"long.py": LONG})
    problems, requests = [], []
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("request", lambda request: requests.append(request.url))
        status, main = page.locator(".engine-status"), page.locator("main")
        with serving(repo.path, "--watch") as url:
            page.goto(url)
            expect(status).to_have_text("Watching files")
            for view in page.get_by_role("navigation", name="Views").get_by_role("link").all():
                view.click()
                settled(page)
                assert not re.search(r"(?i)offline|export (with|again|it)|coresample export", page.inner_text("body"))

            go_to(page, "#/console?command=snapshot.save")
            expect(page.get_by_role("button", name="Run snapshot.save on the repository")).to_be_visible()
            assert f"{url}/rpc/snapshot.save" not in requests

            page.goto(f"{url}/#/node?id=long.py")  # The added slash makes the page load again.
            expect(main).to_contain_text("return 30")
            page.evaluate("scrollTo(0, 2000)")
            line = page.locator('[data-line="122"]')
            expect(line).to_contain_text("return 30")
            settled(page)
            line.scroll_into_view_if_needed()
            address, top = page.url, line.bounding_box()["y"]
            assert page.evaluate("scrollY") > 0
            repo.write({"long.py": LONG.replace("return 30", "return 'edited'")})
            expect(line).to_contain_text("return 'edited'")
            settled(page)
            assert page.url == address and abs(line.bounding_box()["y"] - top) < 2

            repo.write({"coresample.toml": "exclude = ["})
            expect(main.get_by_role("alert")).to_contain_text("last good index. coresample.toml cannot be read")
            expect(line).to_contain_text("return 'edited'")
            assert problems == [] and page.workers == []
            assert all(request == url or request.startswith(f"{url}/") for request in requests)
        expect(status).to_have_text("Server stopped")
        repo.write({"coresample.toml": None})
        with serving("--from", repo.path, "--port", str(urlsplit(url).port)):
            expect(main.get_by_role("alert").first).to_contain_text("started again under another URL")
