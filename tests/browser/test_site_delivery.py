"""Tests a site in a browser, both opened from disk and served under a path prefix."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import coresample
from coresample.inputs.files.own_output import CHUNK_PATH
from tests.browser.steps import go_to, note_early_loads, open_tab, settled
from tests.helpers.code import function


@pytest.fixture(scope="module")
def written(compared_report, tmp_path_factory):
    return coresample.render(compared_report, tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(written, tmp_path):
    return shutil.copytree(written, tmp_path / "repo" / "pr 1")


@pytest.fixture
def server(tmp_path):
    """Yield a static server's URL, and the list of paths that it has been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        running.shutdown()


def scripts(site, kind):
    return dict(re.findall(rf'data-{kind}="(\w+)" data-src="([^"]+)"', (site / "index.html").read_text()))


def assert_equal_answers(page, site):
    questions = [
        ("source.get", {"id": "shop/pricing.py"}),
        ("overview.get", {"snapshot": 1}),
        ("review.get", {"baseline": "base"}),
        ("hotspots.list", {"grain": "function", "window": "lifetime"}),
    ]
    answers = page.evaluate(
        "all => Promise.all(all.map((one) => coresample.query(...one)))", list(map(list, questions))
    )
    assert all(answer["ok"] for answer in answers)
    assert answers == [coresample.open(site).query(*question) for question in questions]


def open_and_browse(page, site, url):
    """Check what a site loads without any click, and return a list that collects the chunks it requests later."""
    asked = []
    page.on("request", lambda request: asked.extend(CHUNK_PATH.findall(request.url)))
    note_early_loads(page)
    # The diff is the one part of a view's first state that the page does not embed.
    page.goto(f"{url}#/changes?tab=impact")
    expect(page.get_by_role("status")).to_have_attribute("data-state", "ready")
    for view in ["Overview", "Health", "Map", "Hotspots", "Findings"]:
        open_tab(page, view)
        settled(page)

    assert page.evaluate("loadedEarly") == []
    assert sorted(asked) == sorted(scripts(site, "runtime").values())
    asked.clear()
    return asked


@pytest.mark.browser_context_args(offline=False)
def test_a_site_under_a_prefix_opens_on_its_page_alone_and_loads_each_chunk_when_it_is_needed(page, site, server):
    address, served = server
    chunks = scripts(site, "chunk")
    asked = open_and_browse(page, site, f"{address}/repo/pr%201/")

    # Any query that was started in the background would be answered before this one.
    assert page.evaluate("coresample.query('snapshot.list')")["ok"]
    assert asked == [chunks["manifest"]]
    open_tab(page, "Changes")
    expect(page.locator(".diff [data-edit]").first).to_be_visible()
    assert_equal_answers(page, site)
    assert {chunks["manifest"]} < set(asked) < set(chunks.values())
    assert all(path.startswith("/repo/pr%201/") for path in served)

    # A Content-Security-Policy treats another name for the same server as another host.
    refused = page.evaluate(
        """src => new Promise((resolve) => {
          document.addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
          const onerror = () => setTimeout(resolve, 2000);
          document.head.append(Object.assign(document.createElement("script"), { src, onerror }));
        })""",
        other := address.replace("127.0.0.1", "localhost") + "/other.js",
    )
    assert refused == other
    assert "/other.js" not in served


def test_a_site_works_from_disk_and_a_missing_chunk_gives_a_message_until_it_is_back(page, site):
    manifest = site / scripts(site, "chunk")["manifest"]
    aside = manifest.rename(site / "aside")
    open_and_browse(page, site, (site / "index.html").as_uri())

    go_to(page, "#/node?id=shop/pricing.py%23quote")
    expect(page.get_by_role("alert").first).to_contain_text("could not be loaded")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)

    aside.rename(manifest)
    assert_equal_answers(page, site)
    expect(page.get_by_role("button", name="Reload")).to_have_count(0)


def test_a_tab_that_outlives_its_export_asks_for_a_reload_and_then_shows_the_new_one(page, site, repo):
    page.goto(f"{(site / 'index.html').as_uri()}#/overview")
    page.evaluate("coresample.ready")
    repo.commit(files={"newer.py": function("f", 30)})
    coresample.export(repo.path, site)

    go_to(page, "#/node?id=newer.py")
    expect(page.get_by_role("alert").first).to_contain_text("has probably been updated")
    expect(page.get_by_role("status")).to_have_text("Reload needed")
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("heading", name="newer.py")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_copied_link_means_the_same_commits_after_the_next_export_or_says_that_they_are_gone(page, repo, tmp_path):
    first, second = (repo.commit(files={"a.py": function("f", branches)}) for branches in (1, 2))
    index = coresample.export(repo.path, tmp_path / "site", base=first) / "index.html"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{index.as_uri()}#/overview")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".copy-remark")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(f"#/overview?snapshot={second[:12]}&baseline={first[:12]}")

    third = repo.commit(files={"a.py": function("f", 3)})
    coresample.export(repo.path, tmp_path / "site", base=second)
    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text(f"a commit, {first[:12]}, that this report does not hold")
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("link", name="Show that instead").click()
    expect(page.get_by_role("combobox", name="Snapshot")).to_have_value(second[:12])
    labels = page.get_by_role("combobox", name="Snapshot").locator("option")
    expect(labels).to_contain_text([third[:7], second[:7]])


def test_a_page_without_its_folder_keeps_its_opening_views_and_says_why(page, site):
    shutil.rmtree(site / "coresample-chunks")
    page.goto(f"{(site / 'index.html').as_uri()}#/overview")

    expect(page.get_by_role("alert")).to_contain_text("copy the whole folder")
    expect(page.locator(".cell").first).to_be_visible()
