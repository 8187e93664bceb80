"""Provides the actions and locators that the browser tests share."""

import json

from playwright.sync_api import expect


def open_tab(app, name):
    app.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()


def go_to(app, route):
    app.evaluate("(route) => { location.hash = route }", route)


def cell(app, node_id):
    return app.locator(f".cell[data-id={json.dumps(node_id, ensure_ascii=False)}]")


def card(app, title):
    return app.locator(".card").filter(has=app.get_by_role("heading", name=title))


def choose(app, name, **option):
    """Select an option and wait for the redraw, before which the view's links still use the old choice."""
    app.get_by_role("combobox", name=name).select_option(**option)
    settled(app)


def settled(app):
    """Wait until the view that the URL names is drawn with all its answers."""
    app.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    expect(app.locator("[aria-busy=true]")).to_have_count(0)


def reopen(app):
    """Leave the view and draw it again from its URL. Unlike a reload, this does not restart the engine."""
    route = app.evaluate("location.hash")
    go_to(app, "#/nowhere")
    expect(app.locator("main")).to_have_attribute("data-view", "nowhere")
    go_to(app, route)


def note_early_loads(page):
    """Record in `window.loadedEarly` the scripts that the page requests before its first view is drawn."""
    page.add_init_script("""
    window.loadedEarly = [];
    new MutationObserver((changes) => {
      if (document.querySelector("main[data-view]")) return;
      loadedEarly.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].flatMap((node) => node.src || [])));
    }).observe(document, { childList: true, subtree: true });
    """)
