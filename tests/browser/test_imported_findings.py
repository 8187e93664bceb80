"""Tests how the report shows another tool's findings."""

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, go_to
from tests.enrich.tool_findings.shapes import APP, at, result, sarif, written
from tests.helpers.repository import Repository
from tests.publish.report.sample import MARKUP

HELP = "https://example.test/rules/eval"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("imported") / "shop")
    repo.commit("Open the shop", files={"app.py": APP, "keys.py": "KEY = 'hunter2'\n"})
    steps = [
        {"location": at("app.py", line) | {"message": {"text": text}}} for line, text in [(11, MARKUP), (6, "run")]
    ]
    log = sarif(
        result(rule="eval", codeFlows=[{"threadFlows": [{"locations": steps}]}]),
        result("keys.py", 1, rule="hardcoded-secret"),
        rules=[{"id": "eval", "helpUri": HELP}],
        versionControlProvenance=[{"repositoryUri": "https://example.test/x", "revisionId": "f" * 40}],
    )
    return coresample.export(repo.path, repo.path.parent / "shop.html", imports=[written(repo, log)])


def open_finding(app, rule):
    go_to(app, f"#/findings?rule={rule}")
    app.locator(".finding").filter(has_text=rule).click()


def test_it_keeps_its_origin_and_its_flow(app):
    open_finding(app, "eval")

    origin, flow = card(app, "Origin"), card(app, "The path to these lines")
    expect(origin.locator("dd")).to_have_text(["lint 1.2", "f" * 40])
    expect(origin).to_contain_text("ran on another commit")
    expect(origin.get_by_role("link")).to_have_attribute("href", HELP)
    expect(flow.locator(".item")).to_have_text([f"app.pyline 11{MARKUP}", "app.pyline 6run"])

    flow.get_by_role("link").first.click()

    expect(app.locator("h1")).to_have_text("sell")


def test_a_secret_says_why_it_has_no_lines(app):
    open_finding(app, "hardcoded-secret")
    expect(app.locator("main")).to_contain_text("about a secret, so its lines are not shown")

    go_to(app, "#/node?id=keys.py")

    expect(app.locator("main")).to_contain_text("A scanner found a secret in this file")
