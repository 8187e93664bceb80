"""Checks that every view is accessible in light and dark mode, fits a phone, and shows hostile text as text."""

from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, go_to, settled
from tests.helpers.checkout import CHECKOUT
from tests.helpers.repository import Repository
from tests.publish.report.sample import (
    HOSTILE_FILE,
    HOSTILE_FOLDER,
    MARKUP,
    SCRIPT_END,
    make_sample_with_changes,
    tangled,
)

AXE = CHECKOUT / "web/node_modules/axe-core/axe.min.js"
AUTHOR = '=1+1 {{7*7}} &amp; "x" ${alert(3)} y'
FOLDER, FILE = f"{HOSTILE_FOLDER}/", HOSTILE_FILE.replace("%", "%25").replace("#", "%23")
FUNCTION = f"{FILE}#hostile"
NOTE = f"notes/{MARKUP}.md"
NOTE_TEXT = f"""---
title: '{MARKUP}'
summary: '{MARKUP}'
tags: ['{SCRIPT_END}', Ledger]
---
See [the prices](../shop/pricing.py) and [what is gone](gone.md).
"""
LAYERS = '[[rules]]\nid = "layers"\ntype = "layered-deps"\nlayers = [["shop/pricing.py"], ["shop/cart.py"]]\n'

# Each case has a view, its URL parameters, and some hostile text that it must show.
CASES = {
    "changes": ("changes", {"file": FILE}, SCRIPT_END),
    "impact of a change": ("changes", {"tab": "impact"}, HOSTILE_FILE),
    "overview": ("overview", {}, HOSTILE_FILE),
    "health": ("health", {}, HOSTILE_FILE),
    "health of a folder": ("health", {"grain": "file", "scope": FOLDER}, HOSTILE_FILE),
    "unused code": ("unused", {}, "Unused"),
    "map": ("map", {}, HOSTILE_FOLDER),
    "map of a change": ("map", {"by": "change", "root": FOLDER}, HOSTILE_FOLDER),
    "hotspots": ("hotspots", {"grain": "function"}, HOSTILE_FILE),
    "findings": ("findings", {}, HOSTILE_FILE),
    "finding": ("finding", {"id": f"function-complexity|{FUNCTION}"}, SCRIPT_END),
    "folder": ("node", {"id": ""}, HOSTILE_FOLDER),
    "file": ("node", {"id": FILE}, SCRIPT_END),
    "function": ("node", {"id": FUNCTION}, f"{MARKUP} {SCRIPT_END}"),
    "calls": ("node", {"id": "shop/pricing.py#quote", "tab": "calls"}, HOSTILE_FILE),
    "impact": ("node", {"id": FUNCTION, "tab": "impact"}, AUTHOR),
    "history": ("node", {"id": FILE, "tab": "history"}, f"Add {SCRIPT_END}"),
    "connections": ("node", {"id": "shop/pricing.py", "tab": "connections"}, HOSTILE_FILE),
    "graph": ("architecture", {"part": FOLDER}, HOSTILE_FOLDER),
    "matrix": ("architecture", {"tab": "matrix", "from": FOLDER, "to": "shop/pricing.py"}, HOSTILE_FILE),
    "cycles": ("architecture", {"tab": "cycles"}, MARKUP),
    "packages": ("architecture", {"tab": "packages"}, "shop/cart.py"),
    "people": ("people", {}, AUTHOR),
    "authors": ("authors", {}, AUTHOR),
    "person": ("person", {"name": AUTHOR, "files": "known"}, HOSTILE_FILE),
    "departure": ("departure", {"who": AUTHOR}, f"Without {AUTHOR}"),
    "trends": ("trends", {}, HOSTILE_FOLDER),
    "documents": ("docs", {}, MARKUP),
    "a document": ("docs", {"doc": NOTE, "depth": 1}, f"#{SCRIPT_END}"),
    "table of documents": ("docs", {"tab": "table", "tag": SCRIPT_END}, NOTE),
    "reach": ("docs", {"tab": "reach"}, NOTE),
    "needs care": ("docs", {"tab": "care"}, NOTE),
    "vocabulary": ("docs", {"tab": "vocabulary"}, "Ledger"),
    "explore": ("explore", {"table": "changes", "columns": "file, author, subject, added"}, SCRIPT_END),
    "console": ("console", {"command": "history.list"}, SCRIPT_END),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every")
    repository = Repository(make_sample_with_changes(folder / "shop"), init=False)
    hostile = tangled("hostile", 40, doc=f"{MARKUP} {SCRIPT_END}!").replace("return None", "return quote(order)")
    files = {
        HOSTILE_FILE: f"from shop.pricing import quote\n{hostile}",
        "shop/cart.py": f"from shop import pricing  # {MARKUP}\n\n\nclass Cart:\n    pass\n",
        NOTE: NOTE_TEXT,
        "README.md": f"# Shop\n\n[A note]({quote(NOTE)})\n",
        "coresample.toml": LAYERS,
    }
    repository.commit(files=files, author=f"{AUTHOR} <x@example.test>", date="2024-04-21T12:00:00Z")
    return coresample.export(repository.path, folder / "shop.html", base="release", trend=2)


def violations(app):
    if not app.evaluate("'axe' in window"):
        app.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    # The two schemes differ in nothing but colours.
    for scheme, rules in [("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})]:
        app.emulate_media(color_scheme=scheme)
        options = {"preload": False, "resultTypes": ["violations"], **rules}
        result = app.evaluate("async (options) => ({ violations: (await axe.run(options)).violations })", options)
        found += [
            (scheme, rule["id"], node["target"], node["failureSummary"])
            for rule in result["violations"]
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]
    return found


def width_on_a_phone(app):
    usual = app.viewport_size
    app.set_viewport_size({"width": 360, "height": 740})
    settled(app)
    width = app.evaluate("document.documentElement.scrollWidth")
    app.set_viewport_size(usual)
    return width


@pytest.mark.parametrize("case", CASES)
def test_a_view(app, case):
    view, choices, text = CASES[case]
    go_to(app, f"#/{view}?{urlencode(choices)}")
    settled(app)

    expect(app.locator(f"main[data-view={view}]")).to_contain_text(text)
    expect(app.locator("[aria-busy=true], img, main script, [role=alert]")).to_have_count(0)
    assert violations(app) == []
    assert width_on_a_phone(app) <= 360


@pytest.mark.parametrize(("keys", "text"), [("/hostile", HOSTILE_FILE), ("?", "Copy a link")])
def test_a_dialog(app, keys, text):
    app.keyboard.type(keys)
    try:
        expect(app.get_by_role("dialog")).to_contain_text(text)
        expect(app.locator("[aria-busy=true], img")).to_have_count(0)
        assert violations(app) == []
        assert width_on_a_phone(app) <= 360
    finally:
        app.keyboard.press("Escape")


def test_a_source_file_leads_to_the_line_of_the_document_that_mentions_it(app):
    go_to(app, "#/node?id=shop/pricing.py")

    card(app, "Mentioned in").get_by_role("link", name=MARKUP).click()

    expect(card(app, "Source").locator("[data-line='6']")).to_contain_text("[the prices](../shop/pricing.py)")


def test_every_listed_view_is_among_the_places(app):
    links = app.get_by_role("navigation", name="Views").get_by_role("link").all_text_contents()

    unlisted = {"finding", "node", "trends", "unused", "console", "authors", "person", "departure"}
    assert {link.lower() for link in links} | unlisted == {view for view, _, _ in CASES.values()}
    assert len(links) <= 10
