"""Tests the Changes view. The expected figures follow from `make_sample_with_branch`, and the diffs from git."""

import re

import pytest
from playwright.sync_api import expect

import coresample
from tests.browser.steps import card, choose, go_to, open_tab, reopen
from tests.helpers.repository import Repository
from tests.publish.report.branch import MANY, make_sample_with_branch
from tests.publish.report.sample import MARKUP, SCRIPT_END


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return Repository(make_sample_with_branch(tmp_path_factory.mktemp("branch") / "shop"), init=False)


@pytest.fixture(scope="module")
def report(repository):
    return coresample.export(repository.path, repository.path.parent / "shop.html", base="release", trend=2)


@pytest.fixture
def changes(app):
    go_to(app, "#/changes?functions=100")
    expect(app.locator(".edit")).to_have_count(6 + MANY)
    return app


def function(page, name):
    return page.locator(".edit").filter(has=page.locator(".edit-head").get_by_text(name, exact=True))


def opened(page, name):
    row = function(page, name)
    row.locator(".edit-head").click()
    expect(row.locator(".line").first).to_be_visible()
    return row


def edits(row):
    return [
        line.replace("−", "-", 1) if line[0] == "−" else line
        for line in row.locator("[data-edit]").evaluate_all(
            "(lines) => lines.map((line) => line.querySelector('.line-sign').textContent + line.lastChild.textContent)"
        )
    ]


def test_it_opens_first_and_needs_no_engine(page, report, tmp_path):
    policy = b"""<head><meta http-equiv="Content-Security-Policy" content="worker-src 'none'">"""
    (tmp_path / "blocked.html").write_bytes(report.read_bytes().replace(b"<head>", policy, 1))
    page.goto((tmp_path / "blocked.html").as_uri())

    expect(page).to_have_url(re.compile("#/changes$"))
    expect(page.locator(".outcome h2")).to_have_text("Failed. 1 new error.")
    expect(card(page, "Files").locator(".item")).to_have_count(5)
    expect(page.get_by_role("alert")).to_have_text([re.compile("needs workers")])


def test_the_summary_says_it_in_words(changes):
    expect(changes.locator(".outcome li")).to_have_text(
        [
            re.compile(r"^refund: Own complexity 28, limit 25\. To pass, bring it to 25 or less\."),
            f"It changes 5 files: 6 functions, and {MANY} in tests.",
            "1 finding is new and 1 is resolved.",
            "It simplifies levy from 30 to 5.",
        ]
    )
    expect(changes.locator(".outcome .hint")).to_contain_text("--fail-on regressed")
    expect(card(changes, "New and worse findings").locator(".finding code")).to_have_text(["refund"])
    expect(card(changes, "Resolved and better findings").locator(".finding code")).to_have_text(["levy"])


@pytest.mark.parametrize(
    ("name", "complexity", "tags"),
    [
        ("refund", "28", ["new"]),
        ("quote", "20 → 21", []),
        ("levy", "30 → 5", []),
        ("label", "1", ["docstring only"]),
        ("legacy", "was 0", ["removed"]),
    ],
)
def test_a_function_shows_its_complexity_before_and_after(changes, name, complexity, tags):
    expect(function(changes, name).locator(".number")).to_have_text(complexity)
    expect(function(changes, name).locator(".tag")).to_have_text(tags)


def test_a_diff_has_the_edits_that_git_finds(changes, repository):
    patch = repository.git("diff", "--minimal", "release", "HEAD", "--", "shop/pricing.py").splitlines()[4:]

    row = opened(changes, "quote")

    assert edits(row) == [line for line in patch if line[0] in "+-"]
    expect(row.locator("mark")).to_have_text(["30", "33"])
    expect(row.locator("[data-edit=added]").first.locator(".line-number")).to_have_text(["", "10"])


def test_what_is_open_and_unfolded_is_kept_in_the_url(changes):
    row = opened(changes, "quote")
    row.get_by_role("link", name="unchanged lines").first.click()
    expect(row.locator(".source-gap")).to_have_count(0)

    reopen(changes)

    # The diff shows the 45 current lines and the one that was replaced.
    expect(changes.locator(".line")).to_have_count(46)


def test_a_removed_function_is_the_baselines(changes, repository):
    row = opened(changes, "legacy")

    assert edits(row) == ["-def legacy():", "-    return 0"]
    release = repository.git("rev-parse", "release").strip()
    expect(row.get_by_role("link", name="on GitHub")).to_have_attribute("href", re.compile(f"/blob/{release}/"))
    row.get_by_role("link", name="Details").click()
    expect(changes.get_by_role("heading", level=1)).to_have_text("legacy")


def test_source_and_reasons_stay_text(changes):
    expect(opened(changes, "label")).to_contain_text(f"{MARKUP} {SCRIPT_END}")
    expect(card(changes, "Rules and waivers")).to_contain_text(f"covers no finding. Its reason: {MARKUP}")
    expect(changes.locator("main img")).to_have_count(0)


def test_callers_tests_and_calls_with_an_unknown_target(changes):
    callers = card(changes, "Callers to check again")

    expect(callers.locator(".node-link")).to_have_text(["migrate", "ring", "close"])
    expect(callers.locator(".call", has_text="migrate")).to_contain_text("legacy, which no longer exists")
    expect(card(changes, "Tests that reach it").locator(".chain li")).to_have_text(["ring", "quote"])
    expect(card(changes, "Calls with an unknown target").locator(".node-link")).to_have_text(["migrate", "guess"])


def test_history_names_the_hotspot_and_the_file_left_out(changes):
    expect(card(changes, "Hotspots touched")).to_contain_text("shop/pricing.py")
    expect(card(changes, "Usually changed too").locator(".item")).to_have_text(
        re.compile(r"^prices\.md.*In 5 of the 5 commits to shop/pricing\.py")
    )


def test_a_long_list_says_how_long_and_grows_past_what_is_embedded(app):
    open_tab(app, "Changes")
    expect(card(app, "Functions")).to_contain_text(f"15 of {6 + MANY}")

    card(app, "Functions").get_by_role("link", name="Show all").click()

    expect(app.locator(".edit")).to_have_count(6 + MANY)


def test_a_side_that_is_not_in_the_report_is_owned_up_to(changes):
    choose(changes, "Baseline", index=2)

    function(changes, "quote").locator(".edit-head").click()

    expect(function(changes, "quote")).to_contain_text("does not hold this function’s source as it was")
    expect(changes.locator(".line")).to_have_count(0)


def test_empty_lists_say_why(app):
    go_to(app, "#/changes?baseline=head")
    expect(app.locator(".outcome li").first).to_have_text("No file changed.")
    expect(card(app, "Functions")).to_contain_text("hold the same files")
    expect(card(app, "Hotspots touched")).to_contain_text("No changed file was among the top hotspots")

    choose(app, "Baseline", label="None")

    expect(app.locator("main")).to_contain_text("Choose a baseline above")


def test_it_fits_a_phone(changes):
    opened(changes, "label")
    changes.set_viewport_size({"width": 360, "height": 700})
    width = changes.evaluate("document.documentElement.scrollWidth")
    changes.set_viewport_size({"width": 1400, "height": 900})

    assert width <= 360


def test_findings_counts_the_waived(app):
    open_tab(app, "Findings")

    expect(app.locator("main")).to_contain_text("Not listed: 1 finding waived")
